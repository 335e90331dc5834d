from typing import Annotated

import typer

from fracas.cli import options
from fracas.cli.output import show
from fracas.cli.usage import App
from fracas.service.rules import rules

app = App()


@app.command()
def command(
    game: Annotated[str | None, options.GAME] = None,
    trait: Annotated[
        list[str] | None, typer.Argument(metavar="TRAIT", help="In any of its spellings.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """List the games, a game's traits, or what one trait does."""
    show(rules(game, " ".join(trait or ())), as_json)
