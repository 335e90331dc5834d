"""As much of a combatant as can change an attack, so that a shot worked out before is found again."""

from functools import lru_cache

from fracas.core.combatant import AgendaEntry, Combatant, Condition
from fracas.core.frozen import Tally, interned
from fracas.games.starwars.memory import as_a_target
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import (
    CRITICALS,
    FREE_MANEUVERS,
    HALFWAY,
    INJURY,
    MANEUVERS,
    Fighter,
    members,
)

_RECORDS = (CRITICALS, INJURY, MANEUVERS, FREE_MANEUVERS, HALFWAY)
"""The values that no attack reads before it is rolled."""


class _Bearing(Combatant[Sheet]):
    """Equal ones are one object, so it can compare by identity, which is far quicker to hash."""

    __slots__ = ()
    __hash__ = object.__hash__
    __eq__ = object.__eq__
    __ne__ = object.__ne__


def bearing(attacker: Fighter) -> Fighter:
    """Without what changes no attack by it."""
    name, side, sheet, harm, values, conditions, due, _, _ = attacker
    return _bearing(
        name, side, sheet, harm if harm and sheet.harm_tells else None, values or None, conditions, due
    )


def exposure(target: Fighter) -> Fighter:
    """Without what changes no attack on it."""
    name, side, sheet, harm, values, conditions, _, _, _ = target
    return _exposure(
        name, side, sheet, harm if harm and sheet.harm_tells else None, values or None, conditions
    )


@lru_cache(maxsize=4096)
def _bearing(
    name: str,
    side: str,
    sheet: Sheet,
    harm: Tally | None,
    values: Tally | None,
    conditions: tuple[Condition, ...],
    due: tuple[AgendaEntry, ...] = (),
) -> Fighter:
    """An empty tally comes as None, which costs nothing to hash."""
    telling = Tally({key: n for key, n in (values or {}).items() if not key.startswith(_RECORDS)})
    fighter = Combatant(name, side, sheet, harm or Tally(), telling, conditions, due)
    if harm and not sheet.can_parry:
        # Of a group's wounds, only how many have fallen tells.
        fallen = sheet.count - members(fighter)
        wounds = fallen and fallen * sheet.member_threshold + 1
        fighter = fighter.with_tallies(Tally().set(sheet.wound_track, wounds), telling)
    return _one_of(*fighter)


@lru_cache(maxsize=4096)
def _exposure(
    name: str,
    side: str,
    sheet: Sheet,
    harm: Tally | None,
    values: Tally | None,
    conditions: tuple[Condition, ...],
) -> Fighter:
    return bearing(as_a_target(Combatant(name, side, sheet, harm or Tally(), values or Tally(), conditions)))


_one_of = interned(_Bearing)
