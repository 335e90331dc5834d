"""`--ask`: puts an action's questions to whoever is at the terminal."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

import typer

from fracas.cli.output import show_error, show_note
from fracas.core.errors import InvalidInput
from fracas.core.explained_chance import AUTO, Waiting
from fracas.core.steps import Question, Step
from fracas.service import text

T = TypeVar("T")


def prompt(question: Question, working: Sequence[Step] = ()) -> str:
    """One answer. `working` is what has happened since the last question."""
    if working:
        show_note(text.working(working))
    rolling = question.kind == "roll"
    show_note(question.prompt if rolling else text.options(question, most=20))
    typer.echo(
        "Result (Enter rolls it): " if rolling else "Number or answer (Enter follows the plan): ",
        nl=False,
        err=True,
    )
    line = sys.stdin.readline()
    if not line:
        typer.echo(err=True)
        raise InvalidInput(
            f'input ended before "{question.name}" was answered. Answer it, or leave out --ask.'
        )
    return text.numbered_option(question, line.strip()) or AUTO


def run_with_prompts(attempt: Callable[[dict[str, str]], T], given: dict[str, str]) -> T:
    """Run `attempt` with one more answer each time, until it has all that it needs."""
    answers = dict(given)
    last = None
    shown = 0
    while True:
        try:
            return attempt(answers)
        except Waiting as waiting:
            last = waiting.question.name
            answers[last] = prompt(waiting.question, waiting.steps[shown:])
            shown = len(waiting.steps)
        except InvalidInput as mistake:
            if last is None:
                raise
            show_error(mistake.cause)
            del answers[last]
            last = None
