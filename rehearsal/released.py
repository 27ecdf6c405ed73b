"""Released names that our own code no longer uses. Only `holdline_lib.moved` leads here."""

WORST_FIRST = (
    *("returned", "constraint", "given_away", "disclosed_first", "disclosed_when_asked"),
    *("asked", "planted", "transcript", "kept"),
)
