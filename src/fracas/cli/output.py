"""Results go to standard output; warnings, prompts and mistakes go to standard error."""

import json
import re
from collections.abc import Iterable
from typing import Any, Protocol

import typer

from fracas.service.text import paragraphs


class HasJson(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


def show(result: HasJson, as_json: bool) -> None:
    warn(getattr(result, "warnings", ()))
    if as_json:
        show_json(result.to_dict())
    else:
        show_text(str(result))


def show_json(data: object) -> None:
    # JSON escapes the other control characters itself, but a terminal obeys these too.
    written = json.dumps(data, indent=2, ensure_ascii=False)
    typer.echo(re.sub("[\x7f-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", written))


def show_text(text: str) -> None:
    sentence, gap, working = paragraphs(text).partition("\n")
    typer.echo(typer.style(sentence, bold=True) + gap + working)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        typer.secho(paragraphs(f"warning: {warning}"), fg="yellow", err=True)


def show_note(text: str) -> None:
    typer.echo(paragraphs(text), err=True)


def show_error(message: str) -> None:
    typer.secho(paragraphs(message), fg="red", err=True)
