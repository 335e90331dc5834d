"""Runs an action with its explanation, and records what happened as plain data."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from fracas.core.actions import Action, Attack, perform
from fracas.core.changes import Change, changes_between
from fracas.core.errors import located
from fracas.core.explained_chance import ExplainedChance
from fracas.core.fight import Fight
from fracas.core.names import match, name_key, nearest, unknown
from fracas.core.narration import outsiders_summary, summarize
from fracas.core.roll_action import ROLL
from fracas.core.steps import Question, Step


@dataclass(frozen=True)
class Concealment:
    """It names those whose part in an action is hidden, and holds what the other sides are told."""

    who: tuple[str, ...]
    summary: str


@dataclass(frozen=True)
class Report:
    summary: str
    public_summary: str
    """This is the summary without amounts, which would give a foe's numbers away."""
    hit: bool | None
    facts: Mapping[str, Any]
    combatants: Mapping[str, Change]
    steps: tuple[Step, ...]
    dice: Mapping[str, str]
    """This holds what each roll showed. Entering these results gives the same action."""
    choices: tuple[Question, ...]
    """These are the decisions that were made on the way, with their options."""
    warnings: tuple[str, ...]
    concealed: Concealment | None = None

    @property
    def explanation(self) -> str:
        return "\n".join(f"{step.label}: {step.text}" for step in self.steps)

    def to_dict(self) -> dict[str, Any]:
        concealed = self.concealed and {"who": list(self.concealed.who), "summary": self.concealed.summary}
        return {
            "summary": self.summary,
            "public_summary": self.public_summary,
            "hit": self.hit,
            "facts": {
                key: list(fact) if isinstance(fact, tuple) else fact for key, fact in self.facts.items()
            },
            "combatants": {name: change.to_dict() for name, change in self.combatants.items()},
            "steps": [step.to_dict() for step in self.steps],
            "dice": dict(self.dice),
            "choices": [choice.to_dict() for choice in self.choices],
            "warnings": list(self.warnings),
        } | ({"concealed": concealed} if concealed else {})

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        concealed = data.get("concealed")
        return cls(
            summary=data["summary"],
            public_summary=data["public_summary"],
            hit=data["hit"],
            facts={
                key: tuple(fact) if isinstance(fact, list) else fact for key, fact in data["facts"].items()
            },
            combatants={name: Change.from_dict(change) for name, change in data["combatants"].items()},
            steps=tuple(map(Step.from_dict, data["steps"])),
            dice=data["dice"],
            choices=tuple(map(Question.from_dict, data["choices"])),
            warnings=tuple(data["warnings"]),
            concealed=Concealment(who=tuple(concealed["who"]), summary=concealed["summary"])
            if concealed
            else None,
        )


def resolve(fight: Fight, action: Action, chance: ExplainedChance) -> tuple[Fight, Report]:
    """Return the fight after an action, and its report. Raise `Waiting` if a person must answer first."""
    _check_names(fight, chance)
    played = perform(fight.unmarked(), action, chance)
    changes = changes_between(fight, played.fight)
    attack = action if isinstance(action, Attack) and not chance.said else None
    summary, public_summary = summarize(played, changes, chance.said, attack, chance.payments)
    unused = tuple(f'"{name}" was given, but never came up.' for name in chance.unused)
    steps, choices = tuple(chance.steps), tuple(chance.decisions)
    report = Report(
        summary, public_summary, played.hit, dict(played.facts), changes, steps, chance.dice, choices, unused
    )
    if concealed := chance.concealed:
        told = outsiders_summary(played, changes, chance.said_openly, attack, concealed)
        report = replace(report, concealed=Concealment(concealed, told))
    return played.fight.unmarked(), report


def _check_names(fight: Fight, chance: ExplainedChance) -> None:
    """A misspelt roll would otherwise be rolled by the seed, and its entered result lost."""
    for name in chance.answered:
        with located(f'"{name}"'):
            short, _, subject = name.partition(":")
            match("roll or choice", short, (*fight.game.questions, "turn", ROLL))
            if who := re.sub(r"(^|:)\s*\d+$", "", subject):
                _check_subject(who, fight)


def _check_subject(subject: str, fight: Fight) -> None:
    """A subject need not be a combatant, so only a near miss of one's name is a mistake."""
    known = list(fight.combatants)
    if not any(name_key(name) in name_key(subject) for name in known) and nearest(subject, known):
        raise unknown("combatant", subject, known)
