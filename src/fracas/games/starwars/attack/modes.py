"""A mode of fire that a talent gives to a weapon that lacks it."""

from functools import lru_cache

from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import BRAWL, RANGED_LIGHT
from fracas.games.starwars.traits.attacking import PressurePoint, RapidFire
from fracas.games.starwars.weapons.model import Weapon


def fires_rapidly(weapon: Weapon, wielder: Sheet) -> bool:
    lacks = weapon.used_with.name == RANGED_LIGHT and "auto_fire" not in weapon.modes
    return lacks and bool(wielder.ranks_in(RapidFire))


def presses_point(weapon: Weapon, wielder: Sheet) -> bool:
    return weapon.used_with.name == BRAWL and bool(wielder.ranks_in(PressurePoint))


def as_used(weapon: Weapon, wielder: Sheet, auto_fire: bool, stun: bool) -> Weapon:
    if auto_fire and fires_rapidly(weapon, wielder):
        weapon = _with_quality(weapon, "Auto-fire")
    if stun and presses_point(weapon, wielder) and "stun" not in weapon.modes:
        weapon = _with_quality(weapon, "Stun Setting")
    return weapon


@lru_cache(maxsize=64)
def _with_quality(weapon: Weapon, quality: str) -> Weapon:
    """Weapons compare by identity, so equal figures must give one object."""
    return weapon.revised({"qualities": [*weapon.qualities, quality]})
