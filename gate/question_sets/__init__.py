"""Question sets: the `built_in` ones, those `available` to an organisation, `editing` and `advice`."""
