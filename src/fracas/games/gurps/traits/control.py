"""Limitations that take an attack out of its owner's control."""

from fracas.core.traits import Status
from fracas.games.gurps.traits.hooks import Enhancement


class Uncontrollable(Enhancement):
    """A simulated fighter never chooses it. The game master may still attack with it."""

    name = "Uncontrollable"
    spellings = ("Unconscious Only", "Dangerous Trigger")
    kind = "limitation"
    fits_weapon = False
    status = Status.PARTIAL
    not_applied = "When it goes off by itself."
