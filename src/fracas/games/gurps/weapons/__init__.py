"""Weapons: how they are written, and the enhancements that their fields stand for."""
