"""A row of a critical table, and the effects that both tables are made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from fracas.core.combatant import AgendaEntry, Condition, When
from fracas.core.effects import Effect, Schedule
from fracas.games.starwars.state import Fighter, Give, InflictUnreported, Moment, turn_end

DOOM = "doom"


Consequence = Callable[[Fighter, Moment], Iterable[Effect]]


@dataclass(frozen=True, eq=False)
class Critical:
    top: int
    """The highest roll that gives it."""
    severity: int
    name: str
    does: str
    consequences: tuple[Consequence, ...] = ()
    ruling: str = ""
    """What is left to the game master."""
    until_healed: str = ""
    """A condition that lasts until this critical is healed, from one fight to the next."""
    lowers: str = ""
    """A condition that lowers a random characteristic."""
    in_order: bool = False
    """Whether what it does depends on the criticals before it."""


def causes(*effects: Effect) -> Consequence:
    return lambda victim, moment: effects


def for_encounter(name: str) -> Consequence:
    return causes(InflictUnreported(Condition(name)))


def through_next_turn(name: str) -> Consequence:
    return lambda victim, moment: [InflictUnreported(Condition(name, turn_end(moment.next_turn)))]


def inflicts(name: str) -> Consequence:
    return lambda victim, moment: [Give(Condition(name), moment)]


def inflicts_for_a_turn(name: str) -> Consequence:
    return lambda victim, moment: [Give(Condition(name, turn_end(moment.next_turn)), moment)]


def dooms(text: str) -> Consequence:
    return lambda victim, moment: [Schedule(AgendaEntry(When(moment.now + 1), DOOM, text))]
