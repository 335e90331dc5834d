from typing import Annotated

import typer

from fracas.cli import options
from fracas.cli.output import show, show_json, show_text
from fracas.cli.usage import App
from fracas.core.errors import InvalidInput
from fracas.core.names import truncate
from fracas.core.roll_action import ROLL
from fracas.service.rolls import RollOdds, roll

app = App()


# A modifier such as -2 is part of the roll, and must not be taken for an option.
@app.command(context_settings={"ignore_unknown_options": True})
def command(
    game: Annotated[str, options.GAME],
    words: Annotated[list[str], typer.Argument(metavar="DICE", help="A pool of dice, or a skill level.")],
    odds: Annotated[bool, typer.Option("--odds", help="Give its exact chances, and do not roll.")] = False,
    exact: Annotated[bool, typer.Option("--exact", help="Give its chances as fractions.")] = False,
    seed: options.Seed = None,
    rolled: Annotated[
        str | None, typer.Option("--dice", metavar="RESULT", help="Enter what real dice showed.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Make a plain roll with no combatants, or give its odds.

    Try: fracas roll starwars yygppw, or fracas roll gurps 14 --odds
    """
    if stray := next((word for word in words if word.startswith("--")), None):
        raise InvalidInput(f"unknown option {truncate(stray)}. For the options: fracas roll --help")
    entered = rolled and rolled.removeprefix(f"{ROLL}=")
    result = roll(game, " ".join(words), seed=seed, rolled=entered, odds=odds or exact)
    if not isinstance(result, RollOdds):
        show(result, as_json)
    elif as_json:
        show_json(result.to_dict(exact))
    else:
        show_text(result.to_text(exact))
