from pathlib import Path
from typing import Annotated

import typer

from fracas.analysis.balance.search import MOST_SUGGESTIONS, USUAL_FIGHTS
from fracas.cli import fight_options, long_work, options
from fracas.cli.output import show_note
from fracas.cli.usage import App
from fracas.core.errors import InvalidInput
from fracas.service.studies.balance import balance

app = App()


@app.command(cls=options.ScenarioCommand, context_settings=options.TAKES_EXTRA_OPTIONS)
def command(
    context: typer.Context,
    name: options.ScenarioName,
    side: fight_options.Side = None,
    win: Annotated[str, typer.Option(metavar="80%", help="The chance that the side should have.")] = "80%",
    bestiary: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="A file or folder of stat blocks to swap foes for.", readable=False
        ),
    ] = None,
    write: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a suggestion as a scenario.", readable=False)
    ] = None,
    pick: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MOST_SUGGESTIONS, help="Which to save. By default, the first."),
    ] = None,
    fights: Annotated[
        int, typer.Option(help="About the most fights to play. Fewer give wider margins.")
    ] = USUAL_FIGHTS,
    seed: fight_options.Seed = 1,
    tactic: fight_options.Tactics = None,
    morale: fight_options.Morale = None,
    limit: fight_options.Limit = None,
    sets: options.Sets = None,
    workers: long_work.WorkerCount = None,
    scheduler: long_work.Scheduler = None,
    csv: long_work.Csv = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Find what to change in the foes, to give one side a chosen chance of winning.

    Try: fracas balance starwars --example skirmish --side crew --win 60%
    """
    scenario = options.scenario_from(context, name, context.args, sets)
    if pick and not write:
        raise InvalidInput("says which suggestion to save. Add --write FILE.", "--pick")
    # The search is long, so a mistyped path is caught before it.
    if write and (write.is_dir() or not write.parent.is_dir()):
        raise InvalidInput("cannot be written. Name a file in a folder that exists.", str(write))
    rules = fight_options.how_to_play(tactic, morale, limit)
    with long_work.work_options(workers, scheduler) as work:
        result = balance(scenario, side, win, seed, bestiary=bestiary or (), fights=fights, **rules, **work)
    try:
        long_work.print_and_save(result, as_json, csv, plot)
    finally:
        if write and result.suggestions:
            show_note("\n".join(result.write(write, pick or 1)))
        elif write:
            show_note(f"There is no change to save, so {write} was not written.")
