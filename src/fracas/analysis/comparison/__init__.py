"""This package compares weapons and choices by their exact odds."""
