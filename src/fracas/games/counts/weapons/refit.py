"""The weapon builder's change to a weapon's properties."""

from collections.abc import Sequence

from fracas.core.errors import InvalidInput
from fracas.core.names import match
from fracas.core.spec import Data
from fracas.core.traits import TraitUse
from fracas.games.counts.weapons.card import weapon_table
from fracas.games.counts.weapons.statline import REACH, read_weapon


def refit(given: str | Data, traits: Sequence[TraitUse]) -> Data:
    for use in traits:
        match("weapon property", use.name, [REACH])
        if use.rank is not None or use.detail:
            raise InvalidInput(f"{REACH} takes no rank or detail. Leave it out.")
    return weapon_table(read_weapon(given)) | {"reach": bool(traits)}
