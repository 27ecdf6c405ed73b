"""From a file, or an API request, to the places of a list.

`reading` needs no database. `matching` decides which stored place each row is, `preview` sums up what would
change, `storing` writes it, `uploads` carries a file through those steps, and `upserts` takes places by id.
"""
