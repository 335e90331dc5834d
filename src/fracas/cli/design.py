from inspect import cleandoc
from typing import Annotated

import typer

from fracas.cli import long_work, options
from fracas.cli.output import show_text
from fracas.cli.usage import App
from fracas.core.errors import FracasError
from fracas.core.names import name_key
from fracas.service import text
from fracas.service.scenarios import load
from fracas.service.studies.design import design, design_goal

app = App()


class _DesignCommand(options.ScenarioCommand):
    def help_about(self, argument: str) -> str:
        try:
            game = argument if options.names_a_game(argument) else load(argument).game.id
        except FracasError:
            return ""
        return text.paragraphs(_goal_help(game), super().help_about(argument))


@app.command(cls=_DesignCommand, context_settings=options.TAKES_EXTRA_OPTIONS)
def command(
    context: typer.Context,
    name: options.ScenarioName,
    top: Annotated[int | None, typer.Option(help="How many of the best to list.")] = None,
    sets: options.Sets = None,
    workers: long_work.WorkerCount = None,
    scheduler: long_work.Scheduler = None,
    csv: long_work.Csv = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Find the best weapon, aim or timing, and the runners-up.

    Each game has its own question and options. Name a game to see them: fracas design besm

    Try: fracas design besm --example --points 12 --limiters "Hands, Ammo 2"
    """
    if options.names_a_game(name) and not context.args:
        usage = f"Name a scenario file, or try: fracas design {name} --example"
        show_text(text.paragraphs(_goal_help(name), usage))
        return
    given = options.extra_options(context.args)
    # A stray option belongs to the quick question if there is one, and is otherwise a misspelt goal.
    if options.names_a_game(name) and "example" not in given:
        fields = set(map(name_key, design_goal(name).model_fields))
        goal = {key: value for key, value in given.items() if name_key(key) in fields}
    else:
        goal = {key: value for key, value in given.items() if key != "example"}
    scenario = options.scenario_from(context, name, _without(context.args, set(goal)), sets)
    with long_work.work_options(workers, scheduler) as work:
        result = design(scenario, goal, top=top, **work)
    long_work.print_and_save(result, as_json, csv, plot)


def _without(words: list[str], keys: set[str]) -> list[str]:
    """Remove those options, and their values, from the command's words."""
    kept, keeping = [], True
    for word in words:
        if word.startswith("--"):
            keeping = word[2:].partition("=")[0] not in keys
        if keeping:
            kept.append(word)
    return kept


def _goal_help(game: str) -> str:
    goal = design_goal(game)
    lines = options.option_help(goal)
    return text.paragraphs(cleandoc(goal.__doc__ or ""), text.labelled(lines))
