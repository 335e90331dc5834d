"""The figures of one attack: Offense, Defense, Accuracy, Damage and Pain."""

from typing import NamedTuple

from fracas.games.counts.attack.defense import shield_bonus
from fracas.games.counts.lots import Lot
from fracas.games.counts.setting import CountsFight, Rules, rules_of
from fracas.games.counts.sheet import CountsSheet, DefensiveManeuver
from fracas.games.counts.state import AttackDetails
from fracas.games.counts.weapons.model import Weapon


class IncomingAttack(NamedTuple):
    """All that a victim needs to know of an attack."""

    attacker: str
    prowess: int
    weapon: Weapon
    details: AttackDetails
    rules: Rules
    resolves_on: int
    """The Count on which the attack resolves."""
    state_count: int
    """The Count whose state it finds. Attacks that resolve together find that of the Count before."""


def incoming_attack(fight: CountsFight, attacker: str, details: AttackDetails) -> IncomingAttack:
    sheet = fight.combatants[attacker].sheet
    weapon = sheet.weapons_by_name[details.weapon]
    return IncomingAttack(attacker, sheet.prowess, weapon, details, rules_of(fight), fight.time, fight.time)


class AttackFigures(NamedTuple):
    offense: int
    defense: int
    accuracy: int
    lands: bool
    damage: int
    pain: int


def attack_figures(
    attack: IncomingAttack, defender: CountsSheet, maneuver: DefensiveManeuver, lot: Lot
) -> AttackFigures:
    details = attack.details
    offense = attack.prowess + details.timing.bonus
    shield = shield_bonus(defender, maneuver, details.shield_applies)
    defense = defender.prowess + shield + defender.defense_bonus + details.circumstance
    if isinstance(lot, int):
        accuracy = offense - defense + lot
        lands = maneuver is DefensiveManeuver.NONE or accuracy > 0
    else:
        accuracy = offense - defense
        lands = lot == "hit"
    added = accuracy if attack.rules.negative_accuracy_lowers_damage else max(accuracy, 0)
    damage = max(details.effort + added, 0) if lands else 0
    return AttackFigures(
        offense, defense, accuracy, lands, damage, max(damage - defender.total_protection, 0)
    )
