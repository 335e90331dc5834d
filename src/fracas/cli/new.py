import json
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli import options
from fracas.cli.output import show_note
from fracas.cli.usage import App
from fracas.core.errors import InvalidInput
from fracas.service.scenarios import example, example_text
from fracas.service.schema import scenario_schema

app = App()


@app.command()
def command(
    game: Annotated[str, options.GAME],
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="Where to save it. Left out, it is printed.")
    ] = None,
    name: Annotated[
        str, typer.Option("--example", help="Which of the game's examples to start from.")
    ] = "starter",
    schema: Annotated[
        bool, typer.Option("--schema", help="Give the game's JSON Schema for editors instead.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Start a scenario file from one of a game's examples."""
    if schema:
        content = _json(scenario_schema(game))
    elif as_json or (file and file.suffix.lower() == ".json"):
        content = _json(example(game, name).to_dict())
    else:
        content = example_text(game, name)
    if file is None:
        typer.echo(content, nl=False)
        return
    try:
        with file.open("x", encoding="utf-8") as opened:
            opened.write(content)
    except OSError as error:
        raise InvalidInput(f"cannot be made: {error.strerror}. Choose another name.", str(file)) from None
    show_note(f"Wrote {file}." if schema else f"Wrote {file}. Edit it, then try: fracas odds {file}")


def _json(data: object) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"
