"""All that the Odds page shows of a draft, worked out in one call to a worker process."""

from typing import Any, NamedTuple

from fracas.analysis.odds.edits import EditedOdds
from fracas.core import limits
from fracas.core.actions import require_legal
from fracas.core.display import CAUGHT, LANDED
from fracas.core.errors import FracasError, TooMuchWork
from fracas.core.report import Report
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.formats.scenario_file import scenario_from_data
from fracas.service.arguments import require_count
from fracas.service.attacks import attack
from fracas.service.odds import OddsResult, odds
from fracas.service.pages.map_views import MapView, attack_map_view, map_view
from fracas.service.pages.odds_view import OddsView
from fracas.service.statuses import CheckedTrait

REPEATS = "Attacks in a row"
"""The label of the field that says how often the attack is repeated."""
_MOST_STEPS = 60_000
"""A few seconds' work. A page cannot follow the next change until this one is answered."""
_EDITED_ODDS = EditedOdds(_MOST_STEPS)
"""Each worker process has its own, and answers one question at a time."""
_FEWEST_TRIES, _MOST_TRIES = 100, 4_000
_SAMPLED_TURNS = 20_000
"""Summed over the tries and the combatants."""


class DraftOdds(NamedTuple):
    odds: OddsView | None = None
    mistake: FracasError | None = None
    map_view: MapView | None = None
    """There is one even for an attack that is refused, since moving someone may make it legal."""


def draft_odds(data: Data, repeat: int = 1) -> DraftOdds:
    try:
        require_count(REPEATS, repeat, limits.REPEATS)
        scenario = scenario_from_data(data)
    except FracasError as error:
        return DraftOdds(mistake=error)
    try:
        result = _quick_odds(scenario, repeat)
        return DraftOdds(OddsView.of(result), map_view=_map_view(scenario, result))
    except FracasError as error:
        return DraftOdds(mistake=error, map_view=map_view(scenario.opening))


def rolled_once(data: Data) -> tuple[Report, tuple[CheckedTrait, ...]]:
    result = attack(scenario_from_data(data))
    return result.report, result.not_applied


def _quick_odds(scenario: Scenario, repeat: int) -> OddsResult:
    """Exact where that is quick. A sampled answer's sentence says that it is one."""
    fight, action = scenario.at_single_attack(), scenario.attack
    require_legal(fight, action)
    try:
        exact = _EDITED_ODDS.odds(fight, action, repeat)
    except TooMuchWork:
        tries = _SAMPLED_TURNS // (repeat * len(fight.combatants))
        return odds(scenario, repeat=repeat, sample=min(max(tries, _FEWEST_TRIES), _MOST_TRIES))
    return OddsResult(fight, action, exact, repeat, warnings=scenario.warnings)


def _map_view(scenario: Scenario, result: OddsResult) -> MapView | None:
    caught = [name for name, each in result.combatants.items() if each.conditions.get(CAUGHT, 0) >= 0.5]
    landings: Any = result.odds.facts.get(LANDED, ())
    return attack_map_view(result.fight, scenario.attack, caught, filter(None, landings))
