"""An effect is one change that a rule makes to a combatant. `Combatant.after` applies it."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Protocol

from fracas.core.combatant import AgendaEntry, Combatant, Condition, Point, S

_WHEN_THEN_KIND = attrgetter("when", "kind")


class Effect(Protocol):
    def apply(self, combatant: Combatant[S]) -> Combatant[S]: ...


@dataclass(frozen=True, slots=True)
class Harm:
    track: str
    amount: int

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        return combatant.with_tallies(combatant.harm.add(self.track, self.amount), combatant.values)


@dataclass(frozen=True, slots=True)
class Heal:
    """Takes harm away, down to `floor`. A floor below zero allows a gain beyond full health."""

    track: str
    amount: int
    floor: int = 0

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        room = max(0, combatant.harm[self.track] - self.floor)
        return Harm(self.track, -min(self.amount, room)).apply(combatant)


@dataclass(frozen=True, slots=True)
class Inflict:
    """Of two conditions with one name and detail, the longer stays, unless they stack."""

    condition: Condition
    stacks: bool = False

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        conditions = joined(combatant.conditions, self.condition, self.stacks)
        return combatant.with_conditions(conditions, combatant.marks | {self.condition.name})


def joined(conditions: tuple[Condition, ...], new: Condition, stacks: bool) -> tuple[Condition, ...]:
    if not conditions:
        return (new,)
    others = []
    for old in conditions:
        if stacks or old.name != new.name or old.detail != new.detail:
            others.append(old)
        else:
            new = max(new, old, key=_rank)
    return tuple(sorted([*others, new], key=_rank))


def _rank(condition: Condition) -> tuple[object, ...]:
    """Sort any set of conditions in the same way, so that equal sets make equal states."""
    return condition.name, condition.detail, condition.ends is None, condition.ends, condition.value


@dataclass(frozen=True, slots=True)
class Mark:
    """Results report a mark as a condition, but it does not last. Being caught in a blast is one."""

    name: str

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        return combatant.marked(frozenset([self.name]))


@dataclass(frozen=True, slots=True)
class Cure:
    """Ends every condition of that name, or only those with that detail."""

    name: str
    detail: str | None = None

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        if not combatant.has(self.name):
            return combatant
        kept = (c for c in combatant.conditions if c.name != self.name or self.detail not in (None, c.detail))
        return combatant.with_conditions(tuple(kept), combatant.marks)


@dataclass(frozen=True, slots=True)
class SetValue:
    key: str
    value: int

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        if combatant.values.get(self.key, 0) == self.value:
            return combatant
        return combatant.with_tallies(combatant.harm, combatant.values.set(self.key, self.value))


@dataclass(frozen=True, slots=True)
class AddValue:
    key: str
    amount: int = 1

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        return combatant.with_tallies(combatant.harm, combatant.values.add(self.key, self.amount))


@dataclass(frozen=True, slots=True)
class Schedule:
    entry: AgendaEntry

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        due = (*combatant.due, self.entry)
        return combatant.with_due(tuple(sorted(due, key=_WHEN_THEN_KIND)) if combatant.due else due)


@dataclass(frozen=True, slots=True)
class Cancel:
    """Takes every entry of that kind off the combatant's agenda."""

    kind: str

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        if not combatant.coming(self.kind):
            return combatant
        return combatant.with_due(tuple(entry for entry in combatant.due if entry.kind != self.kind))


@dataclass(frozen=True, slots=True)
class MoveTo:
    at: Point

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        return combatant.placed(self.at)
