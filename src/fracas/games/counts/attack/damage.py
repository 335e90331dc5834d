"""The figures of one attack: Offense, Defense, Accuracy, Damage and Pain."""

from collections.abc import Mapping
from typing import NamedTuple

from fracas.core.wording import Term
from fracas.games.counts.attack.defense import shield_bonus
from fracas.games.counts.distance import band_between
from fracas.games.counts.lots import Lot
from fracas.games.counts.setting import CountsFight, Rules, rules_of
from fracas.games.counts.sheet import CountsCombatant, DefensiveManeuver
from fracas.games.counts.state import AttackDetails
from fracas.games.counts.traits.hooks import (
    DAMAGE,
    DEFENSE,
    OFFENSE,
    PROTECTION,
    PROTECTION_IGNORED,
    AttackSituation,
)
from fracas.games.counts.weapons.model import Weapon


class IncomingAttack(NamedTuple):
    """An attack that is about to resolve, with both combatants as they were just before."""

    attacker: CountsCombatant
    target: CountsCombatant
    weapon: Weapon
    band: int
    details: AttackDetails
    rules: Rules
    resolves_on: int
    """The Count on which the attack resolves."""
    state_count: int
    """The Count at which held shots are read. For attacks that resolve together, it is the one before."""

    def situation(self, maneuver: DefensiveManeuver) -> AttackSituation:
        return AttackSituation(
            self.attacker, self.target, self.weapon, self.band, self.details.timing, maneuver
        )


def incoming_attack(
    fight: CountsFight, who: str, details: AttackDetails, together: bool = False
) -> IncomingAttack:
    """`together` says that it resolves along with everything else on this Count."""
    attacker, target = fight.combatants[who], fight.combatants[details.target]
    weapon, band = attacker.sheet.weapons_by_name[details.weapon], band_between(fight, who, details.target)
    state_count = fight.time - 1 if together else fight.time
    return IncomingAttack(attacker, target, weapon, band, details, rules_of(fight), fight.time, state_count)


Modifiers = Mapping[str, list[Term]]
"""The terms of each modifier that any trait adds to. Each term has its trait's name."""


class AttackFigures(NamedTuple):
    offense: int
    defense: int
    accuracy: int
    lands: bool
    damage: int
    protection: int
    pain: int


def attack_figures(
    attack: IncomingAttack, maneuver: DefensiveManeuver, modifiers: Modifiers, lot: Lot
) -> AttackFigures:
    details, defender = attack.details, attack.target.sheet
    added = {name: sum([amount for amount, _ in terms]) for name, terms in modifiers.items()}
    offense = attack.attacker.sheet.prowess + details.timing.bonus + added.get(OFFENSE, 0)
    shield = shield_bonus(defender, maneuver, details.shield_applies)
    defense = (
        defender.prowess + shield + defender.defense_bonus + details.circumstance + added.get(DEFENSE, 0)
    )
    if isinstance(lot, int):
        accuracy = offense - defense + lot
        lands = maneuver is DefensiveManeuver.NONE or accuracy > 0
    else:
        accuracy = offense - defense
        lands = lot == "hit"
    from_accuracy = accuracy if attack.rules.negative_accuracy_lowers_damage else max(accuracy, 0)
    damage = max(details.effort + from_accuracy + added.get(DAMAGE, 0), 0) if lands else 0
    protection = max(
        defender.total_protection + added.get(PROTECTION, 0) - added.get(PROTECTION_IGNORED, 0), 0
    )
    return AttackFigures(offense, defense, accuracy, lands, damage, protection, max(damage - protection, 0))
