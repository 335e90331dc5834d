"""Enhancements that cost Levels, yet can do nothing on the weapon that has them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fracas.core.data_traits.definition import Definition
from fracas.games.besm.modifiers import ACV, DAMAGE, DAMAGE_MULTIPLIER, EDGE, TARGET_EDGE
from fracas.games.besm.traits.accuracy import Accurate, Autofire, Flexible, Homing, Inconspicuous, Spreading
from fracas.games.besm.traits.afflictions import (
    Drain,
    Enervation,
    Flare,
    Incapacitating,
    Irritant,
    Tangle,
    Vampiric,
)
from fracas.games.besm.traits.damage import (
    Blight,
    Insidious,
    Multidimensional,
    Muscle,
    Penetrating,
    Piercing,
    Psychic,
    Targetted,
)
from fracas.games.besm.traits.delivery import Helper, Linked, Trap
from fracas.games.besm.traits.hooks import WeaponTrait
from fracas.games.besm.traits.lasting_harm import Continuing, Incurable, Stun
from fracas.games.besm.traits.range_and_area import Area, Range, Reach, Selective, Targets
from fracas.games.besm.traits.unique import Unique

if TYPE_CHECKING:
    from fracas.games.besm.weapons.design import Design

_LOSSES = (Drain, Enervation)
_LASTING = (Flare, Incapacitating, Irritant)
_EFFECTS = (*_LOSSES, *_LASTING, Tangle, Unique)

_CANCELLED = (
    # The trait that cancels them, those that it cancels, and why.
    (
        Linked,
        (Autofire, Flexible, Homing, Inconspicuous),
        "a Linked weapon strikes once with its master, and makes no attack of its own",
    ),
    (
        Linked,
        (Area, Helper, Reach, Selective, Spreading, Targets),
        "a Linked weapon strikes only whom its master hits",
    ),
    (Linked, (Insidious, Penetrating), "a Linked weapon passes Armour already"),
    (Linked, (Piercing,), "a Linked weapon passes a Force Field already, unless a house rule stops it"),
    (Linked, (Muscle,), "a Linked weapon gets no damage bonus"),
    (Trap, (Autofire,), "a Trap meets no defence roll, so it has no margin to score hits by"),
    (Psychic, (Insidious, Penetrating, Piercing), "Psychic passes Armour and Force Fields already"),
    (Psychic, (Multidimensional,), "Psychic affects the incorporeal already"),
    (Insidious, (Penetrating, Piercing), "Insidious passes Armour and Force Fields already"),
)

_WITHOUT_DAMAGE: dict[type[WeaponTrait], tuple[type[WeaponTrait], ...]] = {
    # What each can still work on, where the weapon does no damage.
    Blight: _EFFECTS,
    Continuing: (),
    Incurable: (Irritant, Unique),
    Insidious: (*_LOSSES, Unique),
    Penetrating: _LOSSES,
    Piercing: _LOSSES,
    Stun: (),
    Targetted: _EFFECTS,
    Vampiric: _LOSSES,
}


def useless_warnings(design: Design) -> Iterator[str]:
    for trait in design.enhancements:
        if (cost := -trait.levels()) and (reason := next(_reasons(trait, design), None)):
            levels = "a Level" if cost == 1 else f"{cost} Levels"
            yield f"{trait} costs {levels} and does nothing: {reason}."
        elif type(trait) is Autofire and not design.does_damage:
            yield f"{trait} is of use only to spray: more hits add nothing to a weapon that does no damage."


def _reasons(trait: WeaponTrait, design: Design) -> Iterator[str]:
    kind = type(trait)
    if trait.definition and not trait.definition.inflicts:
        yield from _data_reasons(trait.definition, design)
    yield from (reason for cause, cancelled, reason in _CANCELLED if kind in cancelled and design.has(cause))
    if kind in (Accurate, Homing, Reach) and design.has(Trap) and not design.has(Range):
        yield "a Trap without Range is laid, and makes no attack roll"
    if kind is Muscle and design.effective_level < 1:
        yield "the Damage Multiplier counts only from effective Level 1"
    if kind is Muscle and not any(each.bars_superstrength() for each in design.traits):
        yield "this weapon gains from Superstrength without it"
    if kind in _WITHOUT_DAMAGE and not design.does_damage and not any(map(design.has, _works_on(trait))):
        yield "the weapon does no damage, and has no effect that it works on"


def _works_on(trait: WeaponTrait) -> tuple[type[WeaponTrait], ...]:
    if isinstance(trait, Continuing) and trait.period:
        return _EFFECTS
    if type(trait) is Incurable and trait.ranks == 3:
        return *_LOSSES, *_LASTING, Unique
    return _WITHOUT_DAMAGE[type(trait)]


def _data_reasons(definition: Definition, design: Design) -> Iterator[str]:
    changed = {name for clause in definition.clauses for name in clause.modifiers}
    if changed and design.has(Linked) and (definition.use or changed <= {ACV, EDGE, TARGET_EDGE}):
        yield "a Linked weapon strikes once with its master, and makes no attack of its own"
    if changed and changed <= {DAMAGE, DAMAGE_MULTIPLIER} and design.effective_level < 0:
        yield "a weapon of effective Level -1 does no damage"
