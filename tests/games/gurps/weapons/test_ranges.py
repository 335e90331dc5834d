"""Minimum ranges, miles, rates of fire, and figures that are easy to misread."""

import pytest

import fracas
from fracas.games.gurps import GAME
from tests.games.gurps.table import at_most, bout, person, scene

READ = {
    "range 150/1.900": {"half_damage": 150, "max_range": 1900},
    "range 1.500/12.000 yds": {"half_damage": 1500, "max_range": 12000},
    "range 1.5": {"max_range": 1.5},
    "range 30-440": {"min_range": 30, "max_range": 440},
    "range 150/10-400": {"half_damage": 150, "min_range": 10, "max_range": 400},
    "range 10-150/400": {"half_damage": 150, "min_range": 10, "max_range": 400},
    "range 1/3 mi": {"half_damage": 1760, "max_range": 5280},
    "range 500 yd/1.125 miles": {"half_damage": 500, "max_range": 1980},
    "range x15/20": {"half_damage": "x15", "max_range": "x20"},
    "RoF 3/12": {"rate_of_fire": 3, "second_rate_of_fire": 12},
    "RoF 2x9/5x9": {"rate_of_fire": 2, "second_rate_of_fire": 5, "projectiles": 9},
    "RoF 9!": {"rate_of_fire": 9, "min_shots": 3},
    "shots 1,000(5)": {"shots": 1000, "reload": 5},
    "HT-2 effect severe pain range 20": {"resist": "HT-2", "effect": "severe_pain", "max_range": 20},
}


@pytest.mark.parametrize("clause", READ)
def test_a_figure_is_read_whole_and_printed_back(clause):
    card = fracas.weapon("gurps", f"2d pi; {clause}").card
    assert card.entry == {"name": "Weapon", "damage": "2d pi"} | READ[clause]
    assert fracas.weapon("gurps", card.line).card.entry == card.entry


@pytest.mark.parametrize(
    ("weapon", "message"),
    [
        ("2d burn; area 2,5", "one number"),
        ("2d pi; range 150/1 900", "one number"),
        ("2d pi; range 440-30", "beyond its maximum"),
        ("2d pi; RoF 3x9/3", "different loads"),
    ],
)
def test_a_figure_that_could_be_misread_is_refused(weapon, message):
    with pytest.raises(fracas.FracasError, match=message):
        fracas.weapon("gurps", weapon)


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("2d pi; range 1900/150", "1/2D is beyond"),
        ("2d cut; reach 1; parry 11", "whole score"),
        ("2d imp; reach 1; range 20", "melee weapon"),
        ("1d(2) burn; HT-3(0.5)", "two armor divisors"),
    ],
)
def test_a_figure_that_does_nothing_or_is_unlikely_is_warned_of(line, warning):
    assert warning in " ".join(fracas.weapon("gurps", line).card.warnings)


def test_nothing_inside_the_minimum_range_can_be_attacked():
    assert fracas.odds(scene("2d pi; range 30-440", person(at=(30, 0)))).hit == at_most(14 - 7)
    with pytest.raises(fracas.IllegalAction, match="minimum range of 30"):
        fracas.attack(scene("2d pi; range 30-440", person(at=(29, 0))))


def test_a_simulated_fighter_backs_out_to_its_minimum_range():
    fight = bout(scene("2d pi; range 12-440"))
    (attack,) = GAME.attack_options(fight.fight, "Attacker", "Target")
    fight.take(GAME.approach(fight.fight, attack))
    assert fight["Attacker"].at == (-5, 0)


def test_the_second_rate_of_fire_is_chosen_with_shots():
    def hit(**attack):
        return fracas.odds(scene("1d pi; RoF 3/12; Rcl 5", attack=attack)).hit

    assert (hit(), hit(shots=12)) == (at_most(14 - 4), at_most(14 - 4 + 2))
    with pytest.raises(fracas.IllegalAction, match="12 shots at most"):
        hit(shots=13)
    options = GAME.attack_options(bout(scene("1d pi; RoF 3/12")).fight, "Attacker", "Target")
    assert [attack.shots for attack in options] == [None, 12]


def test_full_auto_fires_at_least_a_quarter_of_its_rate():
    with pytest.raises(fracas.IllegalAction, match="at least 3 shots"):
        fracas.attack(scene("1d pi; RoF 9!", attack={"shots": 2}))


@pytest.mark.parametrize(
    ("weapon", "key", "figure", "warning"),
    [
        ("2d burn; area 2.500", "area", 2.5, '"2.500" is read as 2.5.'),
        ("2d burn; cone 20x2.500", "cone", {"range": 20, "width": 2.5}, '"2.500" is read as 2.5.'),
        ({"damage": "2d pi", "max_range": "1,5"}, "max_range", 15, '"1,5" is read as 15.'),
        ({"damage": "2d pi", "Max Range": "x1,5"}, "max_range", "x15", '"x1,5" is read as x15.'),
    ],
)
def test_a_doubtful_figure_opens_with_a_warning_of_how_it_is_read(weapon, key, figure, warning):
    card = fracas.weapon("gurps", weapon).card
    assert card.entry[key] == figure
    assert warning in " ".join(card.warnings)
    assert warning in " ".join(fracas.load(scene(weapon)).warnings)
