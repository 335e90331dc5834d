"""`fracas fight`: the commands that every fight has. Its actions are in `fight_actions`."""

from pathlib import Path
from typing import Annotated

import typer

from fracas.cli import options
from fracas.cli.fight_actions import FightCommands, Revision
from fracas.cli.fight_prompts import ask_until_done
from fracas.cli.output import show, show_json, show_text, warn
from fracas.cli.usage import App
from fracas.core.answers import read_answers
from fracas.core.errors import IllegalAction, InvalidInput
from fracas.core.explained_chance import AUTO
from fracas.service import text
from fracas.service.fights import view_text
from fracas.service.fights.encounter import Encounter, new_fight, open_fight

FightFile = Annotated[Path, typer.Argument(metavar="FIGHT", help="The fight's file.", readable=False)]
Player = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only what this combatant's player may see.")
]
Screen = Annotated[bool, typer.Option("--screen", help="Only what everyone may see.")]

app = App(cls=FightCommands, no_args_is_help=True, context_settings={"max_content_width": text.WIDTH})


@app.callback()
def fight() -> None:
    """Keep a fight in a file: turns, harm and all that is due.

    For an action's options: fracas fight ACTION FIGHT --help
    """


@app.command()
def new(
    context: typer.Context,
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A file, or a game for its example.")],
    file: FightFile,
    seed: options.Seed = None,
    example: Annotated[str | None, typer.Option(metavar="NAME", help="One of the game's examples.")] = None,
    survivors: Annotated[
        Path | None, typer.Option(metavar="FIGHT", help="Bring those who still stand in an earlier fight.")
    ] = None,
    side: Annotated[list[str] | None, typer.Option(help="Bring only the survivors of this side.")] = None,
    dice: options.Dice = None,
    choose: options.Choose = None,
    ask: options.AskFlag = False,
    sets: options.Sets = None,
    as_json: options.Json = False,
) -> None:
    """Start a fight from a scenario, and decide the order of play."""
    extra_args = ["--example", example or "starter"] if example or options.names_a_game(scenario) else []
    encounter = new_fight(
        options.scenario_from(context, scenario, extra_args, sets) if extra_args or sets else scenario,
        file,
        seed=seed,
        dice=read_answers(dice),
        choices=read_answers(choose),
        ask=ask,
        survivors=survivors,
        sides=side or (),
    )
    warn(encounter.warnings)
    ask_until_done(encounter)
    for entry in encounter.log().entries:
        warn(entry.report.warnings)
    show(encounter.show(), as_json)


@app.command("show")
def show_fight(
    file: FightFile,
    player: Player = None,
    screen: Screen = False,
    counters: Annotated[bool, typer.Option("--counters", help="List what set-counter can set.")] = False,
    as_json: options.Json = False,
) -> None:
    """Show whose turn it is, how everyone stands, and what is coming."""
    view = _opened_as(file, player, screen).show()
    show(view, as_json)
    if counters and not as_json:
        show_text(f"\n{view_text.counters(view)}")


@app.command()
def log(
    file: FightFile,
    last: Annotated[int | None, typer.Option(metavar="N", help="Only the last N entries.")] = None,
    player: Player = None,
    screen: Screen = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Give it as Markdown.")] = False,
    as_json: options.Json = False,
) -> None:
    """Show all that has happened, with the working."""
    if markdown and as_json:
        raise InvalidInput("--markdown and --json are two forms of the log. Choose one.")
    told = _opened_as(file, player, screen).log(last)
    if markdown:
        typer.echo(told.to_markdown())
    else:
        show(told, as_json)


@app.command()
def actions(file: FightFile, as_json: options.Json = False) -> None:
    """List what can be done in this fight."""
    offers = open_fight(file).actions()
    if as_json:
        show_json({"actions": [offer.to_dict() for offer in offers]})
    else:
        show_text(f"Actions\n{text.labelled((offer.id, offer.help) for offer in offers)}")


@app.command()
def undo(file: FightFile, revision: Revision = None, as_json: options.Json = False) -> None:
    """Take back the last action, with all that followed from it."""
    show(open_fight(file).undo(revision=revision), as_json)


@app.command()
def redo(file: FightFile, revision: Revision = None, as_json: options.Json = False) -> None:
    """Put back the action that was last undone."""
    show(open_fight(file).redo(revision=revision), as_json)


@app.command(context_settings={"ignore_unknown_options": True})
def answer(
    file: FightFile,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="ANSWER", help='A roll, an option, its number, or "auto".')
    ] = None,
    rest: Annotated[
        bool, typer.Option("--rest", help="Leave all the rest to the seed and the plans.")
    ] = False,
    ask: options.AskFlag = False,
    revision: Revision = None,
    as_json: options.Json = False,
) -> None:
    """Answer the question that an action is waiting at."""
    encounter = open_fight(file)
    view = encounter.show()
    if view.waiting is None:
        raise IllegalAction("no action is waiting for an answer.")
    question = view.waiting.question
    if not (words or rest or ask):
        raise InvalidInput(f"give an answer, or --ask, or --rest. {text.options(question)}")
    result = None
    if words or rest:
        reply = text.numbered_option(question, " ".join(words or [AUTO]))
        seen = view.revision if revision is None else revision
        result = encounter.answer(reply, ask=False if rest else None, revision=seen)
    show((ask_until_done(encounter) if ask else None) or result or view, as_json)


@app.command()
def cancel(file: FightFile, revision: Revision = None, as_json: options.Json = False) -> None:
    """Drop the action that is waiting for an answer."""
    show(open_fight(file).cancel(revision=revision), as_json)


def _opened_as(file: Path, player: str | None, screen: bool) -> Encounter:
    if player is not None and screen:
        raise InvalidInput("--player and --screen are two views. Choose one.")
    encounter = open_fight(file)
    if player is not None:
        return encounter.as_player(player)
    return encounter.as_screen() if screen else encounter
