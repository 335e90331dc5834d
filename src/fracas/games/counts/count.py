"""One Count: first strikes against a charge, and then all the rest together."""

from collections.abc import Sequence

from fracas.core.agenda import Due
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry
from fracas.core.effects import Schedule
from fracas.core.outcome import resolve_victims
from fracas.core.wording import possessive
from fracas.games.counts import clock
from fracas.games.counts.attack import strike_aloud, unleash
from fracas.games.counts.blow import Blow, blow_of
from fracas.games.counts.mettle import call_for_mettle, is_out
from fracas.games.counts.movement import finish_moves
from fracas.games.counts.reach import armed_stroke, in_reach, is_crowded, stops_a_charge
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import Fighter
from fracas.games.counts.shots import held_shot, holding, without_shot
from fracas.games.counts.timing import Timing


def resolve_count(fight: CountsFight, batch: Sequence[Due], chance: Chance) -> CountsFight:
    # Each entry goes back until its wave comes, so that a first strike can spoil or delay it.
    for who, entry in batch:
        if not is_out(fight.combatants[who]):
            fight = fight.apply(who, Schedule(entry))

    first = [due for due in _still_due(fight, batch) if stops_a_charge(fight, due)]
    for who, _ in first:
        chance.note("Reach", "{who} strikes first, at one who is closing in", shows=(), who=who)
    fight = _together(fight, first, chance)
    return _together(fight, _still_due(fight, batch), chance)


def _still_due(fight: CountsFight, batch: Sequence[Due]) -> list[Due]:
    return [due for due in batch if due.entry in fight.combatants[due.who].due]


def _together(before: CountsFight, wave: list[Due], chance: Chance) -> CountsFight:
    """Work each entry out from the state before, and test Mettle only when all are applied."""
    if not wave:
        return before
    fight, blows = _blows(before, wave, chance)
    fight, untested = _deliver_all(fight, blows, dict(wave), chance)
    for who, entry in wave:
        if entry.kind in FINISHES:
            fight = FINISHES[entry.kind](fight, who, entry, chance)
    fight = finish_moves(fight, wave, chance)
    for who in untested:
        fight = fight.put(call_for_mettle(fight.combatants[who], chance))
    return fight


def _blows(before: CountsFight, wave: list[Due], chance: Chance) -> tuple[CountsFight, dict[str, Blow]]:
    """The fight with the wave off the clock, and the blows that can fall, by attacker."""
    fight = before.put(*(clock.undeclared(before.combatants[who]) for who, _ in wave))
    blows = {}
    for due in wave:
        if stroke := clock.stroke_of(due.entry):
            attacker = without_shot(fight.combatants[due.who])
            if hindrance := _hindrance(before, due, stroke):
                chance.say("{whose} attack finds {what}.", whose=possessive(due.who), what=hindrance)
                if shot := held_shot(before.combatants[due.who], fight.time):
                    chance.say("{who} holds the shot.", who=due.who)
                    attacker = holding(attacker, shot)
            else:
                blows[due.who] = blow_of(before, due.who, stroke)._replace(meets=fight.time - 1)
            fight = fight.put(attacker)
    return fight, blows


def _deliver_all(
    fight: CountsFight, blows: dict[str, Blow], entries: dict[str, AgendaEntry], chance: Chance
) -> tuple[CountsFight, list[str]]:
    """The fight after the blows, and those who have yet to test their Mettle.

    A crowded Reach weapon strikes last. Only its target's blow is ahead of it, so only that one can stop it.
    """
    crowded = {
        who: blow for who, blow in blows.items() if is_crowded(fight, blow, blows.get(blow.stroke.target))
    }
    untested: dict[str, None] = {}
    hurt_first: list[str] = []
    delayed: list[str] = []
    for who, blow in sorted(blows.items(), key=lambda each: each[0] in crowded):
        if who in hurt_first:
            del untested[who]
            fight = fight.put(call_for_mettle(fight.combatants[who], chance))
            if is_out(fight.combatants[who]):
                chance.note("Reach", "{who} is out before the blow can fall", shows=(), who=who)
                continue
        if who in delayed:
            fight = fight.put(_postponed(fight.combatants[who], entries[who]))
            continue
        target, victim = blow.stroke.target, fight.combatants[blow.stroke.target]
        inside = target in crowded and crowded[target].stroke.target == who
        if inside:
            chance.note("Reach", "{who} strikes first, from inside a Reach weapon", shows=(), who=who)
        fight = _deliver(fight, blow, chance)
        if fight.combatants[target].harm != victim.harm:
            untested[target] = None
            if inside:
                hurt_first.append(target)
        if inside and fight.combatants[target].due != victim.due:
            delayed.append(target)
    return fight, list(untested)


def _postponed(fighter: Fighter, entry: AgendaEntry) -> Fighter:
    """With its attack back on the clock, for when it has recovered from defending."""
    return clock.undeclared(fighter).after(Schedule(entry._replace(when=fighter.due[0].when)))


def _hindrance(fight: CountsFight, due: Due, stroke: clock.Stroke) -> str | None:
    armed = armed_stroke(fight, due)
    if armed is None:
        return "its target or its weapon gone"
    if is_out(fight.combatants[stroke.target]):
        return f"{stroke.target} already down"
    if not in_reach(fight, due.who, armed[1], stroke.target) and not stops_a_charge(fight, due):
        return f"{stroke.target} out of reach"
    return None


def _deliver(fight: CountsFight, blow: Blow, chance: Chance) -> CountsFight:
    who, target, weapon = blow.attacker, blow.stroke.target, blow.weapon.name
    chance.note(
        "Attack", "{who} at {target}, with the {weapon}", shows=(), who=who, target=target, weapon=weapon
    )
    return resolve_victims(unleash(fight, blow, strike_aloud), chance).fight


def _finish_readying(fight: CountsFight, who: str, entry: AgendaEntry, chance: Chance) -> CountsFight:
    chance.say("{who} has a shot ready.", who=who)
    return fight.put(holding(fight.combatants[who], Timing(*entry.data)))


def _finish_aiming(fight: CountsFight, who: str, entry: AgendaEntry, chance: Chance) -> CountsFight:
    shot = held_shot(fight.combatants[who], fight.time)
    if shot is None:
        return fight
    chance.say("{who} has taken aim.", who=who)
    return fight.put(holding(fight.combatants[who], shot._replace(aim=shot.aim + entry.data[0])))


def _finish_action(fight: CountsFight, who: str, entry: AgendaEntry, chance: Chance) -> CountsFight:
    chance.say("{who} finishes: {what}.", who=who, what=entry.data[0].rstrip("."))
    chance.ruling("Action", "what comes of it is for the game master: {what}", shows=(), what=entry.data[0])
    return fight


def _finish_pause(fight: CountsFight, who: str, entry: AgendaEntry, chance: Chance) -> CountsFight:
    chance.say("{who} may act again.", who=who)
    return fight


FINISHES = {
    clock.READY: _finish_readying,
    clock.AIM: _finish_aiming,
    clock.ACTION: _finish_action,
    clock.WAIT: _finish_pause,
    clock.RECOVER: _finish_pause,
}
"""The entries that touch nobody but their owner."""
