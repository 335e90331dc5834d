"""A combatant's figures."""

from collections.abc import Iterator

from fracas.core.display import StatGroup
from fracas.games.counts.sheet import CountsSheet
from fracas.games.counts.weapons.card import weapon_line


def stat_block(sheet: CountsSheet) -> Iterator[StatGroup]:
    figures = {"Prowess": sheet.prowess, "Protection": sheet.total_protection, "Bulk": sheet.total_bulk}
    yield StatGroup("Combat", {**figures, "Defense bonus": sheet.defense_bonus or None})
    shield = sheet.shield and f"{sheet.shield.name} {sheet.shield.bonus:+}"
    yield StatGroup(
        "Defenses", {"Armor": sheet.armor.name, "Shield": shield, "Usual maneuver": sheet.defends}
    )
    yield StatGroup("Weapons", {each.name: weapon_line(each) for each in sheet.weapons})
