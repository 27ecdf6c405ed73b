"""Which turns of a call bear on a probe, and where the reported value is in them."""
