"""Plays one simulated fight again, with every step explained."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from fracas.analysis.simulation.harm_recorder import HarmRecorder
from fracas.analysis.simulation.setup import SimulationSetup
from fracas.analysis.simulation.simulated_fight import Ending, SimulatedFight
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


class _ReplayChance(ExplainedChance):
    """It explains every step, but draws its dice as the simulator does, so the fight comes out the same."""

    def __init__(self, recorder: HarmRecorder) -> None:
        super().__init__("")
        self._recorder = recorder

    def round_ends(self, fight: Fight) -> None:
        self._recorder.round_ends(fight)

    def roll(
        self, name: str, dice: Dice[R], matters: Callable[[R], Hashable] | None = None, *, by: str | None
    ) -> R:
        result = dice.draw(self._recorder.generator)
        values = {"dice": dice.label, "result": str(result)}
        text = f"{name} on {dice.label}: {result}"
        self.steps.append(Step(name, "Rolled", text, StepKind.ROLLED, values, (by,) if by else None))
        return result


class ExplainedFight(SimulatedFight):
    def __init__(self, setup: SimulationSetup, number: int) -> None:
        super().__init__(setup, number)
        self.moments: list[Moment] = []

    def play(self) -> Ending:
        ending = super().play()
        # The last step went past the end of the fight. It is shown only if it decided the fight.
        if ending.timed_out:
            self.moments = [each for each in self.moments if each.time <= ending.length]
        else:
            self.moments = [each._replace(time=min(each.time, ending.length)) for each in self.moments]
        return ending

    def flee(self, side: str) -> None:
        super().flee(side)
        summary = f"The side {side} flees, by the morale rule."
        report = Report(summary, summary, None, {}, {}, (), {}, (), ())
        self.moments.append(Moment(self.fight.time, "flee", report))

    def begin(self, fight: Fight) -> Fight:
        return self.perform(fight, Begin())

    def advance(self, fight: Fight) -> Fight:
        return self.perform(fight, Next())

    def perform(self, fight: Fight, action: Action) -> Fight:
        fight, report = resolve(fight, action, _ReplayChance(self.recorder))
        self.moments.append(Moment(fight.time, action.id, report))
        return fight
