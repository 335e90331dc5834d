"""The weapon builder's change to a weapon's properties."""

from collections.abc import Sequence

from fracas.core.errors import InvalidInput
from fracas.core.names import match
from fracas.core.spec import Data
from fracas.core.traits import TraitUse
from fracas.games.counts.weapons.card import weapon_table
from fracas.games.counts.weapons.properties import is_reach, property_names, read_property
from fracas.games.counts.weapons.statline import read_weapon


def refit(given: str | Data, traits: Sequence[TraitUse]) -> Data:
    """Properties that Fracas does not know stay on, since the builder cannot show them."""
    weapon, properties = read_weapon(given), []
    for use in traits:
        name = match("weapon property", use.name, property_names())
        if use.detail:
            raise InvalidInput(f"{name} takes no detail. Leave it out.")
        properties.append(name if use.rank is None else f"{name} {use.rank}")
    reach = any(is_reach(read_property(each)) for each in properties)
    changes = {"reach": reach, "properties": [*properties, *weapon.unknown_properties]}
    return weapon_table(read_weapon(weapon_table(weapon) | changes))
