"""One simulated fight again, with every step explained."""

from collections.abc import Callable, Hashable
from random import Random
from typing import NamedTuple, TypeVar

from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.melee import Melee
from fracas.core.actions import Action
from fracas.core.dice import Dice
from fracas.core.fight import Fight
from fracas.core.orders import Begin, Next
from fracas.core.report import Report, resolve
from fracas.core.steps import Step, StepKind
from fracas.core.table import Table

R = TypeVar("R")


class Moment(NamedTuple):
    time: int
    action: str
    report: Report


class _StreamTable(Table):
    """Explains as a table does, and draws as the simulator does."""

    def __init__(self, generator: Random) -> None:
        super().__init__("")
        self._generator = generator

    def roll(
        self, name: str, dice: Dice[R], matters: Callable[[R], Hashable] | None = None, *, by: str | None
    ) -> R:
        result = dice.draw(self._generator)
        values = {"dice": dice.label, "result": str(result)}
        text = f"{name} on {dice.label}: {result}"
        self.steps.append(Step(name, "Rolled", text, StepKind.ROLLED, values, (by,) if by else None))
        return result


class NarratedMelee(Melee):
    def __init__(self, arena: Arena, number: int) -> None:
        super().__init__(arena, number)
        self.moments: list[Moment] = []

    def begin(self, fight: Fight) -> Fight:
        return self.perform(fight, Begin())

    def advance(self, fight: Fight) -> Fight:
        return self.perform(fight, Next())

    def perform(self, fight: Fight, action: Action) -> Fight:
        fight, report = resolve(fight, action, _StreamTable(self.generator))
        if fight.time <= self.arena.limit:
            self.moments.append(Moment(fight.time, action.id, report))
        return fight
