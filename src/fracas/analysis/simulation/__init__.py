"""Whole fights, played many times over."""
