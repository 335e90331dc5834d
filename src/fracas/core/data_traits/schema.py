"""A data trait as it is written. The reader, the JSON Schema and the pages' editor all use this model."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from fracas.core import limits
from fracas.core.data_traits.vocabulary import (
    ATTACK,
    REACTION,
    FlagTest,
    NumberTest,
    Test,
    Vocabulary,
    WordTest,
)
from fracas.core.errors import InvalidInput
from fracas.core.names import truncate
from fracas.core.spec import Length, LenientEnum, Name, Rank, Spec


def _whole_or_text(value: object) -> object:
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise InvalidInput(
            f'"{truncate(value)}" is not an amount. Write a whole number, or text such as "rank".'
        )
    return value


WrittenAmount = Annotated[int | str, BeforeValidator(_whole_or_text)]
_Text = Annotated[str, Field(max_length=limits.LINE_LENGTH.most)]


class Recipient(LenientEnum):
    TARGET = "target"
    OWNER = "owner"
    ALLIES = "allies"


class Period(LenientEnum):
    ROUND = "round"
    ENCOUNTER = "encounter"


class WrittenStatus(LenientEnum):
    INCLUDED = "included"
    NO_EFFECT = "no_effect"
    REMINDER = "reminder"


class Bounds(Spec):
    least: Length | None = None
    most: Length | None = None


class Inflicts(Spec):
    condition: Name
    """One of the game's, or a homebrew one."""
    lasts: WrittenAmount | None = None
    """For how many of its holder's turns, or ticks in a game with no turns. Left out, until it is ended."""
    value: WrittenAmount = 0
    """Its strength, which the condition's own amounts read as `rank`."""
    on: Recipient | None = None
    """Who gets it. By default a hit's target does, or the owner of a trait that is used by itself."""


class Row(Spec):
    """A trait that is defined by data. `row_model` adds the fields that hold one game's words."""

    name: Name
    """What a sheet or a stat line calls it. The name of a built-in trait replaces that trait."""
    summary: _Text = ""
    """What it does, in a sentence. Left out, one is made from the rest."""
    spellings: tuple[Name, ...] = ()
    """Other names for it."""
    ranks: Annotated[Rank, Field(ge=1)] | None = None
    """Its highest rank. Left out, it has ranks if an amount uses `rank`."""
    inflicts: Inflicts | None = None
    """A condition that follows a hit, or the trait's use. One that a condition names comes with it."""
    per: Period | None = None
    """It can be used only so often in this time."""
    times: WrittenAmount = 1
    """How often it can be used in that time."""
    any_rank: bool = False
    """Whether its owner may use it at a lower rank, and pay for that rank."""
    planned: bool = True
    """Whether odds and simulated fighters use it when they can spare its cost."""
    status: WrittenStatus | None = None
    """For one that does nothing here: the sheet includes it, it has no effect, or it is only a reminder."""
    not_applied: _Text = ""
    """What it does besides, which is left to the game master."""
    words: _Text | None = None
    """For a condition: what follows its holder's name to say it, such as "is corroded"."""
    outlasts_fight: bool = False
    """For a condition with no end: whether a survivor takes it into the next fight."""


@cache
def row_model(vocabulary: Vocabulary) -> type[Row]:
    when = _table("When", {name: _test_field(test) for name, test in vocabulary.tests.items()})
    modifiers = _amounts("Modifiers", {name: each.help for name, each in vocabulary.modifiers.items()})
    harm = _amounts("Harm", dict.fromkeys(vocabulary.tracks, "A negative amount heals."))
    clause = {
        "when": _optional(when, "Tests that must all hold."),
        "modifiers": _optional(modifiers, "What it adds while they do."),
    }
    clauses: Any = _table("Clause", clause)
    kinds = " ".join(f"{name}: {kind.help}" for name, kind in vocabulary.kinds.items())
    uses = _words("Use", (ATTACK, REACTION, *vocabulary.timings))
    fields: dict[str, Any] = {
        "kind": (_words("Kind", vocabulary.kinds), Field(description=kinds)),
        **clause,
        "also": (tuple[clauses, ...], Field((), description="More modifiers, each with tests of their own.")),
        "use": _optional(uses, "When its owner may choose to use it. Left out, it always applies."),
        "harm": _optional(harm, "What its use does at once to whoever gets its condition, or to its owner."),
        "each_turn": _optional(harm, "For a condition: what its holder takes as each of its turns starts."),
    }
    if vocabulary.resources:
        cost = _amounts("Cost", {name: each.help for name, each in vocabulary.resources.items()})
        fields["cost"] = _optional(cost, "What its owner pays for each use.")
    if vocabulary.price:
        fields["price"] = _optional(Rank, vocabulary.price)
    return create_model("Homebrew", __base__=Row, **fields)


def _test_field(test: Test) -> tuple[Any, Any]:
    if isinstance(test, FlagTest):
        return _optional(bool, test.help)
    if isinstance(test, NumberTest):
        return _optional(Bounds, test.help)
    examples = list(test.words) if isinstance(test, WordTest) else []
    word = Annotated[Name, Field(examples=examples or None)]
    return tuple[word, ...], Field((), description=f'{test.help} Put "not" before one to rule it out.')


def _amounts(title: str, helps: Mapping[str, str]) -> type[Spec]:
    return _table(title, {name: _optional(WrittenAmount, text) for name, text in helps.items()})


def _table(title: str, fields: Mapping[str, Any]) -> type[Spec]:
    return create_model(title, __base__=Spec, **fields)


def _optional(kind: Any, text: str) -> tuple[Any, Any]:
    return kind | None, Field(None, description=text)


def _words(title: str, words: Iterable[str]) -> Any:
    return LenientEnum(title, {word: word for word in words})  # type: ignore[call-arg]
