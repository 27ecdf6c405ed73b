"""The judge: which reported values did this call prove? Plain Python; see docs/judge.md.

`transcript` cuts the call into exchanges, `locating` and `shortlist` find each probe's, `values` finds the
reported value there, `checks` and `reader` each give an opinion, and `fields` decides. `calls` runs it all.
"""

from gate.judge.calls import judge_call
from gate.judge.reader.reading import ModelMissing, Reader, load_reader

__all__ = ["ModelMissing", "Reader", "judge_call", "load_reader"]
