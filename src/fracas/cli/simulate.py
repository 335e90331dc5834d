from collections.abc import Sequence
from typing import Annotated

import typer

from fracas.analysis.simulation.tactics import EVERYONE_ELSE, TACTICS
from fracas.cli import long_work, options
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
    fights: Annotated[int, typer.Option(help="How many fights to play.")] = 10_000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same answer.")] = 1,
    tactic: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[WHO=]NAME", help=f"For everybody, or for a side or combatant: {', '.join(TACTICS)}."
        ),
    ] = None,
    limit: Annotated[int | None, typer.Option(help="Call a draw after this many rounds, or Counts.")] = None,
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
    """Play a fight many times, to find out who wins.

    Try: fracas simulate starwars --example skirmish
    """
    scenario, tactics = options.scenario_from(context, name, context.args, sets), _tactics(tactic or ())
    if number is not None:
        if csv or plot:
            raise InvalidInput("a replay has no table or plot. Leave out --csv and --plot, or use --json.")
        show(replay(scenario, number, seed, tactics=tactics, limit=limit), as_json)
        return
    with long_work.work_options(workers, scheduler) as work:
        result = simulate(scenario, fights, seed, tactics=tactics, limit=limit, **work)
    long_work.print_and_save(result, as_json, csv, plot)


def _tactics(given: Sequence[str]) -> dict[str, str]:
    pairs = (each.rpartition("=") for each in given)
    return {who.strip() or EVERYONE_ELSE: tactic.strip() for who, _, tactic in pairs}
