"""The talents that spend a Destiny point after a hit, for more damage. attack/after_hit.py offers them."""

from typing import ClassVar

from fracas.core.traits import UNRANKED
from fracas.games.starwars.skills import LIGHTSABER
from fracas.games.starwars.state import Fighter, characteristic, rank
from fracas.games.starwars.terms import Characteristic
from fracas.games.starwars.traits.hooks import Talent


class DestinyDamage(Talent):
    legal_ranks = UNRANKED
    adds: ClassVar[Characteristic]

    def damage(self, owner: Fighter, skill: str, target: Fighter) -> int:
        """What it adds to a hit that was made with that skill."""
        return characteristic(owner, self.adds)


class SoftSpot(DestinyDamage):
    """After a hit with a personal weapon, a Destiny point adds its owner's Cunning to that hit."""

    name = "Soft Spot"
    adds = Characteristic.CUNNING


class TargetedBlow(DestinyDamage):
    """After a hit with a personal weapon, a Destiny point adds its owner's Agility to that hit."""

    name = "Targeted Blow"
    adds = Characteristic.AGILITY


class Deathblow(DestinyDamage):
    """After a hit with a personal weapon, a Destiny point adds its owner's Willpower to that hit."""

    name = "Deathblow"
    adds = Characteristic.WILLPOWER


class BringItDown(DestinyDamage):
    """After a hit with a personal weapon, a Destiny point adds the target's Brawn to that hit."""

    name = "Bring It Down"

    def damage(self, owner: Fighter, skill: str, target: Fighter) -> int:
        return 0 if target.sheet.vehicle else characteristic(target, Characteristic.BRAWN)


class TempleTraining(DestinyDamage):
    """After a hit with a lightsaber, a Destiny point adds its owner's Knowledge (Lore) ranks to that hit."""

    name = "Temple Training"

    def damage(self, owner: Fighter, skill: str, target: Fighter) -> int:
        return rank(owner, "Knowledge (Lore)") if skill == LIGHTSABER else 0
