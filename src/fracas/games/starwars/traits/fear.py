"""The talents that cause fear or resist it. Their rules are in fear.py."""

from typing import ClassVar

from fracas.core.traits import UNRANKED
from fracas.games.starwars.traits.hooks import Talent


class Fearsome(Talent):
    """It may force a foe who becomes engaged with it to make a fear check, with its ranks as difficulty."""

    name = "Fearsome"


class Terrifying(Talent):
    """As the fight begins, it may force each foe to make a Hard fear check."""

    name = "Terrifying"
    legal_ranks = UNRANKED
    left_to_gm = "Another difficulty that its stat block states, and those who see it later. Use `fear`."
    difficulty: ClassVar[int] = 3
    upgrades: ClassVar[int] = 0


class SupremelyTerrifying(Terrifying):
    """As the fight begins, it may force each foe to make a Daunting fear check, upgraded once."""

    name = "Supremely Terrifying"
    difficulty = 4
    upgrades = 1


class Confidence(Talent):
    """Its fear checks are one die easier per rank. With no die left it makes no check."""

    name = "Confidence"


class Fearless(Talent):
    """It makes no fear checks."""

    name = "Fearless"
    legal_ranks = UNRANKED
