"""One fight of a simulation, with every step explained."""

from dataclasses import dataclass
from typing import Any

from fracas.analysis.simulation.replay import ExplainedFight, Moment
from fracas.analysis.simulation.simulated_fight import Ending
from fracas.analysis.simulation.tactics import Tactics
from fracas.core import limits
from fracas.core.errors import located
from fracas.service import text
from fracas.service.arguments import require_count
from fracas.service.scenarios import ScenarioSource, load
from fracas.service.statuses import not_applied_json
from fracas.service.studies.results import ScenarioResult
from fracas.service.studies.simulation import Morale, simulation_setup
from fracas.service.studies.simulation_text import outcome


@dataclass(frozen=True, repr=False)
class ReplayResult(ScenarioResult):
    fight: int
    seed: int
    moments: tuple[Moment, ...]
    """Each has its `time`, the id of its `action`, and a `report` with a summary and steps."""
    down: tuple[str, ...]
    _ending: Ending

    @property
    def winner(self) -> str | None:
        return self._ending.winner

    @property
    def length(self) -> int:
        return self._ending.length

    @property
    def summary(self) -> str:
        return f"In fight {self.fight} of seed {self.seed}, {outcome(self._ending, self.scenario.game.tick)}."

    def to_dict(self) -> dict[str, Any]:
        moments = [
            {"time": time, "action": action, "summary": report.summary}
            | {"steps": [step.to_dict() for step in report.steps]}
            for time, action, report in self.moments
        ]
        return {
            "game": self.scenario.game.id,
            "summary": self.summary,
            "fight": self.fight,
            "seed": self.seed,
            "winner": self.winner,
            "length": self.length,
            "down": list(self.down),
            "moments": moments,
            **not_applied_json(self.not_applied),
            "house_rules": list(self.house_rules),
            "warnings": list(self.warnings),
        }

    def __str__(self) -> str:
        told = (f"{report.summary}\n{text.working(report.steps)}".rstrip() for *_, report in self.moments)
        return text.paragraphs(self._opening(), *told, "\n".join(self.house_rules))


def replay(
    scenario: ScenarioSource,
    fight: int = 1,
    seed: int = 1,
    *,
    tactics: Tactics = "focus",
    limit: int | None = None,
    morale: Morale = None,
) -> ReplayResult:
    """Play again, with every step explained, the fight of that number from `simulate`. The first is 1."""
    setup = simulation_setup(load(scenario), seed, tactics, limit, morale=morale)
    fight = require_count("fight", fight, limits.SAMPLES)
    simulated = ExplainedFight(setup, fight)
    with located(setup.scenario.place):
        ending = simulated.play()
    return ReplayResult(
        setup.scenario, fight, setup.seed, tuple(simulated.moments), tuple(simulated.down), ending
    )
