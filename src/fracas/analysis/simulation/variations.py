"""Varies a simulation: with the other tactics, or at each value of a sweep."""

from fracas.analysis.comparison.sweep import Sweep, Value
from fracas.analysis.simulation.setup import SimulationSetup
from fracas.analysis.simulation.tactics import TACTICS, best
from fracas.analysis.simulation.totals import Totals, play_fights
from fracas.analysis.variants import attacker_of, rebuilt, weapon_entry
from fracas.analysis.workers import Workers
from fracas.core.scenario import Scenario

_MOST_COMBATANTS_FOR_BEST = 12


def play_other_tactics(
    setup: SimulationSetup, played: Totals, fights: int, workers: Workers
) -> dict[str, Totals]:
    """Return the totals with everybody on each tactic. `played` serves for the one that they all had."""
    if not fights:
        return {}
    opening = setup.opening
    best_is_slow = len(opening.combatants) > _MOST_COMBATANTS_FOR_BEST or opening.game.sketch(opening)
    found: dict[str, Totals] = {}
    for name, tactic in TACTICS.items():
        if all(each is tactic for each in setup.tactics.values()):
            found[name] = played
        elif not (tactic is best and best_is_slow):
            found[name] = play_fights(setup.with_tactic(tactic), fights, workers)
    return {} if workers.stopped else found


def swept_scenario(scenario: Scenario, sweep: Sweep, value: Value) -> Scenario:
    fields = scenario.attack_fields
    if sweep.part == "attack":
        return rebuilt(scenario, sweep.choice_at(fields, fields, value))
    if sweep.part == "weapon":
        sheet, entry = attacker_of(scenario).sheet, weapon_entry(scenario)
        changed = sweep.weapon_at(scenario.game, entry, value)
        weapons = [changed if each is entry else each for each in sheet.source["weapons"]]
        return rebuilt(scenario, fields, sheet.revised({"weapons": weapons}))
    return sweep.scenario_at(scenario, value)
