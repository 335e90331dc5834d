from pathlib import Path
from typing import Annotated

import typer

from fracas.cli import options
from fracas.cli.output import show, warn
from fracas.cli.usage import App
from fracas.core.errors import InvalidInput
from fracas.service.imports import read

app = App()


@app.command()
def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="Files, or folders of them.", readable=False)
    ],
    game: Annotated[str | None, typer.Option(help="For a spreadsheet whose header does not tell.")] = None,
    homebrew: options.Homebrew = None,
    as_toml: Annotated[bool, typer.Option("--toml", help="Give tables to paste into a scenario.")] = False,
    as_json: options.Json = False,
) -> None:
    """Read weapons and combatants from other tools' files, or from a spreadsheet."""
    if as_toml and as_json:
        raise InvalidInput("TOML and JSON cannot both be printed. Give --toml or --json.")
    result = read(*files, game=game, homebrew=homebrew)
    if as_toml:
        warn(result.warnings)
        typer.echo(result.to_toml(), nl=False)
    else:
        show(result, as_json)
