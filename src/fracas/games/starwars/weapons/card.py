"""A weapon as people are shown it, and the same weapon with other qualities."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fracas.core.display import WeaponCard
from fracas.core.spec import Data
from fracas.core.traits import TraitUse
from fracas.games.starwars.terms import Scale
from fracas.games.starwars.weapons.model import Weapon

if TYPE_CHECKING:
    from fracas.games.starwars.sheet import Sheet


def weapon_card(given: str | Data, wielder: Sheet | None) -> WeaponCard:
    weapon = Weapon.of(given)
    known = wielder is not None or not weapon.adds_brawn
    brawn = wielder.brawn if wielder and weapon.adds_brawn else 0
    fields = {
        "skill": str(weapon.used_with),
        "damage": weapon.modded.damage,
        "adds_brawn": weapon.adds_brawn,
        "base_damage": max(0, weapon.base_damage + brawn) if known else None,
        "critical": weapon.modded.critical or None,
        "range": weapon.modded.range and weapon.modded.range.value,
        "scale": (weapon.own_scale or (wielder.scale if wielder else Scale.PERSONAL)).value,
        "qualities": [str(quality) for quality in weapon.traits],
        "ammo": weapon.ammo,
        "notes": list(weapon.notes),
    }
    if weapon.fitted:
        fields["attachments"] = [each.name for each in weapon.fitted]
    uses = tuple(TraitUse(quality.name, quality.rating or None) for quality in weapon.listed_traits)
    return WeaponCard(weapon.name, weapon.line, weapon.table(), fields, uses, tuple(weapon.warnings()))


def refitted(given: str | Data, traits: Sequence[TraitUse]) -> Data:
    weapon = Weapon.of(given)
    # A homebrew quality that was listed among the others is one of `traits` too.
    table = {key: value for key, value in weapon.table().items() if key != "other_qualities"}
    table |= {"other_qualities": list(weapon.unknown_qualities)} if weapon.unknown_qualities else {}
    return table | {"qualities": [f"{use.name} {use.rank}" if use.rank else use.name for use in traits]}
