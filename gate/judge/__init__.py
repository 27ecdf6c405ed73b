"""The judge: which reported values did this call prove? Plain Python; see docs/judge.md.

`transcript` cuts the call into exchanges, `locating` and `shortlist` find each probe's, `values` finds the
reported value there, `checks` and `reader` each give an opinion, `support` weighs the reader's, and `fields`
decides. `about_the_call` hears who answered and what they ask of us. `calls` runs it all.
"""

from gate.judge.about_the_call import asks_not_to_be_rung
from gate.judge.calls import judge_call
from gate.judge.reader.reading import ModelMissing, Reader, load_reader

__all__ = ["ModelMissing", "Reader", "asks_not_to_be_rung", "judge_call", "load_reader"]
