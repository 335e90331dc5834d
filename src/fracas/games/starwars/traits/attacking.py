"""The talents that give an attack a step or a choice of its own. The `attack` package asks for each."""

from typing import ClassVar

from fracas.core.data_traits.amounts import Formula
from fracas.core.traits import UNRANKED
from fracas.games.starwars.skills import BRAWL, CLOSE_COMBAT, MELEE
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.traits.definitions import define
from fracas.games.starwars.traits.hooks import (
    Modifiers,
    Situation,
    StarWarsCondition,
    Talent,
    allows_shortcuts,
)
from fracas.games.starwars.turn import uses_this_round

INFLICTING_A_CRITICAL, SUFFERING_A_CRITICAL = "inflicting a critical", "suffering a critical"
"""These are the `use` of a talent that is offered at that moment."""


class RapidFire(Talent):
    """With `auto_fire`, a Ranged (Light) weapon gains Auto-fire, and is then out of ammunition."""

    name = "Rapid Fire"
    legal_ranks = UNRANKED


class PressurePoint(Talent):
    """With `stun`, a Brawl attack does strain that ignores soak, and adds Medicine ranks to one hit."""

    name = "Pressure Point"
    legal_ranks = UNRANKED


class PrecisionStrike(Talent):
    """For 1 strain, it chooses a critical of severity 1 in place of a close-combat critical's roll."""

    name = "Precision Strike"
    legal_ranks = UNRANKED
    definition = define(name, INFLICTING_A_CRITICAL, strain=Formula(1), planned=True)
    severity: ClassVar[int] = 1
    skills: ClassVar[tuple[str, ...]] = CLOSE_COMBAT


class ImprovedPrecisionStrike(PrecisionStrike):
    """Once a round, for 2 strain, it chooses a Brawl or Melee critical of severity 2."""

    name = "Precision Strike (Improved)"
    definition = define(name, INFLICTING_A_CRITICAL, strain=Formula(2), once_a_round=True)
    severity = 2
    skills = (BRAWL, MELEE)


class SupremeArmorMaster(Talent):
    """Once a round, 3 strain take 10 per point of soak off a critical roll that an attack causes it."""

    name = "Armor Master (Supreme)"
    spellings = ("Armour Master (Supreme)",)
    legal_ranks = UNRANKED
    definition = define(name, SUFFERING_A_CRITICAL, strain=Formula(3), once_a_round=True, planned=True)


class ImprovedDodge(Talent):
    """After a Dodge, its owner may `move` before the attacker's turn ends."""

    name = "Dodge (Improved)"
    legal_ranks = UNRANKED


class ExtraMove(StarWarsCondition):
    """It may move once in the turn of the one whom its detail names."""

    name = "extra_move"
    words = "may move at once"
    matters_to_target = False


class ImprovedBodyGuard(Talent):
    """Once in a fight, it may take the hits of an attack in place of the ally that it guards."""

    name = "Body Guard (Improved)"
    legal_ranks = UNRANKED
    left_to_gm = "Keeping it to once in a session."


class Trample(Talent):
    """After a move toward a foe in this round, its close-combat attack gains a Boost and 2 damage."""

    name = "Trample"
    legal_ranks = UNRANKED

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        charged = situation.target and situation.skill in CLOSE_COMBAT and uses_this_round(owner, self.name)
        return Modifiers(boost=1, damage=2) if charged else None


class ForceHunter(Talent):
    """Adds a Boost to its attacks on anyone with a Force rating."""

    name = "Force Hunter"
    legal_ranks = UNRANKED

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        return Modifiers(boost=1) if situation.target and situation.target.sheet.force_dice else None
