"""The talents that change an Aim."""

from fracas.core.traits import UNRANKED
from fracas.games.starwars.traits.hooks import Talent


class CallEm(Talent):
    """Its called shots have no Setback."""

    name = "Call 'Em"
    legal_ranks = UNRANKED


class SteadyAim(Talent):
    """Its aim is not lost to another maneuver or action."""

    name = "Steady Aim"
    legal_ranks = UNRANKED


class PropheticAim(Talent):
    """A Despair on its aimed shot does not make the hit strike an ally."""

    name = "Prophetic Aim"
    legal_ranks = UNRANKED


class SniperShot(Talent):
    """With `sniper_shot`, a maneuver adds up to a range band per rank. Each upgrades the difficulty."""

    name = "Sniper Shot"
