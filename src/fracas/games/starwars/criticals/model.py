"""A row of a critical table, and the effects that both tables are made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from fracas.core.combatant import AgendaEntry, Condition, Source, When
from fracas.core.effects import Effect, Inflict, Schedule
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter, InflictUnreported, turn_end
from fracas.games.starwars.terms import Zone

DOOM = "doom"


class Moment(NamedTuple):
    """When and where a blow or a critical lands."""

    now: int
    next_turn: int
    """The round of the victim's next turn."""
    zone: Zone = Zone.FORE
    source: Source | None = None
    pool: tuple[int, ...] = ()
    """Of the attack that caused it."""


Consequence = Callable[[Fighter, Moment], Iterable[Effect]]


def always(sheet: Sheet) -> bool:
    return True


def never(sheet: Sheet) -> bool:
    return False


@dataclass(frozen=True, eq=False)
class Critical:
    top: int
    """The highest roll that gives it."""
    severity: int
    name: str
    does: str
    consequences: tuple[Consequence, ...] = ()
    tells: Callable[[Sheet], bool] = never
    """Whether it can change the odds of attacks on such a victim. Odds count all that cannot as one."""
    ruling: str = ""
    """What is left to the game master."""
    until_healed: str = ""
    """A condition that lasts until this critical is healed, from one fight to the next."""
    lowers: str = ""
    """A condition that lowers a random characteristic."""
    in_order: bool = False
    """Whether what it does depends on the criticals before it."""


def at_once(*effects: Effect) -> Consequence:
    return lambda victim, moment: effects


def for_encounter(name: str) -> Consequence:
    return at_once(InflictUnreported(Condition(name)))


def through_next_turn(name: str) -> Consequence:
    return lambda victim, moment: [InflictUnreported(Condition(name, turn_end(moment.next_turn)))]


def inflicts(name: str) -> Consequence:
    return at_once(Inflict(Condition(name)))


def inflicts_for_a_turn(name: str) -> Consequence:
    return lambda victim, moment: [Inflict(Condition(name, turn_end(moment.next_turn)))]


def dooms(text: str) -> Consequence:
    return lambda victim, moment: [Schedule(AgendaEntry(When(moment.now + 1), DOOM, text))]
