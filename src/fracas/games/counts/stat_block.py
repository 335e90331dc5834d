"""A combatant's figures as they stand, with its conditions and the weapon in its hand counted."""

from collections.abc import Iterator

from fracas.core.data_traits.modifiers import total
from fracas.core.display import StatGroup
from fracas.games.counts.sheet import CountsCombatant, wielded
from fracas.games.counts.traits.hooks import DEFENSE, PROTECTION, AttackSituation
from fracas.games.counts.weapons.card import weapon_line


def protection(fighter: CountsCombatant) -> int:
    return max(0, fighter.sheet.total_protection + _added(PROTECTION, fighter))


def _added(modifier: str, fighter: CountsCombatant) -> int:
    """What depends on the attack is left out."""
    return total(modifier, fighter, AttackSituation(None, fighter, None, None), wielded(fighter).data_traits)


def stat_block(fighter: CountsCombatant) -> Iterator[StatGroup]:
    sheet = fighter.sheet
    figures = {"Prowess": sheet.prowess, "Protection": protection(fighter), "Bulk": sheet.total_bulk}
    yield StatGroup(
        "Combat", {**figures, "Defense bonus": sheet.defense_bonus + _added(DEFENSE, fighter) or None}
    )
    shield = sheet.shield and f"{sheet.shield.name} {sheet.shield.bonus:+}"
    yield StatGroup(
        "Defenses", {"Armor": sheet.armor.name, "Shield": shield, "Usual maneuver": sheet.defends}
    )
    yield StatGroup("Weapons", {each.name: weapon_line(each) for each in sheet.weapons})
