"""All that the Odds page shows of a draft, worked out in one trip to another process."""

from typing import Any, NamedTuple

from fracas.core.display import CAUGHT, LANDED
from fracas.core.errors import FracasError, TooMuchWork
from fracas.core.report import Report
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.formats.scenario_file import scenario_from_data
from fracas.service.attacks import attack
from fracas.service.odds import OddsResult, odds
from fracas.service.odds_view import OddsView
from fracas.service.scenes import Scene, aimed_scene, scene_of

_TRIES = 4_000


class Outlook(NamedTuple):
    odds: OddsView | None = None
    mistake: str = ""
    scene: Scene | None = None
    """There is one even for an attack that is refused, since moving someone may be the cure."""


def outlook(data: Data, repeat: int = 1) -> Outlook:
    try:
        scenario = scenario_from_data(data)
    except FracasError as error:
        return Outlook(mistake=str(error))
    try:
        result = best_known_odds(scenario, repeat)
        return Outlook(OddsView.of(result), scene=_scene(scenario, result))
    except FracasError as error:
        return Outlook(mistake=str(error), scene=scene_of(scenario.opening))


def best_known_odds(scenario: Scenario, repeat: int = 1) -> OddsResult:
    """Exact where that is not too much work. A sampled answer's sentence says that it is one."""
    try:
        return odds(scenario, repeat=repeat)
    except TooMuchWork:
        return odds(scenario, repeat=repeat, sample=max(200, _TRIES // repeat))


def rolled_once(data: Data) -> Report:
    return attack(scenario_from_data(data)).report


def _scene(scenario: Scenario, result: OddsResult) -> Scene | None:
    caught = [name for name, each in result.combatants.items() if each.conditions.get(CAUGHT, 0) >= 0.5]
    landings: Any = result.odds.facts.get(LANDED, ())
    return aimed_scene(result.fight, scenario.attack, caught, filter(None, landings))
