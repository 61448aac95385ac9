"""The generators of the catalog's data files. The wheel does not include them."""
