"""A `Goal` is what a search is asked, and a `Search` is its answer."""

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
    """The best row comes first. The first column names the candidate."""
    score: str
    """The rows are ranked by this column."""
    best: Mapping[str, Any]
    """Write this in the scenario to get the best. Its key is `weapon`, or `attack` for `[attack]`."""
    tried: int
    exhaustive: bool
    method: str
    """This sentence says what was searched."""
    more: tuple[Listing, ...] = ()
    worth_showing: int = 10
    """This many rows are listed, unless the user asks for another number."""
    by_point: Mapping[Point, float] = field(default_factory=dict)
    """In a game with a map, this gives the score of each point that was tried, best first."""


NOTHING_YET = Search("", Listing("ranking", "", ("name",), ()), "", {}, 0, False, "")


class Goal(Spec):
    """The first line of a subclass's docstring says what it finds. Its fields are the user's options."""

    @abstractmethod
    def search(self, scenario: Scenario, workers: Workers) -> Search:
        """After a stop it answers from what was tried, and with `NOTHING_YET` if nothing was."""


def goal_for(game: Game) -> type[Goal]:
    """Return the search that the game registers under `fracas.designs`, or else the generic one."""
    from fracas.analysis.design.generic import BestAttack

    point = entry_points_of("fracas.designs").get(game.id)
    goal: type[Goal] = point.load() if point else BestAttack
    return goal
