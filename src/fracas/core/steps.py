"""The explanation of an action, and the questions that it asks on the way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, Generic, Self, TypeVar

from fracas.core.combatant import Point
from fracas.core.display import Shape

T = TypeVar("T")


class StepKind(StrEnum):
    APPLIED = "applied"
    IGNORED = "ignored"
    RULING = "ruling"
    ROLLED = "rolled"
    ENTERED = "entered"


@dataclass(frozen=True)
class Step:
    """One line of the working."""

    rule: str
    """The stable id of the rule that spoke, or the name of a roll."""
    label: str
    text: str
    kind: StepKind = StepKind.APPLIED
    values: Mapping[str, Any] = field(default_factory=dict)
    shows: tuple[str, ...] | None = None
    """Whose numbers it gives away. Only their side sees it; with None, only the game master."""

    def to_dict(self) -> dict[str, Any]:
        shows = None if self.shows is None else list(self.shows)
        return asdict(self) | {"kind": str(self.kind), "shows": shows}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        shows = None if data["shows"] is None else tuple(data["shows"])
        return cls(data["rule"], data["label"], data["text"], StepKind(data["kind"]), data["values"], shows)


@dataclass(frozen=True)
class Option(Generic[T]):
    answer: str
    """What a person types to choose it."""
    label: str
    """What it would do. A player reads this, so it holds none of a foe's numbers."""
    value: T
    at: Point | None = None
    """The place on the map that it leads to."""


@dataclass(frozen=True)
class Decision(Generic[T]):
    prompt: str
    options: Sequence[Option[T]]
    """Best first."""
    read: Callable[[str], T] | None = None
    """Reads an answer that is not among the options, where the list cannot hold them all."""
    shape: Shape | None = None
    """The attack that it is about, for the map. Everyone may see it."""
    shared_with: tuple[str, ...] = ()
    """Other combatants whose players may answer it too."""


@dataclass(frozen=True)
class Question:
    """What an action needs next."""

    name: str
    kind: str
    """Either "roll" or "decision"."""
    by: str | None
    """The combatant whose question it is. With None it is the game master's."""
    prompt: str
    keys: tuple[str, ...] = ()
    """For a roll: the faces or symbols to tap."""
    options: Mapping[str, str] = field(default_factory=dict)
    """For a decision: each answer and what it would do, best first."""
    planned: str | None = None
    """For a decision: the answer that the plan gives."""
    shape: Shape | None = None
    """For a decision that waits: the attack to draw on the map meanwhile."""
    places: Mapping[str, Point] = field(default_factory=dict)
    """For a decision: the place on the map that an answer leads to, where it has one."""
    shared_with: tuple[str, ...] = ()
    """For a decision: other combatants whose players may answer it too."""

    def to_dict(self) -> dict[str, Any]:
        """The keys `shape`, `shared_with` and, in an option, `at` are there only where they apply."""
        places = {answer: {"at": list(at)} for answer, at in self.places.items()}
        options = [
            {"answer": answer, "label": label, **places.get(answer, {})}
            for answer, label in self.options.items()
        ]
        data = {"name": self.name, "kind": self.kind, "by": self.by, "prompt": self.prompt}
        rare: dict[str, Any] = {"shape": self.shape.to_dict()} if self.shape else {}
        rare |= {"shared_with": list(self.shared_with)} if self.shared_with else {}
        return {**data, "keys": list(self.keys), "options": options, "planned": self.planned, **rare}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        read = {
            "keys": tuple(data["keys"]),
            "shared_with": tuple(data.get("shared_with", ())),
            "options": {option["answer"]: option["label"] for option in data["options"]},
            "shape": Shape.from_dict(data["shape"]) if "shape" in data else None,
            "places": {option["answer"]: tuple(option["at"]) for option in data["options"] if "at" in option},
        }
        return cls(**{**data, **read})
