"""A whole game for Fracas, as small as one can be."""
