"""The options that simulate and balance share: how the fights are played."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

import typer

from fracas.analysis.simulation.tactics import EVERYONE_ELSE, TACTICS

Side = Annotated[
    str | None,
    typer.Option("--side", metavar="NAME", help="The party's side. By default party, or else the first."),
]
Seed = Annotated[int, typer.Option("--seed", help="The same seed gives the same answer.")]
Tactics = Annotated[
    list[str] | None,
    typer.Option(
        "--tactic",
        metavar="[WHO=]NAME",
        help=f"For everybody, or for a side or combatant: {', '.join(TACTICS)}.",
    ),
]
Morale = Annotated[
    list[str] | None,
    typer.Option(
        "--morale",
        metavar="[SIDE=]50%",
        help="Every side, or that one, flees after such losses. A side's name alone means 50%.",
    ),
]
Limit = Annotated[int | None, typer.Option("--limit", help="Call a draw after this many rounds, or Counts.")]


class HowToPlay(TypedDict):
    tactics: dict[str, str]
    morale: dict[str, str | bool]
    limit: int | None


def how_to_play(tactics: Sequence[str] | None, morale: Sequence[str] | None, limit: int | None) -> HowToPlay:
    return {
        "tactics": dict(map(_for_whom, tactics or ())),
        "morale": dict(map(_morale, morale or ())),
        "limit": limit,
    }


def _for_whom(written: str) -> tuple[str, str]:
    who, _, value = written.rpartition("=")
    return who.strip() or EVERYONE_ELSE, value.strip()


def _morale(written: str) -> tuple[str, str | bool]:
    is_side = "=" not in written and any(map(str.isalpha, written))
    return (written, True) if is_side else _for_whom(written)
