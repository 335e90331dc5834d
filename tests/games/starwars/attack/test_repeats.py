from fractions import Fraction

import pytest

import fracas
from fracas.analysis.odds.exact import exact_odds
from fracas.testing.shortcuts import FullEnumerator, without_shortcuts
from tests.games.starwars.table import foe, hero, rifle, scene


def test_a_condition_that_the_attackers_talent_tests_for_is_kept():
    attacker = hero(talents=["Prey on the Weak 2"])
    question = scene(attacker, foe(conditions=["disoriented"]), pool="g", spend=["nothing"])
    # Three of the die's eight faces do 8 + 2 + 1 - 4 wounds, and one does a wound more.
    assert fracas.odds(question, repeat=3).combatants["Foe"].mean("wounds") == 3 * Fraction(3 * 7 + 8, 8)


@pytest.mark.parametrize(
    ("qualities", "talents", "purchase"),
    [
        ("Burn 2", [], "burn"),
        ("Slow-Firing 2", [], "nothing"),
        ("Guided 1, Limited Ammo 1", [], "guided"),
        ("Disorient 2", ["Prey on the Weak 1"], "disorient"),
        ("", ["Quick Strike 1"], "nothing"),
    ],
)
def test_later_rounds_give_the_same_odds_merged_as_apart(qualities, talents, purchase):
    attacker = hero(rifle(qualities), talents=talents, agility=1, skills={})
    target = foe(type="rival", wound_threshold=12, strain_threshold=None)
    question = fracas.load(scene(attacker, target, difficulty=0, boost=1, spend=[purchase]))
    fight, attack = question.at_single_attack(), question.attack
    with without_shortcuts(question.game):
        in_full = exact_odds(fight, attack, 5, FullEnumerator())
    assert exact_odds(fight, attack, 5) == in_full
