from typing import Annotated

import typer

from fracas.cli import options
from fracas.cli.output import show_json, show_text, warn
from fracas.cli.usage import App
from fracas.service.odds import odds
from fracas.service.odds_text import in_fractions

app = App()


@app.command(cls=options.ScenarioCommand, context_settings=options.TAKES_EXTRA_OPTIONS)
def command(
    context: typer.Context,
    name: options.ScenarioName,
    repeat: Annotated[int, typer.Option(help="Make the same attack on this many turns in a row.")] = 1,
    exact: Annotated[bool, typer.Option("--exact", help="Give chances as fractions.")] = False,
    sample: Annotated[int | None, typer.Option(help="Estimate from this many tries instead.")] = None,
    seed: options.Seed = None,
    sets: options.Sets = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Give an attack's exact odds.

    With no file, name a game to see its options: fracas odds starwars
    """
    result = odds(
        options.scenario_from(context, name, context.args, sets), repeat=repeat, sample=sample, seed=seed or 0
    )
    if plot:
        from fracas.service.plots.attacks import odds_figure
        from fracas.service.plots.figures import save_figure

        save_figure(odds_figure(result), plot)
    warn(result.warnings)
    if as_json:
        show_json(result.to_dict(exact=exact))
    else:
        show_text(in_fractions(result) if exact else str(result))
