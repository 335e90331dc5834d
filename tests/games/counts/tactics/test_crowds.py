from collections import Counter

import fracas
from fracas.analysis.simulation.simulated_fight import SimulatedFight
from fracas.service.studies.simulation import simulation_setup


def armies(each_side):
    soldier = {"prowess": 5, "pain_limit": 5, "weapons": ["sword"]}
    return [soldier | {"name": f"{side} {n}", "side": side} for side in "AB" for n in range(each_side)]


def first_count(combatants):
    scenario = fracas.load({"game": "counts", "combatants": combatants})
    simulated = SimulatedFight(simulation_setup(scenario, 1, "focus", 1), 1)
    simulated.play()
    return simulated


def test_an_army_sends_six_against_each_foe_and_a_smaller_band_all_against_one():
    assert Counter(first_count(armies(14)).targeted.values()) == {6: 4, 2: 2, 0: 22}
    assert Counter(first_count(armies(12)).targeted.values()) == {12: 2, 0: 22}


def test_the_order_in_which_an_army_is_written_changes_nothing():
    one, other = (first_count(armies(14)[::step]).fight.combatants for step in (1, -1))
    assert {name: each.due for name, each in one.items()} == {name: each.due for name, each in other.items()}
