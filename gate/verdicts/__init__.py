"""Verdicts as they are stored (`judging`), audited (`reviews`) and shown (`wording`, `receipts`)."""
