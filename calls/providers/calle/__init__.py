"""CALL-E."""
