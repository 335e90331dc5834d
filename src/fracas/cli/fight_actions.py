"""A command for each action of a fight's game, made from its typed fields."""

import json
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

from fracas.cli import options
from fracas.cli.fight_prompts import ask_until_done
from fracas.cli.output import show, show_text, warn
from fracas.cli.usage import App
from fracas.core.actions import Action, Attack
from fracas.core.answers import read_answers
from fracas.core.errors import AmbiguousInput, IllegalAction, InvalidInput
from fracas.core.gm_actions import AddCombatant
from fracas.core.names import look_up, match, name_key, truncate
from fracas.core.registry import find_game, game_ids
from fracas.core.roll_action import RollDice
from fracas.service import text
from fracas.service.fights.encounter import Encounter, open_fight
from fracas.service.fights.menu import COMMON_ACTIONS, actions_in_game, available_action

Revision = Annotated[
    int | None,
    typer.Option("--revision", metavar="N", help="Do nothing if the fight has moved on from this."),
]

_IN_EVERY_GAME = {Attack.id: "Attack with a weapon."} | {
    kind.id: available_action(kind).help for kind in COMMON_ACTIONS
}
_TEXT_OPTIONS = ("--name", "--side", "--text", "--condition", "--detail", "--what", "--weapon", "--reason")


class FightCommands(TyperGroup):
    """A name that is not a command is taken as an action. Only the fight's file can say whether it is one."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [*self.commands, *_IN_EVERY_GAME]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return self.commands.get(cmd_name) or _command_for(cmd_name, list(self.commands))

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        gm_actions = {kind.id: _IN_EVERY_GAME[kind.id] for kind in COMMON_ACTIONS if kind.gm_only}
        commands = {name: command.help or "" for name, command in self.commands.items()}
        commands |= {name: words for name, words in _IN_EVERY_GAME.items() if name not in gm_actions}
        games = {
            game: ", ".join(kind.id for kind in find_game(game).actions if kind.id != Attack.id)
            for game in game_ids()
        }
        for title, rows in (
            ("Commands", commands),
            ("The game master's own actions", gm_actions),
            ("Each game's own actions", games),
        ):
            with formatter.section(title):
                formatter.write_dl(list(rows.items()))


def _command_for(name: str, others: Sequence[str]) -> Any:
    app = App()

    @app.command(
        name,
        help=_IN_EVERY_GAME.get(name),
        add_help_option=False,
        context_settings=options.TAKES_EXTRA_OPTIONS,
    )
    def command(
        context: typer.Context,
        file: Annotated[str | None, typer.Argument(metavar="FIGHT", help="The fight's file.")] = None,
        sets: Annotated[
            list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Another way to give a field.")
        ] = None,
        dice: options.Dice = None,
        choose: options.Choose = None,
        ask: options.AskFlag = False,
        overrule: Annotated[
            bool, typer.Option("--overrule", help="Allow it though a rule forbids it.")
        ] = False,
        reroll: Annotated[bool, typer.Option("--reroll", help="After an undo, roll different dice.")] = False,
        odds: Annotated[
            bool, typer.Option("--odds", help="Give its exact odds, and do not take it.")
        ] = False,
        revision: Revision = None,
        as_json: options.Json = False,
        wants_help: Annotated[bool, typer.Option("--help", help="Show this message and exit.")] = False,
    ) -> None:
        if wants_help:
            show_text(text.paragraphs(context.get_help(), *_fields_help(name, file, others)))
            return
        encounter = _opened(name, file, others)
        action = match("command", name, [*actions_in_game(encounter.game), *others])
        fields = _fields(encounter, action, context.args, sets)
        if odds:
            if dice or choose or ask:
                raise InvalidInput("--odds covers every roll, so it takes no --dice, --choose or --ask.")
            show(encounter.odds(action, fields), as_json)
            return
        given = read_answers([*(dice or ()), *(choose or ())])
        try:
            result = encounter.act(
                action, fields, dice=given, ask=ask, overrule=overrule, reroll=reroll, revision=revision
            )
        except IllegalAction as refusal:
            if not overrule and not encounter.show().waiting:
                refusal.cause += "\nTo allow it all the same, add --overrule."
            raise
        show(result if result.done else ask_until_done(encounter) or result, as_json)

    return get_command(app)


def _opened(name: str, file: str | None, others: Sequence[str]) -> Encounter:
    if file is None or file.startswith("--"):
        _in_each_game(name, others)
        raise InvalidInput(f"name the fight's file first: fracas fight {name} FIGHT")
    return open_fight(file)


def _fields(encounter: Encounter, action: str, words: list[str], sets: list[str] | None) -> dict[str, Any]:
    if action == RollDice.id and (what := list(takewhile(lambda word: not word.startswith("--"), words))):
        words = ["--what", " ".join(what), *words[len(what) :]]
    if words and not words[0].startswith("--"):
        see = f"fracas fight {action} {encounter.path} --help"
        raise InvalidInput(
            f'"{truncate(words[0])}" needs the name of a field before it. For the fields: {see}'
        )
    keys = [word[2:].partition("=")[0] for word in words if word.startswith("--")] + [*read_answers(sets)]
    for index, key in enumerate(keys):
        if name_key(key) in map(name_key, keys[:index]):
            raise AmbiguousInput(f'"{key}" is given twice. Keep one. A list is written "[one, other]".')
    fields = options.extra_options([*_as_typed(encounter, words)]) | options.settings(sets)
    if action == AddCombatant.id and "from" in fields:
        fields["sheet"] = _imported(encounter, fields.pop("from"), fields.get("sheet", {}))
    return fields


def _as_typed(encounter: Encounter, words: list[str]) -> Iterator[str]:
    """Quote what is only text, so that a name such as [bold] or 1.50 is not read as a list or a number."""
    names, key = encounter.state.combatants, ""
    for word in words:
        option, equals, value = word.partition("=") if word.startswith("--") else ("", "", word)
        key = option or key
        if value and (value in names or key in _TEXT_OPTIONS):
            value = json.dumps(value, ensure_ascii=False)
        yield option + equals + value


def _imported(encounter: Encounter, reference: object, overrides: object) -> object:
    """Only the command line follows `from`: an action's own fields may have come over HTTP."""
    from fracas.formats.references import References

    if not isinstance(overrides, dict):
        return overrides
    warnings: list[str] = []
    sheet = References(encounter.state.game, Path(), warnings).resolve("combatant", reference, overrides)
    warn(warnings)
    return sheet


def _in_each_game(name: str, others: Sequence[str]) -> dict[type[Action], str]:
    """Each action of that name, and the title of the game that has it."""
    menus = {find_game(game).title: actions_in_game(find_game(game)) for game in game_ids()}
    name = match("command", name, [*others, *(action for menu in menus.values() for action in menu)])
    return {menu[name]: title for title, menu in menus.items() if name in menu}


def _fields_help(name: str, file: str | None, others: Sequence[str]) -> Iterator[str]:
    if file is None:
        kinds = _in_each_game(name, others)
    else:
        game = open_fight(file).game
        kinds = {look_up("action", name, actions_in_game(game)): game.title}
    for kind, title in kinds.items():
        lines = options.option_help(kind)
        if kind is AddCombatant:
            lines.append(("--from", 'Start from an outside file: "imperials.json#Stormtrooper".'))
        if kind not in COMMON_ACTIONS:
            yield f"In {title}: {available_action(kind).help}\n{text.labelled(lines)}"
        elif lines:
            yield f"Fields:\n{text.labelled(lines)}"
