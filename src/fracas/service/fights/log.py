"""What has happened in a fight, as it was told at the time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Self

from fracas.core.report import Report
from fracas.core.spec import Data
from fracas.service import text
from fracas.service.fights.viewer import Visibility

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]")


@dataclass(frozen=True)
class LogEntry:
    """One action, with all that followed from it."""

    number: int
    round: int
    """The round, or the tick of a game without rounds, when it was over."""
    action: str
    actor: str | None
    fields: Data
    """What was asked for. Only the game master sees it."""
    overruled: bool
    rerolled: bool
    report: Report

    @property
    def summary(self) -> str:
        return self.report.summary

    def as_seen(self, visibility: Visibility) -> Self:
        fields = self.fields if visibility.everything else {}
        concealed = self.report.concealed
        action, actor = visibility.action(self.action, self.actor, concealed.who if concealed else ())
        return replace(self, action=action, actor=actor, fields=fields, report=visibility.report(self.report))

    def to_dict(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "round": self.round,
            "action": self.action,
            "actor": self.actor,
            "fields": dict(self.fields),
            "overruled": self.overruled,
            "rerolled": self.rerolled,
            **self.report.to_dict(),
        }

    @classmethod
    def from_dict(cls, data: Data) -> Self:
        return cls(
            number=data["number"],
            round=data["round"],
            action=data["action"],
            actor=data["actor"],
            fields=data["fields"],
            overruled=data["overruled"],
            rerolled=data["rerolled"],
            report=Report.from_dict(data),
        )

    def __str__(self) -> str:
        return "\n".join(filter(None, (f"{self.number}. {self.summary}", text.working(self.report.steps))))


@dataclass(frozen=True, repr=False)
class FightLog:
    game: str
    title: str
    tick: str
    revision: int
    total: int
    """How many entries the whole log has. `entries` may hold only some of them."""
    entries: tuple[LogEntry, ...]
    """Oldest first."""
    name: str = ""
    """What the fight is called, if it is saved."""
    ending: str = ""
    """Who has won, once somebody has."""

    def to_dict(self) -> dict[str, Any]:
        entries = [entry.to_dict() for entry in self.entries]
        return {"game": self.game, "revision": self.revision, "total": self.total, "entries": entries}

    def to_markdown(self) -> str:
        blocks = [f"# A fight in {_escaped(self.title)}" + (f": {_escaped(self.name)}" if self.name else "")]
        for heading, entries in self._rounds():
            blocks.append(f"## {heading}")
            for entry in entries:
                steps = (f"- {_escaped(step.label)}: {_escaped(step.text)}" for step in entry.report.steps)
                blocks += [f"**{entry.number}.** {_escaped(entry.summary)}", "\n".join(steps)]
        return text.paragraphs(*blocks, "## Outcome", _escaped(self.ending or "The fight is not over."))

    def __str__(self) -> str:
        blocks = (block for heading, entries in self._rounds() for block in (heading, *map(str, entries)))
        return text.paragraphs(*blocks) or "Nothing has happened yet."

    def __repr__(self) -> str:
        return f"<FightLog: {len(self.entries)} of {self.total} entries>"

    def _rounds(self) -> Iterator[tuple[str, Iterator[LogEntry]]]:
        for number, entries in groupby(self.entries, key=lambda entry: entry.round):
            yield f"{text.heading(self.tick)} {number}", entries


def _escaped(words: str) -> str:
    """On one line, and with nothing that Markdown would take as its own."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
