"""Weapons, armor and gear."""
