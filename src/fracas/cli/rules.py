from pathlib import Path
from typing import Annotated

import typer

from fracas.cli import options
from fracas.cli.output import show, show_text
from fracas.cli.usage import App
from fracas.core.errors import InvalidInput
from fracas.service.rules import rules
from fracas.service.vocabulary import vocabulary_text

app = App()


@app.command()
def command(
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", help=f"{options.GAME.help} Or a scenario, or a house-rules file."),
    ] = None,
    trait: Annotated[
        list[str] | None, typer.Argument(metavar="TRAIT", help="A trait or a condition, in any spelling.")
    ] = None,
    homebrew: options.Homebrew = None,
    vocabulary: Annotated[
        bool, typer.Option("--vocabulary", help="List the words that the game's homebrew may use.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """List the games, a game's traits and conditions, or what one of them does.

    Given a file in place of a game, it lists that file's homebrew.
    """
    if game and Path(game).suffix:
        if homebrew:
            raise InvalidInput("two files are named. Give --homebrew with a game, or leave it out.")
        homebrew, game = Path(game), None
    if vocabulary and (trait or not (game or homebrew)):
        raise InvalidInput("--vocabulary is for one whole game: fracas rules GAME --vocabulary")
    result = rules(game, " ".join(trait or ()), homebrew=homebrew)
    if vocabulary and not as_json:
        (title,) = result.games.values()
        show_text(vocabulary_text(title, result.vocabulary))
    else:
        show(result, as_json)
