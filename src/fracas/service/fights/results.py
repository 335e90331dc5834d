"""What comes back from changing a fight."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fracas.core.changes import Change
from fracas.core.game import Game
from fracas.core.report import Report
from fracas.core.steps import Question, Step
from fracas.service import text
from fracas.service.fights.log import LogEntry


@dataclass(frozen=True)
class WaitingAction:
    """An action that waits for an answer, as one viewer sees it."""

    action: str
    actor: str | None
    question: Question
    """Of a foe's question, only whose it is."""
    steps: tuple[Step, ...]
    """The working so far."""
    yours: bool
    """Whether this viewer may answer."""
    can_cancel: bool

    def to_dict(self) -> dict[str, Any]:
        return {
            "action": self.action,
            "actor": self.actor,
            "question": self.question.to_dict(),
            "steps": [step.to_dict() for step in self.steps],
            "yours": self.yours,
        }

    def __str__(self) -> str:
        return text.paragraphs(f"Waiting. {text.options(self.question)}", text.working(self.steps))


@dataclass(frozen=True, repr=False)
class ActionResult:
    """An action that is either done, and has an `entry`, or `waiting`."""

    game: Game
    revision: int
    entry: LogEntry | None = None
    waiting: WaitingAction | None = None
    ending: str = ""
    """Who has won, once somebody has."""

    @property
    def done(self) -> bool:
        return self.waiting is None

    @property
    def report(self) -> Report | None:
        return self.entry.report if self.entry else None

    @property
    def question(self) -> Question | None:
        return self.waiting.question if self.waiting else None

    @property
    def summary(self) -> str:
        if self.waiting:
            return f"Waiting. {self.waiting.question.prompt}"
        return f"{self.entry.summary if self.entry else ''} {self.ending}".strip()

    @property
    def hit(self) -> bool | None:
        return self.report.hit if self.report else None

    @property
    def combatants(self) -> Mapping[str, Change]:
        return self.report.combatants if self.report else {}

    @property
    def steps(self) -> tuple[Step, ...]:
        told = self.report or self.waiting
        return told.steps if told else ()

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.report.warnings if self.report else ()

    def to_dict(self) -> dict[str, Any]:
        entry = self.entry.to_dict() if self.entry else {}
        return {
            "game": self.game.id,
            **entry.pop("facts", {}),
            **entry,
            "revision": self.revision,
            "done": self.done,
            "summary": self.summary,
            "waiting": self.waiting.to_dict() if self.waiting else None,
        }

    def __str__(self) -> str:
        if self.report is None:
            return str(self.waiting)
        choices = text.alternatives(self.game, self.report.choices)
        return text.paragraphs(self.summary, text.working(self.steps), *choices)

    def __repr__(self) -> str:
        return f"<ActionResult: {text.printable(self.summary)}>"


@dataclass(frozen=True)
class Notice:
    """What an undo, a redo or a cancellation did."""

    revision: int
    summary: str

    def to_dict(self) -> dict[str, Any]:
        return {"revision": self.revision, "summary": self.summary}

    def __str__(self) -> str:
        return text.paragraphs(self.summary)
