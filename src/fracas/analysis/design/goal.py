"""What a search is asked, and what it answers."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from fracas.analysis.workers import Workers
from fracas.core import limits
from fracas.core.combatant import Point
from fracas.core.display import Listing
from fracas.core.game import Game
from fracas.core.registry import entry_points_of
from fracas.core.scenario import Scenario
from fracas.core.spec import Spec

Turns = Annotated[int, Field(ge=1, le=limits.REPEATS.most)]


@dataclass(frozen=True)
class Search:
    summary: str
    ranking: Listing
    """Best first. Its first column names the candidate."""
    score: str
    """The column that it is ranked by."""
    best: Mapping[str, Any]
    """What to write in the scenario to get the best: `weapon`, or `attack` for fields of `[attack]`."""
    tried: int
    exhaustive: bool
    method: str
    """What was searched, as a sentence."""
    more: tuple[Listing, ...] = ()
    worth_showing: int = 10
    """How many rows to list, unless the user says."""
    ground: Mapping[Point, float] = field(default_factory=dict)
    """In a game with a map, the score of each point that was tried, best first."""


NOTHING_YET = Search("", Listing("ranking", "", ("name",), ()), "", {}, 0, False, "")


class Goal(Spec):
    """The first line of a subclass's docstring says what it finds. Its fields are the user's options."""

    @abstractmethod
    def search(self, scenario: Scenario, workers: Workers) -> Search:
        """After a stop it answers from what was tried, and with `NOTHING_YET` if nothing was."""


def goal_for(game: Game) -> type[Goal]:
    """The search that the game registers under `fracas.designs`, or else the one that suits any game."""
    from fracas.analysis.design.generic import BestAttack

    point = entry_points_of("fracas.designs").get(game.id)
    goal: type[Goal] = point.load() if point else BestAttack
    return goal
