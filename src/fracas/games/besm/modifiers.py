"""The figures that data traits can change, and what their tests look at.

`traits/vocabulary.py` says what each means. Users' homebrew and saved fights hold these names.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet, terms
from fracas.core.fight import Fight
from fracas.core.wording import Term

if TYPE_CHECKING:
    from fracas.games.besm.state import BesmCombatant
    from fracas.games.besm.traits.hooks import AttackChoices
    from fracas.games.besm.weapons.model import Weapon

ACV, ATTACK_ROLL, EDGE, TARGET_EDGE = "acv", "attack_roll", "edge", "target_edge"
DAMAGE, DAMAGE_MULTIPLIER, ARMOUR_IGNORED = "damage", "damage_multiplier", "armour_ignored"
ATTACK_MODIFIERS = ACV, ATTACK_ROLL, EDGE, TARGET_EDGE, DAMAGE, DAMAGE_MULTIPLIER, ARMOUR_IGNORED

DCV, DEFENCE_EDGE, ATTACKER_EDGE = "dcv", "defence_edge", "attacker_edge"
ARMOUR, DAMAGE_TAKEN, RESISTANCE = "armour", "damage_taken", "resistance"
DEFENCE_MODIFIERS = DCV, DEFENCE_EDGE, ATTACKER_EDGE, ARMOUR, DAMAGE_TAKEN, RESISTANCE

INITIATIVE, INITIATIVE_EDGE, SPEED, CHECK = "initiative", "initiative_edge", "speed", "check"

ATTACK_TYPES = IN_MELEE, RANGED, BARE_HANDED = "melee", "ranged", "unarmed"


class Situation(NamedTuple):
    """An attack on one target. A part is None where there is no such thing, as in a roll for Initiative."""

    attacker: BesmCombatant | None = None
    target: BesmCombatant | None = None
    weapon: Weapon | None = None
    fight: Fight | None = None
    attack: AttackChoices | None = None


NO_ATTACK = Situation()


def carried_traits(fighter: BesmCombatant) -> tuple[TraitSet, TraitSet]:
    """The data traits of its sheet, and those of the weapon in its hand."""
    held = fighter.weapon()
    return fighter.sheet.data_traits, held.data_traits if held else NO_TRAITS


def own_terms(modifier: str, fighter: BesmCombatant) -> list[Term]:
    """What its traits and conditions add to a figure that is no part of an attack."""
    if not (fighter.conditions or modifier in fighter.sheet.modifiers):
        return []
    return terms(modifier, fighter, NO_ATTACK, *carried_traits(fighter))
