"""What would we ring, and has a person said yes?

`searches` checks what was asked for, `plans` decides each place, `batches` confirms and cancels, and
`follow_ups` plans again from an earlier search. Nothing here dials.
"""
