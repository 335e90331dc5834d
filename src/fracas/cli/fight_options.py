"""The options that simulate and balance share: how the fights are played."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

import typer

from fracas.analysis.simulation.tactics import EVERYONE_ELSE, TACTICS
from fracas.service.studies.simulation import written_morale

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
    pairs = (each.rpartition("=") for each in tactics or ())
    by_whom = {who.strip() or EVERYONE_ELSE: tactic.strip() for who, _, tactic in pairs}
    return {"tactics": by_whom, "morale": written_morale(morale or ()), "limit": limit}
