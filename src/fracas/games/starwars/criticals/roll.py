"""Rolling criticals, suffering them and healing them."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.chance import Chance, Shows
from fracas.core.combatant import Condition
from fracas.core.dice import Die
from fracas.core.effects import AddValue, Cancel, Cure, Effect, SetValue
from fracas.games.starwars.criticals.injuries import INJURIES
from fracas.games.starwars.criticals.model import Critical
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
    Moment,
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
    """Steps of 10 that are added to the first roll only, as for further purchases."""
    moment: Moment


class CriticalResult(NamedTuple):
    row: Critical
    lowered: Characteristic | None = None


class CriticalRun(NamedTuple):
    """A run of critical rolls. It holds only the victim's sheet, since no roll depends on its wounds."""

    victim: Sheet
    by: str | None
    modifier: int
    first_only: int
    results: tuple[CriticalResult, ...] = ()


def row_for(total: int, victim: Sheet) -> Critical:
    return (VEHICLE_HITS if victim.vehicle else INJURIES)[bisect_left(_TOPS[victim.vehicle], total)]


def earlier_criticals_bonus(victim: Fighter) -> int:
    """What the criticals that it already has add to its next roll."""
    return STEP * victim.values[CRITICALS]


def take_criticals(victim: Fighter, rolls_due: CriticalRolls, chance: Chance) -> Fighter:
    """Roll and suffer them. Each roll counts those before it."""
    by = rolls_due.moment.source.who if rolls_due.moment.source else None
    run = CriticalRun(
        victim.sheet, by, rolls_due.bonus + earlier_criticals_bonus(victim), STEP * rolls_due.extra_criticals
    )
    results = chance.stage(roll_criticals, run, rolls_due.rolls)
    victim = victim.with_tallies(victim.harm, victim.values.add(CRITICALS, rolls_due.rolls)).marked(_MARK)
    for result in results:
        victim = victim.after(*critical_effects(victim, result, rolls_due.moment))
    return victim


def take_chosen_critical(victim: Fighter, name: str, moment: Moment, chance: Chance) -> Fighter:
    row = ALL_CRITICALS[name]
    _explain(row, 0, 0, (), chance)
    victim = victim.after(AddValue(CRITICALS)).marked(_MARK)
    return victim.after(*critical_effects(victim, CriticalResult(row), moment))


def roll_criticals(run: CriticalRun, count: int, chance: Chance) -> tuple[CriticalResult, ...]:
    return chance.stages(run, *[roll_critical] * count).results


def roll_critical(run: CriticalRun, chance: Chance) -> CriticalRun:
    victim, by, modifier, first_only, results = run
    added = modifier + first_only
    face = chance.roll("critical", D100, lambda face: row_for(face + added, victim), by=by)
    row = row_for(face + added, victim)
    if chance.explaining:
        _explain(row, face, added, (by, victim.name) if by else victim.name, chance)
    lowered = None
    if row.lowers:
        lowered = _ON_D10[chance.roll("characteristic", D10, lambda face: _ON_D10[face - 1], by=by) - 1]
        chance.note(row.name, "{which} drops by 1", shows=(), which=lowered.title())
    return CriticalRun(victim, by, modifier + STEP, 0, (*results, CriticalResult(row, lowered)))


def _explain(row: Critical, face: int, added: int, shows: Shows, chance: Chance) -> None:
    if added:
        template = "{face} + {added} = {total}" if added > 0 else "{face} - {added} counts as {total}"
        total = max(1, face + added)
        chance.note("Critical roll", template, shows=shows, face=face, added=abs(added), total=total)
    template = "{name}: {does}" + (" (severity {severity})" if row.severity else "")
    chance.note("Critical", template, shows=(), name=row.name, does=row.does, severity=row.severity)
    if row.ruling:
        chance.ruling(row.name, "{ruling}", shows=(), ruling=row.ruling)


def critical_effects(victim: Fighter, result: CriticalResult, moment: Moment) -> Iterator[Effect]:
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
        yield from map(Cancel, fighter.sheet.known_conditions[row.until_healed].entry_kinds)
    if row.name == "Engine Damaged":
        yield SetValue(SPEED_LOST, left.get(row.name, 0))
    # Shields come back together, once the last hit on them is repaired.
    if row.in_order and not any(ALL_CRITICALS[name].in_order for name in left if name in ALL_CRITICALS):
        yield from (SetValue(key, 0) for key in (ARMOR_LOST, *(SHIELDS_LOST + zone for zone in Zone)))
