"""The sums of one attack: Accuracy, Damage and Pain."""

from typing import NamedTuple

from fracas.games.counts.clock import Stroke
from fracas.games.counts.defense import shield_bonus
from fracas.games.counts.lots import Lot
from fracas.games.counts.setting import CountsFight, Rules, rules_of
from fracas.games.counts.sheet import CountsSheet, Maneuver
from fracas.games.counts.weapons import Weapon


class Blow(NamedTuple):
    """All that a victim needs to know of an attack."""

    attacker: str
    prowess: int
    weapon: Weapon
    stroke: Stroke
    rules: Rules
    falls: int
    """The Count on which it falls."""
    meets: int
    """The Count whose state it meets: the one before, for a blow that resolves along with others."""


def blow_of(fight: CountsFight, attacker: str, stroke: Stroke) -> Blow:
    sheet = fight.combatants[attacker].sheet
    weapon = sheet.arms[stroke.weapon]
    return Blow(attacker, sheet.prowess, weapon, stroke, rules_of(fight), fight.time, fight.time)


class Reckoning(NamedTuple):
    offense: int
    defense: int
    accuracy: int
    lands: bool
    damage: int
    pain: int


def reckon(blow: Blow, defender: CountsSheet, maneuver: Maneuver, lot: Lot) -> Reckoning:
    stroke = blow.stroke
    offense = blow.prowess + stroke.timing.bonus
    shield = shield_bonus(defender, maneuver, stroke.shield_applies)
    defense = defender.prowess + shield + defender.defense_bonus + stroke.circumstance
    if isinstance(lot, int):
        accuracy = offense - defense + lot
        lands = maneuver is Maneuver.NONE or accuracy > 0
    else:
        accuracy = offense - defense
        lands = lot == "hit"
    added = accuracy if blow.rules.negative_accuracy_lowers_damage else max(accuracy, 0)
    damage = max(stroke.effort + added, 0) if lands else 0
    return Reckoning(offense, defense, accuracy, lands, damage, max(damage - defender.total_protection, 0))
