from typing import Annotated

import typer

from fracas.cli import options
from fracas.cli.output import show
from fracas.service.rules import rules

app = options.new_app()


@app.command()
def command(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]")] = None,
    trait: Annotated[list[str] | None, typer.Argument(metavar="[TRAIT]")] = None,
    as_json: options.Json = False,
) -> None:
    """List the games, a game's traits, or what one trait does."""
    show(rules(game, " ".join(trait or ())), as_json)
