"""Results as plain text. Nothing here is markup, so users' names come out as typed."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil

from fracas.core.display import Listing, Span
from fracas.core.game import Game
from fracas.core.steps import Question, Step, StepKind
from fracas.core.wording import as_words, percent

WIDTH = 100
_BAR_WIDTH = 32
_MOST_BARS = 24
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_NUMBER = re.compile(r"[<>+-]?[\d,./]+%?( ?± ?[\d.]+%?)?|-?")


def paragraphs(*blocks: str) -> str:
    """Join the blocks that are not empty, safely for a terminal."""
    return printable("\n\n".join(filter(None, blocks)))


def lines(*sentences: str) -> str:
    """Each that is not empty, on a line of its own."""
    return "\n".join(filter(None, sentences))


def printable(text: str) -> str:
    """Without the control characters that a terminal would obey. A user's text may hold some."""
    return _CONTROL.sub("\ufffd", text)


def cell(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case Fraction():
            return percent(value)
        case float():
            return f"{round(value, 2):g}"
        case None:
            return "-"
        case Span(least, most):
            return f"{least} to {most}" if least < most else str(least)
        case list() | tuple():
            return ", ".join(map(cell, value))
        case Mapping():
            return ", ".join(f"{as_words(key)} {cell(each)}" for key, each in value.items())
    return str(value)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns, with numbers to the right."""
    body = [[cell(value) for value in row] for row in rows]
    grid = [list(columns), *body]
    for index in range(len(columns)):
        width = max(len(line[index]) for line in grid)
        numeric = all(_NUMBER.fullmatch(line[index]) for line in body)
        for line in grid:
            line[index] = line[index].rjust(width) if numeric else line[index].ljust(width)
    return "\n".join(f"  {'  '.join(line)}".rstrip() for line in grid)


def heading(key: str) -> str:
    words = as_words(key)
    return words[:1].upper() + words[1:]


def listing(shown: Listing) -> str:
    return f"{shown.title}\n{table([heading(column) for column in shown.columns], shown.rows)}"


def labelled(pairs: Iterable[tuple[str, str]]) -> str:
    """Labels down the left, with their texts wrapped beside them."""
    pairs = list(pairs)
    width = min(24, max((len(label) for label, _ in pairs), default=0))
    hanging = " " * (width + 4)
    return "\n".join(
        textwrap.fill(text or "-", WIDTH, initial_indent=f"  {label:{width}}  ", subsequent_indent=hanging)
        for label, text in pairs
    )


def working(steps: Iterable[Step]) -> str:
    return labelled((s.label, f"Ruling: {s.text}" if s.kind is StepKind.RULING else s.text) for s in steps)


def numbered_option(question: Question, answer: str) -> str:
    """The option that has this number in the list, or else the answer as it is."""
    numbered = {str(number): option for number, option in enumerate(question.options, start=1)}
    return numbered.get(answer.strip(), answer)


def options(question: Question, most: int = 8) -> str:
    shown = list(question.options.items())[:most]
    rows = [
        f"  {number}. {answer}: {label}{'  (the plan)' if answer == question.planned else ''}"
        for number, (answer, label) in enumerate(shown, start=1)
    ]
    if len(question.options) > most:
        rows.append(f"  … and {len(question.options) - most} more")
    return lines(question.prompt, *rows)


def alternatives(game: Game, choices: Iterable[Question]) -> list[str]:
    return [options(choice) for choice in choices if choice.name.partition(":")[0] in game.listed_choices]


def bars(chances: Mapping[int, Fraction]) -> str:
    """A bar chart, with the chance of each amount and of at least that much."""
    spans = _spans(chances)
    tallest = max(chance for _, chance in spans)
    left = Fraction(1)
    rows = []
    for label, chance in spans:
        rows.append((label, _bar(chance / tallest), chance, left))
        left -= chance
    return table(("", "", "Chance", "At least"), rows)


def _spans(chances: Mapping[int, Fraction]) -> list[tuple[str, Fraction]]:
    """A long tail shares one bar, and a wide spread has several amounts to a bar."""
    amounts = list(chances)
    tail: list[int] = []
    while len(amounts) > 12 and sum(chances[amount] for amount in (*tail, amounts[-1])) < 0.01:
        tail.insert(0, amounts.pop())
    groups = [[amounts.pop(0)]]
    if amounts:
        step = 1 if len(amounts) < _MOST_BARS else ceil((amounts[-1] - amounts[0] + 1) / _MOST_BARS)
        bins: dict[int, list[int]] = {}
        for amount in amounts:
            bins.setdefault((amount - amounts[0]) // step, []).append(amount)
        groups += bins.values()
    return [
        (
            f"{group[0]} to {group[-1]}" if len(group) > 1 else str(group[0]),
            sum(map(chances.__getitem__, group), Fraction(0)),
        )
        for group in [*groups, tail]
        if group
    ]


def _bar(share: Fraction) -> str:
    whole, eighths = divmod(max(1, round(share * _BAR_WIDTH * 8)), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
