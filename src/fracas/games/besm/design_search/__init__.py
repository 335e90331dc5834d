"""Finds the best legal weapon for a budget."""
