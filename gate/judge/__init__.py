"""The judge: which reported values did this call prove? Plain Python; see docs/judge.md."""

from gate.judge.calls import judge_call
from gate.judge.reader.reading import ModelMissing, Reader, load_reader

__all__ = ["ModelMissing", "Reader", "judge_call", "load_reader"]
