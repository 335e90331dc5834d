"""One simulated fight again, with every step explained."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.melee import Ending, Ledger, Melee
from fracas.core.actions import Action
from fracas.core.dice import Dice
from fracas.core.explained_chance import ExplainedChance
from fracas.core.fight import Fight
from fracas.core.fight_actions import Begin, Next
from fracas.core.report import Report, resolve
from fracas.core.steps import Step, StepKind

R = TypeVar("R")


class Moment(NamedTuple):
    time: int
    action: str
    report: Report


class _StreamTable(ExplainedChance):
    """Explains as a table does, and draws as the simulator does."""

    def __init__(self, ledger: Ledger) -> None:
        super().__init__("")
        self._ledger = ledger

    def round_ends(self, fight: Fight) -> None:
        self._ledger.round_ends(fight)

    def roll(
        self, name: str, dice: Dice[R], matters: Callable[[R], Hashable] | None = None, *, by: str | None
    ) -> R:
        result = dice.draw(self._ledger.generator)
        values = {"dice": dice.label, "result": str(result)}
        text = f"{name} on {dice.label}: {result}"
        self.steps.append(Step(name, "Rolled", text, StepKind.ROLLED, values, (by,) if by else None))
        return result


class NarratedMelee(Melee):
    def __init__(self, arena: Arena, number: int) -> None:
        super().__init__(arena, number)
        self.moments: list[Moment] = []

    def play(self) -> Ending:
        ending = super().play()
        # The last step ran on past the end. It is told only if the fight was decided in it.
        if self.moments[-1].time > ending.length:
            last = self.moments.pop()
            if not ending.timed_out:
                self.moments.append(last._replace(time=ending.length))
        return ending

    def begin(self, fight: Fight) -> Fight:
        return self.perform(fight, Begin())

    def advance(self, fight: Fight) -> Fight:
        return self.perform(fight, Next())

    def perform(self, fight: Fight, action: Action) -> Fight:
        fight, report = resolve(fight, action, _StreamTable(self.ledger))
        self.moments.append(Moment(fight.time, action.id, report))
        return fight
