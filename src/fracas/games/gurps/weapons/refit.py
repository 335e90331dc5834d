"""Putting traits on a weapon and taking them off, for the weapon builder."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from fracas.core.errors import InvalidInput
from fracas.core.names import look_up
from fracas.core.spec import Data
from fracas.core.traits import TraitUse
from fracas.games.gurps.traits.hooks import REGISTRY, Enhancement, WeaponTrait
from fracas.games.gurps.traits.listed import read_trait
from fracas.games.gurps.weapons.card import read_weapon, table_of
from fracas.games.gurps.weapons.damage_line import EXPLOSIVE, INTERNAL, DamageLine, DamageType, parse_damage
from fracas.games.gurps.weapons.enhancements import (
    ArmorDivisor,
    Dissipation,
    Fragmentation,
    IgnoresDR,
    InternalExplosion,
    RapidFire,
    Resistible,
)
from fracas.games.gurps.weapons.field_traits import FieldTrait
from fracas.games.gurps.weapons.model import Resistance, parse_resistance
from fracas.games.gurps.weapons.profile import profile_of
from fracas.games.gurps.weapons.shapes import AreaEffect, Cone, Emanation

_USUAL_CONE_RANGE = 20


def refit(entry: str | Data, wanted: Sequence[TraitUse]) -> dict[str, Any]:
    """Only what differs is rewritten, so that a radius of 2.5 survives a change to something else."""
    weapon = read_weapon(entry)
    table = table_of(weapon)
    had = [trait.use() for trait in profile_of(weapon, st=10).traits()]
    kinds = REGISTRY.in_force().of(WeaponTrait)
    for use in had:
        if use not in wanted:
            table |= _keys(table, kinds[use.name], None)
    for use in wanted:
        if use not in had:
            kind = look_up("trait", use.name, kinds)
            if issubclass(kind, FieldTrait):
                table[kind.field] = (use.rank if kind.legal_ranks else use.detail) or kind.usual
                continue
            table |= _keys(
                table_of(weapon) if kind is Cone else table, kind, 1 if use.rank is None else use.rank
            )
    return {key: value for key, value in table.items() if value is not None}


def _keys(table: Data, kind: type[WeaponTrait], rank: int | None) -> dict[str, Any]:
    """The keys that give the weapon that trait, or with no rank take it away."""
    if issubclass(kind, Enhancement):
        return {"traits": _relisted(table.get("traits") or (), kind, rank) or None}
    if issubclass(kind, FieldTrait):
        return {kind.field: None}
    on = True if rank is not None else None
    length = (table.get("cone") or {}).get("range") or (None if "max_range" in table else _USUAL_CONE_RANGE)
    plain: dict[type[WeaponTrait], dict[str, Any]] = {
        AreaEffect: {"area": rank},
        Emanation: {"area": rank, "emanation": on},
        Cone: {"cone": on and {"width": rank} | ({"range": length} if length else {})},
        Dissipation: {"dissipation": on},
        IgnoresDR: {"ignores_dr": on},
        RapidFire: {"rate_of_fire": rank, "second_rate_of_fire": None, "min_shots": None},
        Resistible: {"resist": on and f"HT-{rank}"},
    }
    if kind in plain:
        return plain[kind]
    if kind is ArmorDivisor and table.get("resist") and not table.get("damage"):
        return {"resist": str(Resistance(parse_resistance(table["resist"]).modifier, Fraction(rank or 1)))}
    if not table.get("damage"):
        raise InvalidInput(f"{kind.name} needs a weapon that does damage.")
    return {"damage": str(_reworded(parse_damage(table["damage"]), kind, rank))}


def _reworded(damage: DamageLine, kind: type[WeaponTrait], rank: int | None) -> DamageLine:
    if kind is ArmorDivisor:
        return damage._replace(armor_divisor=Fraction(rank or 1))
    if kind is Fragmentation:
        return damage._replace(fragments=DamageLine(rank, 0, DamageType.CUTTING) if rank else None)
    word = [INTERNAL if kind is InternalExplosion else EXPLOSIVE]
    return damage.with_modifiers(removed=word) if rank is None else damage.with_modifiers(word)


def _relisted(texts: Sequence[str], kind: type[Enhancement], rank: int | None) -> list[str]:
    registry = REGISTRY.in_force()
    kept = [text for text in texts if not isinstance(read_trait(text, Enhancement, registry).trait, kind)]
    return kept if rank is None else [*kept, f"{kind.name} {rank}" if kind.legal_ranks else kind.name]
