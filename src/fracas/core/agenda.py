"""The agenda lists all that is due, by time and phase. Entries that tie resolve as one batch."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Combatant, Condition, Phase, S, When
from fracas.core.crowd import Crowd
from fracas.core.data_traits.options import USED
from fracas.core.fight import Fight
from fracas.core.wording import as_words

EXPIRY = "expiry"
_CONDITIONS = attrgetter("conditions")


class Due(NamedTuple):
    who: str
    entry: AgendaEntry


def agenda(fight: Fight) -> list[Due]:
    """Return everything that is due, with the ends of conditions, soonest first."""
    coming = [Due(each.name, entry) for each in fight.combatants.values() for entry in _entries(each)]
    return sorted(coming, key=lambda due: due.entry.when)


def soonest(fight: Fight, only: str | None = None) -> When | None:
    found = None
    for combatant in (fight.combatants[only],) if only else fight.combatants.values():
        if combatant.due and (found is None or combatant.due[0].when < found):
            found = combatant.due[0].when
        for condition in combatant.conditions:
            if condition.ends and (found is None or condition.ends < found):
                found = condition.ends
    return found


def run_until(fight: Fight[S], until: When, chance: Chance, only: str | None = None) -> Fight[S]:
    """Resolve all that is due by `until`, or `only` one combatant's share, and leave the clock there."""
    while (when := soonest(fight, only)) is not None and when <= until:
        if when.time > fight.time:
            fight = fight.at_time(when.time)
        owners = (fight.combatants[only],) if only else fight.combatants.values()
        batch = [Due(each.name, entry) for each in owners for entry in each.due if entry.when == when]
        # A condition ends after the entries that tie with its end, so that its last effect still happens.
        fight = _resolve(fight, batch, chance) if batch else _expire(fight, owners, when, chance)
    return fight if until.time <= fight.time else fight.at_time(until.time)


def with_clock_at(fight: Fight[S], time: int) -> Fight[S]:
    """Set the clock, and move all that is due by as much. States that differ only in time become equal."""

    def moved(when: When) -> When:
        return When(when.time + time - fight.time, when.phase)

    def owner_with_moved_times(owner: Combatant[S]) -> Combatant[S]:
        conditions = (
            each._replace(ends=moved(each.ends)) if each.ends else each for each in owner.conditions
        )
        due = (each._replace(when=moved(each.when)) for each in owner.due)
        return owner.with_conditions(tuple(conditions), owner.marks).with_due(tuple(due))

    owners = (each for each in fight.combatants.values() if each.conditions or each.due)
    return fight.put(*map(owner_with_moved_times, owners)).at_time(time)


def expire_at_slot(fight: Fight[S], chance: Chance) -> Fight[S]:
    """End the conditions whose place in this round's order has come up."""
    combatants = fight.combatants
    if type(combatants) is Crowd:
        owners: Iterable[Combatant[S]] = [combatants[who] for who in fight.names_where(_ends_at_a_slot)]
    else:
        owners = filter(_CONDITIONS, combatants.values())
    for owner in owners:
        for condition in owner.conditions:
            ends = condition.ends
            if ends and ends.time == fight.time and fight.slot_has_come(ends.phase):
                fight = _expire(fight, [fight.combatants[owner.name]], ends, chance)
    return fight


def _ends_at_a_slot(owner: Combatant) -> bool:
    return any(each.ends and each.ends.phase >= Phase.SLOT for each in owner.conditions)


def _resolve(fight: Fight[S], batch: list[Due], chance: Chance) -> Fight[S]:
    for who, _ in batch:
        owner = fight.combatants[who]
        fight = fight.put(owner.with_due(owner.due[1:]))
    return fight.game.resolve_due(fight, batch, chance)


def _expire(fight: Fight[S], owners: Iterable[Combatant[S]], when: When, chance: Chance) -> Fight[S]:
    for owner in filter(_CONDITIONS, owners):
        lasting = tuple([each for each in owner.conditions if each.ends != when])
        if len(lasting) < len(owner.conditions):
            who, kept = owner.name, owner.with_conditions(lasting, owner.marks)
            ended = (each.name for each in owner.conditions if each.ends == when)
            for name in dict.fromkeys(ended) if chance.explaining else ():
                # A count of uses is no condition to the players, so its end is not told.
                if name != USED and not kept.has(name):
                    shows = () if fight.game.without_secrets(fight, owner, ()).has(name) else who
                    chance.note("Ends", "{who}: {condition} ends", shows, who=who, condition=as_words(name))
            fight = fight.put(kept)
    return fight


def expiry(condition: Condition) -> AgendaEntry | None:
    """Return the end of a condition as an entry, for the agenda to show."""
    return condition.ends and AgendaEntry(condition.ends, EXPIRY, f"{as_words(condition.name)} ends")


def _entries(combatant: Combatant) -> Iterator[AgendaEntry]:
    yield from combatant.due
    yield from filter(None, map(expiry, combatant.conditions))
