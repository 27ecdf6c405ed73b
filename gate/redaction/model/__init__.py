"""The model that says, of each word, whether it is part of a name or a home address, and whose."""
