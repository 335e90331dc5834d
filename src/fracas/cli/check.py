import typer

from fracas.cli import options
from fracas.cli.output import show
from fracas.cli.usage import App
from fracas.service.check import check

app = App()


@app.command(cls=options.ScenarioCommand, context_settings=options.TAKES_EXTRA_OPTIONS)
def command(
    context: typer.Context,
    name: options.ScenarioName,
    sets: options.Sets = None,
    as_json: options.Json = False,
) -> None:
    """List every trait in a scenario, and whether Fracas counts it.

    It also names anyone who cannot attack. Try: fracas check starwars --example skirmish
    """
    show(check(options.scenario_from(context, name, context.args, sets)), as_json)
