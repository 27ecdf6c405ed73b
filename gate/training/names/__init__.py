"""Teaching the name-finding model whose a name is."""
