"""Options that several commands share, and reading them."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from fracas.core import limits
from fracas.core.answers import read_answers
from fracas.core.errors import InvalidInput, located
from fracas.core.field_help import field_help
from fracas.core.names import brief, fold
from fracas.core.registry import find_game, game_ids
from fracas.core.scenario import Scenario
from fracas.core.spec import Spec
from fracas.service import text
from fracas.service.scenarios import example, load, quick_scenario

ScenarioName = Annotated[
    str,
    typer.Argument(metavar="SCENARIO", help="A scenario file, or a game with --example or its own options."),
]
Json = Annotated[bool, typer.Option("--json", help="Give the result as JSON.")]
Seed = Annotated[int | None, typer.Option("--seed", help="The same seed rolls the same dice.")]
Sets = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Override a field of the attack.")
]
Dice = Annotated[
    list[str] | None, typer.Option("--dice", metavar="NAME=RESULT", help="Enter a roll of real dice.")
]
Choose = Annotated[list[str] | None, typer.Option("--choose", metavar="NAME=ANSWER", help="Make a decision.")]
AskFlag = Annotated[bool, typer.Option("--ask", help="Ask for each roll and decision.")]
Plot = Annotated[Path | None, typer.Option("--plot", metavar="FILE", help="Save a picture, as .png or .svg.")]

OPEN_OPTIONS = {"allow_extra_args": True, "ignore_unknown_options": True}
"""Context settings for a command whose further options come from a game."""


def new_app(**settings: Any) -> typer.Typer:
    return typer.Typer(
        add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None, **settings
    )


def settings(given: Sequence[str] | None) -> dict[str, Any]:
    """KEY=VALUE pairs, whose values are read as in a scenario."""
    return {key: value_of(written) for key, written in read_answers(given).items()}


def value_of(written: str) -> Any:
    """A TOML value where it is one, and otherwise the text. A list needs no quotes: [critical, blast]."""
    limits.LINE_LENGTH.check(len(written))
    limits.NESTING.check(written.count("[") + written.count("{"))
    try:
        value = tomllib.loads(f"value = {written}")["value"]
    except tomllib.TOMLDecodeError:
        inner = re.fullmatch(r"\[([^\[\]]*)\]", written)
        return [item.strip() for item in inner[1].split(",")] if inner else written
    return value if isinstance(value, bool | int | float | str | list | dict) else written


def open_options(words: Sequence[str]) -> dict[str, Any]:
    """`--soak 4 --auto-fire --range=long` as a table."""
    return dict(_open_options(list(words)))


def _open_options(words: list[str]) -> Iterator[tuple[str, Any]]:
    while words:
        word = words.pop(0)
        if not word.startswith("--"):
            raise InvalidInput(f'did not expect "{brief(word)}". Put quotes round a value that has spaces.')
        key, equals, written = word[2:].partition("=")
        if not equals:
            written = words.pop(0) if words and not words[0].startswith("--") else "true"
        yield key, value_of(written)


def scenario_from(name: str, further: Sequence[str] = (), sets: Sequence[str] | None = None) -> Scenario:
    """The scenario that a command names: a file, a game's example, or a game's quick question."""
    options = open_options(further)
    if fold(name) in game_ids() and not Path(name).is_file():
        scenario = _without_file(name, options)
    elif options:
        raise InvalidInput(
            f"unknown option --{next(iter(options))}. To change the attack, use --set KEY=VALUE."
        )
    else:
        scenario = load(name)
    with located("--set"):
        changes = settings(sets)
    return scenario.with_attack(changes) if changes else scenario


def _without_file(game: str, options: dict[str, Any]) -> Scenario:
    if list(options) == ["example"]:
        return example(game) if options["example"] is True else example(game, str(options["example"]))
    if "example" in options:
        raise InvalidInput("--example takes no other options of the game's. Use --set KEY=VALUE.")
    if not options:
        raise InvalidInput(_quick_help(game))
    with located(f"{game} options"):
        return quick_scenario(game, options)


def option_help(model: type[Spec]) -> list[tuple[str, str]]:
    """Each field as an option, with its help and any words to choose from."""
    helps = field_help(model)
    return [
        (
            f"--{name.replace('_', '-')}",
            " ".join(f"{helps.get(name, '')} {_choices(field.annotation)}".split()),
        )
        for name, field in model.model_fields.items()
    ]


def _choices(annotation: object) -> str:
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return f"One of: {', '.join(str(word.value) for word in annotation)}."
    return " ".join(map(_choices, get_args(annotation)))


def _quick_help(game: str) -> str:
    found = find_game(game)
    lines = option_help(found.quick) if found.quick else []
    lines.append(("--example [NAME]", f"Use an example instead: {', '.join(found.examples())}."))
    return f"say what to ask about {found.title}, with these options.\n{text.labelled(lines)}"
