"""The table of Critical Hits, for vehicles."""

from collections.abc import Iterator
from sys import maxsize

from fracas.core.combatant import AgendaEntry, Condition, When
from fracas.core.effects import AddValue, Cure, Effect, Schedule
from fracas.games.starwars.criticals.model import (
    Consequence,
    Critical,
    causes,
    dooms,
    inflicts,
    inflicts_for_a_turn,
    through_next_turn,
)
from fracas.games.starwars.state import (
    ARMOR_LOST,
    SHIELDS_LOST,
    SPEED_LOST,
    Fighter,
    InflictUnreported,
    Moment,
    Strain,
    shield_boosts,
    unboosted_shields,
)
from fracas.games.starwars.terms import Zone

AIRLESS = "airless"
BREAKS_UP = "It breaks up"


def _lowered(victim: Fighter, points: dict[Zone, int]) -> list[Effect]:
    """The loss of up to that much in each zone, a boost last. Empty if there is nothing to lose."""
    effects: list[Effect] = []
    for zone, most in points.items():
        if loss := min(most, unboosted_shields(victim, zone)):
            effects.append(AddValue(SHIELDS_LOST + zone, loss))
        if loss < most:
            effects += [Cure(each.name, each.detail) for each in shield_boosts(victim, zone)]
    return effects


def _losing_power(victim: Fighter, moment: Moment) -> list[Effect]:
    return _lowered(victim, {moment.zone: 1}) or [Strain(1)]


def _shields_failing(victim: Fighter, moment: Moment) -> list[Effect]:
    return _lowered(victim, dict.fromkeys(Zone, 1)) or [Strain(2)]


def _shields_down(victim: Fighter, moment: Moment) -> list[Effect]:
    return _lowered(victim, dict.fromkeys(Zone, 1) | {moment.zone: maxsize}) or [Strain(4)]


def _shield_overload(victim: Fighter, moment: Moment) -> list[Effect]:
    return [Strain(2), *(_lowered(victim, dict.fromkeys(Zone, maxsize)) or [AddValue(ARMOR_LOST)])]


def _component_hit(victim: Fighter, moment: Moment) -> Iterator[Effect]:
    yield InflictUnreported(Condition("component_hit", When(moment.now + 1)))


def loses_air(victim: Fighter, moment: Moment) -> Iterator[Schedule]:
    yield Schedule(AgendaEntry(When(moment.now + victim.sheet.silhouette), AIRLESS, "The air is gone"))


def _of_shields(top: int, severity: int, name: str, does: str, consequence: Consequence) -> Critical:
    return Critical(top, severity, name, does, (consequence,), in_order=True)


VEHICLE_HITS = (
    Critical(9, 1, "Mechanical Stress", "1 system strain", (causes(Strain(1)),)),
    Critical(
        18,
        1,
        "Jostled",
        "the crew are disoriented for a round",
        (inflicts_for_a_turn("disoriented"),),
        ruling="Each of the crew suffers 1 strain.",
    ),
    _of_shields(
        27,
        1,
        "Losing Power to Shields",
        "that zone loses 1 defense, or with none, 1 system strain",
        _losing_power,
    ),
    Critical(36, 1, "Knocked Off Course", "no maneuvers next turn", (through_next_turn("off_course"),)),
    Critical(
        45,
        1,
        "Tailspin",
        "two Setback on its attacks through its next turn",
        (through_next_turn("tailspin"),),
    ),
    Critical(
        54,
        1,
        "Component Hit",
        "a component is off through the next round",
        (_component_hit,),
        ruling="Pick the component, and forbid its use.",
    ),
    _of_shields(
        63,
        2,
        "Shields Failing",
        "every zone loses 1 defense, or with none, 2 system strain",
        _shields_failing,
    ),
    Critical(
        72,
        2,
        "Navicomputer Failure",
        "no hyperspace until repaired",
        until_healed="no_hyperspace",
        ruling="Forbid any jump to hyperspace.",
    ),
    Critical(
        81,
        2,
        "Power Fluctuations",
        "no voluntary system strain until repaired",
        until_healed="power_fluctuations",
    ),
    _of_shields(
        90,
        3,
        "Shields Down",
        "that zone drops to 0 and the others by 1, or with none, 4 system strain",
        _shields_down,
    ),
    Critical(99, 3, "Engine Damaged", "top speed drops by 1", (causes(AddValue(SPEED_LOST)),)),
    _of_shields(
        108,
        3,
        "Shield Overload",
        "2 system strain, and every zone drops to 0, or with none, armor by 1",
        _shield_overload,
    ),
    Critical(117, 3, "Engines Down", "top speed is 0 until repaired", until_healed="engines_down"),
    Critical(
        126,
        3,
        "Major System Failure",
        "a component is off until repaired",
        until_healed="system_failure",
        ruling="Pick the component, and forbid its use.",
    ),
    Critical(
        133,
        4,
        "Major Hull Breach",
        "it loses its air in as many rounds as its silhouette",
        (loses_air,),
        until_healed="hull_breach",
    ),
    Critical(
        138,
        4,
        "Destabilized",
        "both thresholds are halved until repaired",
        until_healed="destabilized",
    ),
    Critical(
        144,
        4,
        "Fire!",
        "2 system strain",
        (causes(Strain(2)),),
        ruling="Decide who of the crew is caught in the fire.",
    ),
    Critical(
        153,
        4,
        "Breaking Up",
        "destroyed when the next round ends",
        (dooms(BREAKS_UP),),
        until_healed="dying",
    ),
    Critical(
        maxsize,
        0,
        "Vaporized",
        "it is gone, with all aboard",
        (inflicts("destroyed"), inflicts("dead")),
    ),
)
