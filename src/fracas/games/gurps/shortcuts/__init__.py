"""Quicker ways to the same answers. Every key that leaves something out is built here."""

# A shortcut is registered when its module is imported.
from fracas.games.gurps.shortcuts import blow_odds, choices, crowd, hit_odds, victim_parts  # noqa: F401
