"""These classes hold the explanation of an action, and the questions that it asks on the way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Self, TypeVar

from fracas.core.combatant import Point
from fracas.core.display import Shape

T = TypeVar("T")


class StepKind(StrEnum):
    APPLIED = "applied"
    IGNORED = "ignored"
    RULING = "ruling"
    ROLLED = "rolled"
    ENTERED = "entered"


class Sentence(NamedTuple):
    """A rule adds a `Sentence` to the summary."""

    text: str
    closing: bool = False
    """If this is true, it follows the sentences about harm and conditions."""


class Payment(NamedTuple):
    """A combatant chose to take this harm as the cost of a trait."""

    who: str
    trait: str
    harm: Mapping[str, int]


@dataclass(frozen=True)
class Step:
    """A `Step` is one line of an action's explanation."""

    rule: str
    """This is the stable id of the rule that it explains, or the name of a roll."""
    label: str
    text: str
    kind: StepKind = StepKind.APPLIED
    values: Mapping[str, Any] = field(default_factory=dict)
    shows: tuple[str, ...] | None = None
    """It reveals these combatants' numbers, so only their side sees it.

    With None, only the game master does.
    """

    def to_dict(self) -> dict[str, Any]:
        shows = None if self.shows is None else list(self.shows)
        return {
            "rule": self.rule,
            "label": self.label,
            "text": self.text,
            "kind": str(self.kind),
            "values": dict(self.values),
            "shows": shows,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        shows = None if data["shows"] is None else tuple(data["shows"])
        return cls(
            rule=data["rule"],
            label=data["label"],
            text=data["text"],
            kind=StepKind(data["kind"]),
            values=data["values"],
            shows=shows,
        )


@dataclass(frozen=True)
class DecisionOption(Generic[T]):
    answer: str
    """A person types this to choose the option."""
    label: str
    """This says what it would do. A player reads it, so it must hold none of a foe's numbers."""
    value: T
    at: Point | None = None
    """This is the place on the map that the option leads to."""


@dataclass(frozen=True)
class Decision(Generic[T]):
    prompt: str
    options: Sequence[DecisionOption[T]]
    """The best option comes first."""
    read: Callable[[str], T] | None = None
    """This reads an answer that is not among the options, if there are too many to list."""
    shape: Shape | None = None
    """The map shows this shape of the attack. Everyone may see it."""
    shared_with: tuple[str, ...] = ()
    """The players of these other combatants may answer it too."""


@dataclass(frozen=True)
class Question:
    """A `Question` is the roll or the decision that an action needs next."""

    name: str
    kind: str
    """This is either "roll" or "decision"."""
    by: str | None
    """This combatant has to answer. With None, the game master has to."""
    prompt: str
    keys: tuple[str, ...] = ()
    """A roll has these faces or symbols to tap."""
    options: Mapping[str, str] = field(default_factory=dict)
    """A decision has these answers, best first, each with what it would do."""
    planned: str | None = None
    """The plan gives this answer to a decision."""
    shape: Shape | None = None
    """The map shows this shape of the attack while a decision waits."""
    places: Mapping[str, Point] = field(default_factory=dict)
    """Some answers to a decision lead to these places on the map."""
    shared_with: tuple[str, ...] = ()
    """The players of these other combatants may answer a decision too."""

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
        return cls(
            name=data["name"],
            kind=data["kind"],
            by=data["by"],
            prompt=data["prompt"],
            planned=data["planned"],
            keys=tuple(data["keys"]),
            shared_with=tuple(data.get("shared_with", ())),
            options={option["answer"]: option["label"] for option in data["options"]},
            shape=Shape.from_dict(data["shape"]) if "shape" in data else None,
            places={option["answer"]: tuple(option["at"]) for option in data["options"] if "at" in option},
        )
