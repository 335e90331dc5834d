from typing import Annotated

import typer

from fracas.cli import options
from fracas.cli.output import show
from fracas.cli.usage import App
from fracas.service.weapons import weapon

app = App()


@app.command(context_settings=options.TAKES_EXTRA_OPTIONS)
def command(
    context: typer.Context,
    game: Annotated[str, options.GAME],
    line: Annotated[str, typer.Argument(metavar="LINE", help="A stat line, or a weapon's table in braces.")],
    homebrew: options.Homebrew = None,
    as_json: options.Json = False,
) -> None:
    """Read a weapon's stat line, and say what the rules make of it.

    Any further options describe its wielder, with a combatant's fields: --body 7 --superstrength 2
    """
    wielder = options.extra_options(context.args)
    show(weapon(game, options.weapon_of(line), wielder=wielder, homebrew=homebrew), as_json)
