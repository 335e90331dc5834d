"""Wounds, and how they heal."""
