"""Rolling criticals, suffering them and healing them."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.chance import Chance, Shows
from fracas.core.combatant import Condition
from fracas.core.dice import Die
from fracas.core.effects import AddValue, Cancel, Cure, Effect, SetValue
from fracas.games.starwars.conditions import condition_trait
from fracas.games.starwars.criticals.injuries import INJURIES
from fracas.games.starwars.criticals.model import Critical, Moment
from fracas.games.starwars.criticals.vehicle_hits import VEHICLE_HITS
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import (
    ARMOR_LOST,
    CRITICALS,
    INJURY,
    SHIELDS_LOST,
    SPEED_LOST,
    Fighter,
    InflictUnreported,
)
from fracas.games.starwars.terms import Characteristic, Zone

STEP = 10
"""What each earlier critical, and each further purchase, adds to a roll."""
D100, D10 = Die(100), Die(10)
ALL_CRITICALS = {row.name: row for row in (*INJURIES, *VEHICLE_HITS)}

_TOPS = {False: [row.top for row in INJURIES], True: [row.top for row in VEHICLE_HITS]}
_ON_D10 = (
    *[Characteristic.BRAWN] * 3,
    *[Characteristic.AGILITY] * 3,
    *(Characteristic.INTELLECT, Characteristic.CUNNING, Characteristic.PRESENCE, Characteristic.WILLPOWER),
)
_MARK = frozenset(["critical"])


class CriticalRolls(NamedTuple):
    """Critical rolls that a victim is to take."""

    rolls: int
    bonus: int
    extra_criticals: int
    """Further purchases, which add to the first roll only."""
    moment: Moment


class CriticalResult(NamedTuple):
    row: Critical
    lowered: Characteristic | None = None


_UNTOLD = CriticalResult(Critical(0, 0, "", "nothing that changes the odds"))


class _Rolling(NamedTuple):
    """A run of critical rolls, apart from the victim so that its wounds do not multiply the work."""

    victim: Sheet
    by: str | None
    modifier: int
    first_only: int
    results: tuple[CriticalResult, ...] = ()


def row_for(total: int, victim: Sheet) -> Critical:
    return (VEHICLE_HITS if victim.vehicle else INJURIES)[bisect_left(_TOPS[victim.vehicle], total)]


def own_modifier(victim: Fighter) -> int:
    """What the victim adds to its next critical roll."""
    talents = sum(talent.critical_suffered() for talent in victim.sheet.applied_talents)
    return STEP * victim.values[CRITICALS] + talents


def take_criticals(victim: Fighter, rolls_due: CriticalRolls, chance: Chance) -> Fighter:
    """Roll and suffer them. Each roll counts those before it."""
    by = rolls_due.moment.source.who if rolls_due.moment.source else None
    rolling = _Rolling(
        victim.sheet, by, rolls_due.bonus + own_modifier(victim), STEP * rolls_due.extra_criticals
    )
    results = chance.stage(_roll_all, rolling, rolls_due.rolls)
    victim = victim.with_tallies(victim.harm, victim.values.add(CRITICALS, rolls_due.rolls)).marked(_MARK)
    for result in results:
        if result is not _UNTOLD:
            victim = victim.after(*_effects(victim, result, rolls_due.moment))
    return victim


def _roll_all(rolling: _Rolling, count: int, chance: Chance) -> tuple[CriticalResult, ...]:
    return chance.stages(rolling, *[_roll_one] * count, forget=_telling).results


def _roll_one(rolling: _Rolling, chance: Chance) -> _Rolling:
    victim, by, modifier, first_only, results = rolling
    added = modifier + first_only
    face = chance.roll("critical", D100, lambda face: row_for(face + added, victim), by=by)
    row = row_for(face + added, victim)
    if chance.explaining:
        _explain(row, face, added, (by, victim.name) if by else victim.name, chance)
    lowered = None
    if row.lowers:
        lowered = _ON_D10[chance.roll("characteristic", D10, lambda face: _ON_D10[face - 1], by=by) - 1]
        chance.note(row.name, "{which} drops by 1", shows=(), which=lowered.title())
    return _Rolling(victim, by, modifier + STEP, 0, (*results, CriticalResult(row, lowered)))


def _explain(row: Critical, face: int, added: int, shows: Shows, chance: Chance) -> None:
    if added:
        template = "{face} + {added} = {total}" if added > 0 else "{face} - {added} counts as {total}"
        total = max(1, face + added)
        chance.note("Critical roll", template, shows=shows, face=face, added=abs(added), total=total)
    template = "{name}: {does}" + (" (severity {severity})" if row.severity else "")
    chance.note("Critical", template, shows=(), name=row.name, does=row.does, severity=row.severity)
    if row.ruling:
        chance.ruling(row.name, "{ruling}", shows=(), ruling=row.ruling)


def _telling(rolling: _Rolling) -> _Rolling:
    """With all the results that cannot change the odds made alike, and in one order."""
    *earlier, last = rolling.results
    if not last.row.tells(rolling.victim) or last.lowered not in (None, Characteristic.BRAWN):
        last = _UNTOLD
    results = sorted([*earlier, last], key=lambda result: -1 if result.row.in_order else result.row.top)
    return rolling._replace(results=tuple(results))


def _effects(victim: Fighter, result: CriticalResult, moment: Moment) -> Iterator[Effect]:
    row = result.row
    yield AddValue(INJURY + row.name)
    for consequence in row.consequences:
        yield from consequence(victim, moment)
    if row.until_healed:
        yield InflictUnreported(Condition(row.until_healed))
    if result.lowered:
        yield InflictUnreported(Condition(row.lowers, detail=result.lowered.value), stacks=True)


def suffered(fighter: Fighter) -> dict[str, int]:
    """Its criticals that have a name, and how many of each."""
    return {key.removeprefix(INJURY): n for key, n in fighter.values.items() if key.startswith(INJURY)}


def healed(fighter: Fighter, name: str | None) -> Fighter:
    """Without one critical of that name, or with None one of those that it came with."""
    fighter = fighter.after(SetValue(CRITICALS, max(0, fighter.values[CRITICALS] - 1)))
    if name is None or name not in suffered(fighter):
        return fighter
    row = ALL_CRITICALS[name]
    fighter = fighter.after(AddValue(INJURY + name, -1))
    if row.lowers == "horrific_injury" and (sap := fighter.condition(row.lowers)):
        index = fighter.conditions.index(sap)
        return fighter._replace(conditions=fighter.conditions[:index] + fighter.conditions[index + 1 :])
    return fighter.after(*_undone(fighter, row))


def _undone(fighter: Fighter, row: Critical) -> Iterator[Effect]:
    left = suffered(fighter)
    if row.until_healed and row.name not in left:
        yield Cure(row.until_healed)
        yield from map(Cancel, condition_trait(row.until_healed).entry_kinds)
    if row.name == "Engine Damaged":
        yield SetValue(SPEED_LOST, left.get(row.name, 0))
    # Shields come back together, once the last hit on them is repaired.
    if row.in_order and not any(ALL_CRITICALS[name].in_order for name in left if name in ALL_CRITICALS):
        yield from (SetValue(key, 0) for key in (ARMOR_LOST, *(SHIELDS_LOST + zone for zone in Zone)))
