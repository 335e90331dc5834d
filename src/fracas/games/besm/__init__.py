"""BESM 4e."""
