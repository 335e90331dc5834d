"""This package reads tables of weapons that were saved as CSV."""
