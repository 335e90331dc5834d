from pathlib import Path
from typing import Annotated

import typer

from fracas.cli import options
from fracas.cli.output import show, warn
from fracas.service.imports import read

app = options.new_app()


@app.command()
def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", readable=False)],
    game: Annotated[str | None, typer.Option(help="For a spreadsheet whose header does not tell.")] = None,
    as_toml: Annotated[bool, typer.Option("--toml", help="Give tables to paste into a scenario.")] = False,
    as_json: options.Json = False,
) -> None:
    """Read weapons and combatants from OggDude, SW Adversaries, GCS or CSV files."""
    result = read(*files, game=game)
    if as_toml:
        warn(result.warnings)
        typer.echo(result.to_toml(), nl=False)
    else:
        show(result, as_json)
