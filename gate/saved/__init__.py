"""Calls and results that were saved elsewhere, read and judged with no database."""
