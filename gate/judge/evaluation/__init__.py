"""How well the judge does on labelled calls."""
