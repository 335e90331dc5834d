from typing import Annotated

import typer

from fracas.cli import fight_options, long_work, options
from fracas.cli.output import show
from fracas.cli.usage import App
from fracas.core.errors import InvalidInput
from fracas.service.studies.replay import replay
from fracas.service.studies.simulation import simulate

app = App()


@app.command(cls=options.ScenarioCommand, context_settings=options.TAKES_EXTRA_OPTIONS)
def command(
    context: typer.Context,
    name: options.ScenarioName,
    fights: Annotated[
        int | None, typer.Option(help="How many fights to play: 10,000. With --within, the most to play.")
    ] = None,
    within: Annotated[
        str | None, typer.Option(metavar="2%", help="Play only until the margin of error is this small.")
    ] = None,
    side: fight_options.Side = None,
    sweep: Annotated[
        str | None, typer.Option(metavar="FIELD=VALUES", help="Play it at each value: Squad.count=2..6")
    ] = None,
    seed: fight_options.Seed = 1,
    tactic: fight_options.Tactics = None,
    tactic_fights: Annotated[
        int | None, typer.Option(metavar="N", help="Fights for each other tactic. By default, a twentieth.")
    ] = None,
    morale: fight_options.Morale = None,
    limit: fight_options.Limit = None,
    number: Annotated[
        int | None,
        typer.Option("--replay", metavar="N", help="Show that one fight, with every step explained."),
    ] = None,
    sets: options.Sets = None,
    workers: long_work.WorkerCount = None,
    scheduler: long_work.Scheduler = None,
    csv: long_work.Csv = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Play a fight many times, to find out who wins and at what cost.

    Try: fracas simulate starwars --example skirmish
    """
    scenario = options.scenario_from(context, name, context.args, sets)
    rules = fight_options.how_to_play(tactic, morale, limit)
    if number is not None:
        if csv or plot:
            raise InvalidInput("a replay has no table or plot. Leave out --csv and --plot, or use --json.")
        if sweep:
            raise InvalidInput("a replay shows the scenario as it is written. Leave out --sweep.")
        show(replay(scenario, number, seed, **rules), as_json)
        return
    with long_work.work_options(workers, scheduler) as work:
        result = simulate(
            scenario,
            fights,
            seed,
            side=side,
            within=within,
            sweep=sweep,
            tactic_fights=tactic_fights,
            **rules,
            **work,
        )
    long_work.print_and_save(result, as_json, csv, plot)
