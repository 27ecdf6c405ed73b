"""The reading model: its contract (`reading`), its files, and what it is given to read."""
