"""Options that several commands share, and reading them."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from fracas.cli.usage import Command
from fracas.core import limits
from fracas.core.answers import read_answers
from fracas.core.errors import InvalidInput, located
from fracas.core.field_help import field_help
from fracas.core.game import Game
from fracas.core.names import name_key, nearest, truncate, unknown
from fracas.core.registry import find_game, game_ids
from fracas.core.scenario import Scenario
from fracas.core.spec import Data, Spec
from fracas.service import text
from fracas.service.scenarios import example, load, quick_scenario

ScenarioName = Annotated[
    str,
    typer.Argument(metavar="SCENARIO", help="A scenario file, or a game with --example or its own options."),
]
GAME = typer.Argument(metavar="GAME", help=f"One of: {', '.join(game_ids())}.")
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


def _checked_plot(path: Path | None) -> Path | None:
    """A wrong name is refused before the work, which may take minutes."""
    if path:
        from fracas.service.plots.figures import plot_format

        plot_format(path)
    return path


Plot = Annotated[
    Path | None,
    typer.Option("--plot", metavar="FILE", help="Save a picture, as .png or .svg.", callback=_checked_plot),
]
Homebrew = Annotated[
    Path | None,
    typer.Option(
        "--homebrew",
        metavar="FILE",
        help="Use the homebrew of this house-rules file or scenario.",
        readable=False,
    ),
]

TAKES_EXTRA_OPTIONS = {"allow_extra_args": True, "ignore_unknown_options": True}
"""Context settings for a command whose further options come from a game."""


class ScenarioCommand(Command):
    def help_about(self, argument: str) -> str:
        if not names_a_game(argument):
            return ""
        game = find_game(argument)
        return f"{game.title}, with no file:\n{_quick_help(game)}"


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


def weapon_of(written: str) -> str | Data:
    """A stat line, or a weapon's table in braces."""
    weapon: str | Data = value_of(written) if written.lstrip().startswith("{") else written
    return weapon


def extra_options(words: Sequence[str]) -> dict[str, Any]:
    """`--soak 4 --auto-fire --range=long` as a table."""
    return dict(_extra_options(list(words)))


def _extra_options(words: list[str]) -> Iterator[tuple[str, Any]]:
    while words:
        word = words.pop(0)
        if not word.startswith("--"):
            raise InvalidInput(
                f'did not expect "{truncate(word)}". Put quotes round a value that has spaces.'
            )
        key, equals, written = word[2:].partition("=")
        if not equals:
            written = words.pop(0) if words and not words[0].startswith("--") else "true"
        yield key, value_of(written)


def names_a_game(name: str) -> bool:
    """A file of the same name comes first."""
    return name_key(name) in game_ids() and not Path(name).is_file()


def scenario_from(
    context: typer.Context, name: str, extra_args: Sequence[str] = (), sets: Sequence[str] | None = None
) -> Scenario:
    """The scenario that a command names: a file, a game's example, or a game's quick question."""
    if name.startswith("--"):
        raise InvalidInput(f"name the scenario or the game first: {context.command_path} SCENARIO {name}")
    options = extra_options(extra_args)
    if not names_a_game(name):
        if "example" in options:
            raise _no_examples(name)
        scenario = load(name)
    elif "example" in options:
        which = options.pop("example")
        scenario = example(name) if which is True else example(name, str(which))
    else:
        scenario, options = _quick(name, options), {}
    if options:
        raise _stray_option(context, scenario, next(iter(options)))
    with located("--set"):
        changes = settings(sets)
    return scenario.with_attack(changes) if changes else scenario


def _no_examples(name: str) -> InvalidInput:
    if Path(name).is_file():
        return InvalidInput("is a file, and --example goes with a game. Leave one of them out.", name)
    return unknown("game", name, game_ids())


def _quick(name: str, options: dict[str, Any]) -> Scenario:
    if not options:
        game = find_game(name)
        raise InvalidInput(f"say what to ask about {game.title}, with these options.\n{_quick_help(game)}")
    with located(f"{name} options"):
        return quick_scenario(name, options)


def _stray_option(context: typer.Context, scenario: Scenario, key: str) -> InvalidInput:
    own = [flag for each in context.command.params for flag in each.opts if flag.startswith("--")]
    if name_key(key) in map(name_key, scenario.game.attack.model_fields):
        fix = f"It is a field of the attack: use --set {key}=VALUE."
    elif meant := nearest(key, own, likeness=75):
        fix = f"Did you mean {meant}?"
    else:
        fix = "Change a combatant in a scenario file, and the attack with --set KEY=VALUE."
    return InvalidInput(f"unknown option --{truncate(key)}. {fix}")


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


def _quick_help(game: Game) -> str:
    lines = option_help(game.quick) if game.quick else []
    lines.append(("--example [NAME]", f"Use an example instead: {', '.join(game.examples())}."))
    return text.labelled(lines)
