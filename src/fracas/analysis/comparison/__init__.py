"""Weapons and choices side by side, by their exact odds."""
