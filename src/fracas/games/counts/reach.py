"""Who can strike whom, and the two cases in which Reach changes who strikes first."""

from fracas.core.agenda import Due
from fracas.core.chance import Chance
from fracas.games.counts import clock
from fracas.games.counts.blow import Blow
from fracas.games.counts.distance import FLIGHT, band_between, band_name
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.weapons import Weapon


def in_reach(fight: CountsFight, who: str, weapon: Weapon, target: str) -> bool:
    return band_between(fight, who, target) <= weapon.farthest


def reach_refusal(fight: CountsFight, who: str, weapon: Weapon, stroke: clock.Stroke) -> str | None:
    """Why the attack could not reach when it resolves, going by what is declared now."""
    target = stroke.target
    if in_reach(fight, who, weapon, target):
        return None
    if (soonest := soonest_blow(fight, who, weapon, stroke)) is not None:
        if fight.time + stroke.timing.counts >= soonest:
            return None
        return f"{target} cannot be struck with the {weapon.name} before Count {soonest}. Wait, or go slower."
    apart = band_name(band_between(fight, who, target))
    return (
        f"{target} is at {apart}, and the {weapon.name} strikes only within {band_name(weapon.farthest)}. "
        f"Move closer, or declare after {target} has begun to close in."
    )


def soonest_blow(fight: CountsFight, who: str, weapon: Weapon, stroke: clock.Stroke) -> int | None:
    """The first Count on which the attack could fall on a target whose declared move brings it in reach."""
    arrives = _arrival(fight, who, weapon, stroke.target)
    if arrives is None:
        return None
    # Only a first strike can fall on the very Count that its target comes in.
    return (
        arrives if stroke.strike_first and _meets_charge(fight, who, weapon, stroke.target) else arrives + 1
    )


def may_be_charged(fight: CountsFight, who: str) -> bool:
    """Whether it has a Reach weapon, and a foe beyond that weapon's reach."""
    return any(
        not in_reach(fight, who, weapon, foe.name)
        for weapon in fight.combatants[who].sheet.weapons
        if weapon.has_reach
        for foe in fight.foes(who)
    )


def question_range(fight: CountsFight, who: str, stroke: clock.Stroke, chance: Chance) -> None:
    """The chapter gives no ranged weapon a range, which is worth saying only at the farthest distance."""
    ranged = fight.combatants[who].sheet.arms[stroke.weapon].ranged
    if ranged and band_between(fight, who, stroke.target) == FLIGHT:
        template = "whether the {weapon} carries to Flight is for the game master"
        chance.ruling("Distance", template, shows=(), weapon=stroke.weapon)


def stops_a_charge(fight: CountsFight, due: Due) -> bool:
    """Whether this is a Reach attack on one who is closing in, and is in reach by the end of this Count."""
    armed = armed_stroke(fight, due)
    if not armed or not armed[0].strike_first:
        return False
    target, weapon = armed[0].target, armed[1]
    return _meets_charge(fight, due.who, weapon, target) and (
        in_reach(fight, due.who, weapon, target) or _arrival(fight, due.who, weapon, target) == fight.time
    )


def is_crowded(fight: CountsFight, blow: Blow, targets_blow: Blow | None) -> bool:
    """Whether this is a Reach attack at Arm's Reach on one who strikes with a shorter melee weapon."""
    if targets_blow is None or targets_blow.weapon.ranged:
        return False
    band = band_between(fight, blow.attacker, blow.stroke.target)
    return _too_close(blow.weapon, band) and not _too_close(targets_blow.weapon, band)


def armed_stroke(fight: CountsFight, due: Due) -> tuple[clock.Stroke, Weapon] | None:
    """The entry's attack and weapon, unless it is no attack, or the weapon or target has been taken away."""
    stroke = clock.stroke_of(due.entry)
    if stroke is None or stroke.target not in fight.combatants:
        return None
    weapon = fight.combatants[due.who].sheet.arms.get(stroke.weapon)
    return (stroke, weapon) if weapon else None


def _too_close(weapon: Weapon, band: int) -> bool:
    return any(each.is_crowded(band) for each in weapon.properties)


def _meets_charge(fight: CountsFight, who: str, weapon: Weapon, target: str) -> bool:
    course = clock.course_of(clock.declared(fight.combatants[target]))
    band = band_between(fight, who, target)
    closing = course is not None and course.closes_on(who) and course.to < band
    return closing and any(each.meets_a_charge(band) for each in weapon.properties)


def _arrival(fight: CountsFight, who: str, weapon: Weapon, target: str) -> int | None:
    """The Count on which the target's declared move brings it within the weapon's reach."""
    entry = clock.declared(fight.combatants[target])
    course = clock.course_of(entry)
    if entry and course and course.closes_on(who) and course.to <= weapon.farthest:
        return entry.when.time
    return None
