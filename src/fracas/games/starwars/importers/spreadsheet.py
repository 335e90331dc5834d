"""A row of a Star Wars weapon table."""

from fracas.core.errors import InvalidInput
from fracas.formats.entries import Entry
from fracas.formats.fields import Fields, says_nothing
from fracas.games.starwars.importers.spelling import (
    add_price,
    add_qualities,
    damage_given,
    range_named,
    skill_named,
)
from fracas.games.starwars.skills import CLOSE_COMBAT

_USUAL_ADDS = range(6)
"""What close-combat weapons add to Brawn. Those with flat damage mostly do more."""


def read_row(weapon: Entry, cells: Fields) -> None:
    damage, scale = cells.text("damage"), cells.text("scale")
    if not damage:
        raise InvalidInput("it has no Damage. Give it one, or a dash.")
    weapon.set(
        skill=skill_named(weapon, cells.text("skill")),
        damage=0 if says_nothing(damage) else damage_given(cells, "damage"),
        critical=cells.whole("critical") or None,
        range=range_named(weapon, cells.text("range")),
        scale=None if says_nothing(scale) else scale.lower(),
    )
    if "damage" not in weapon.values:
        raise InvalidInput('its Damage should be a number, or "+2" for Brawn plus 2.')
    add_price(weapon, cells)
    add_qualities(weapon, cells.texts("qualities"))
    if weapon.values.get("skill") in CLOSE_COMBAT and weapon.values.get("damage") in _USUAL_ADDS:
        weapon.warn(
            f'does a flat {damage} damage. If the spreadsheet dropped a plus, write "Brawn+{damage}".',
            "damage",
        )
