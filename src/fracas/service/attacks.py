"""One attack, rolled and explained."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fracas.core.actions import require_legal
from fracas.core.changes import Change
from fracas.core.errors import located
from fracas.core.explained_chance import EVERYONE, NOBODY, ExplainedChance
from fracas.core.fight import Fight
from fracas.core.homebrew import house_rules
from fracas.core.report import Report, resolve
from fracas.core.scenario import Scenario
from fracas.core.steps import Question, Step
from fracas.service import text
from fracas.service.arguments import Answers, given_answers, seed_or_new
from fracas.service.scenarios import ScenarioSource, load
from fracas.service.statuses import (
    CheckedTrait,
    check_command,
    not_applied,
    not_applied_json,
    not_applied_line,
)


@dataclass(frozen=True, repr=False)
class AttackResult:
    scenario: Scenario
    seed: int
    report: Report
    after: Fight

    @property
    def summary(self) -> str:
        return self.report.summary

    @property
    def hit(self) -> bool:
        return bool(self.report.hit)

    @property
    def combatants(self) -> Mapping[str, Change]:
        return self.report.combatants

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.report.steps

    @property
    def explanation(self) -> str:
        return self.report.explanation

    @property
    def dice(self) -> Mapping[str, str]:
        return self.report.dice

    @property
    def choices(self) -> tuple[Question, ...]:
        return self.report.choices

    @property
    def warnings(self) -> tuple[str, ...]:
        return *self.scenario.warnings, *self.report.warnings

    @property
    def not_applied(self) -> tuple[CheckedTrait, ...]:
        return not_applied(self.scenario.opening, self.scenario.attack)

    @property
    def house_rules(self) -> tuple[str, ...]:
        return house_rules(self.scenario.opening)

    def to_dict(self) -> dict[str, Any]:
        report = self.report.to_dict()
        del report["public_summary"]
        report.pop("concealed", None)
        facts = report.pop("facts")
        return {"game": self.scenario.game.id, **report, **facts} | {
            "hit": self.hit,
            "seed": self.seed,
            **not_applied_json(self.not_applied),
            "house_rules": list(self.house_rules),
            "warnings": list(self.warnings),
        }

    def __str__(self) -> str:
        choices = text.alternatives(self.scenario.game, self.choices)
        opening = text.lines(self.summary, not_applied_line(self.not_applied, check_command(self.scenario)))
        return text.paragraphs(opening, text.working(self.steps), *choices, text.lines(*self.house_rules))

    def __repr__(self) -> str:
        return f"<AttackResult: {text.printable(self.summary)}>"


def attack(
    scenario: ScenarioSource,
    *,
    seed: int | None = None,
    dice: Answers | None = None,
    choices: Answers | None = None,
    ask: bool = False,
) -> AttackResult:
    """Make the scenario's attack. What is not in `dice` is rolled, and what is not in `choices` is planned.

    With `ask`, such a question raises `Waiting` instead: call again with the same seed and one more answer.
    """
    scenario = load(scenario)
    seed = seed_or_new(seed)
    answers = given_answers(dice, choices)
    fight = scenario.at_single_attack()
    with located(scenario.place):
        require_legal(fight, scenario.attack)
        after, report = resolve(
            fight, scenario.attack, ExplainedChance(str(seed), answers, EVERYONE if ask else NOBODY)
        )
    return AttackResult(scenario, seed, report, after)
