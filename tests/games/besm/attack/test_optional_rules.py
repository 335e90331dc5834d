"""Energy on a roll, and called shots. Ace deals 21 with ACV 6, and Foe has DCV 5, Soul 7 and 55 Energy."""

import pytest

from fracas.core.errors import IllegalAction
from tests.games.besm.table import (
    HIT,
    MAJOR_OBSTACLE,
    MINOR_EDGE,
    MINOR_OBSTACLE,
    PLAIN,
    bout,
    dice_of,
    lost,
    strike,
)

ENERGY, CALLED = {"energy_on_rolls": True}, {"called_shots": True}


def test_both_are_off_by_default():
    assert lost(strike(), "energy") == 0
    with pytest.raises(IllegalAction, match="optional rule"):
        strike(called_shot="knockout")


@pytest.mark.parametrize("weapon", ["Arm", "Unarmed"])
def test_energy_buys_a_hit_or_a_defence(weapon):
    bought = strike(rules=ENERGY, weapon=weapon, dice={"energy:Ace": "plus 4"})
    assert (bought.hit, lost(bought, "energy", "Ace"), lost(bought, "energy")) == (True, 40, 0)
    defended = strike(rules=ENERGY, weapon=weapon)
    assert (defended.hit, lost(defended, "energy")) == (False, 20)


def test_the_soul_stat_is_the_most():
    assert strike(rules=ENERGY, foe={"soul": 1, "dcv": 5, "energy": 100}).hit


@pytest.mark.parametrize(
    ("shot", "traits", "attack", "defence", "damage"),
    [
        ("disarm", "", MINOR_OBSTACLE, PLAIN, 0),
        ("disarm", "Range", MAJOR_OBSTACLE, PLAIN, 0),
        ("knockout", "", MINOR_OBSTACLE, PLAIN, 6),
        ("reduce armour", "", MINOR_OBSTACLE, PLAIN, 9),
        ("bypass armour", "", MAJOR_OBSTACLE, PLAIN, 11),
        ("vital spot", "", MAJOR_OBSTACLE, PLAIN, 12),
        ("large spot", "", MINOR_OBSTACLE, PLAIN, 6),
        ("small spot", "", MAJOR_OBSTACLE, PLAIN, 6),
        ("tiny spot", "", MAJOR_OBSTACLE, MINOR_EDGE, 6),
        ("touch", "", MINOR_EDGE, PLAIN, 0),
    ],
)
def test_called_shots(shot, traits, attack, defence, damage):
    foe = {"attributes": ["Armour 1: Gap", "Force Field 1"]}
    result = strike(traits, rules=CALLED, called_shot=shot, foe=foe)
    assert (dice_of(result, "attack"), dice_of(result, "defence"), lost(result)) == (attack, defence, damage)


def test_armour_without_a_gap_cannot_be_bypassed():
    with pytest.raises(IllegalAction, match="Gap"):
        strike(rules=CALLED, called_shot="bypass_armour", foe={"armour_rating": 10})


@pytest.mark.parametrize("traits", ["", "Stoppable"])
def test_a_knockout_cannot_kill_even_if_it_lands_later(traits):
    fight = bout(traits, 30, rules=CALLED)
    fight.do("attack", {"attack": 12} if traits else HIT, called_shot="knockout")
    fight.until_turn_of("Ace")
    assert (fight["Foe"].harm["health"], fight["Foe"].has("dead")) == (156, False)
