"""What a player's log gives away."""

import pytest

from fracas.service.fights.viewer import Viewer
from tests.games.starwars.table import bout, foe, hero, rifle


def seen_by(player, attacker, target):
    fight = bout(attacker, target)
    report = fight.do("attack", {"attack": "1 success, 1 triumph", "critical": 1})
    seen = Viewer(player=player).visibility(fight.fight).report(report)
    return [seen.summary, *(step.text for step in seen.steps)]


@pytest.mark.parametrize(
    "secret",
    [
        {"soak": 6},
        {"wound_threshold": 20},
        {"armor": {"qualities": "Cortosis"}},
        {"talents": ["Durable 2", "Reflect 1", "Sucker Punch"]},
    ],
)
def test_the_attacker_learns_none_of_the_targets_numbers(secret):
    attacker = hero(rifle("Pierce 2"))
    assert seen_by("Hero", attacker, foe(**secret)) == seen_by("Hero", attacker, foe())


def test_the_target_learns_none_of_the_attackers_numbers():
    deadly = hero(rifle("Pierce 3, Accurate 1", damage=12), agility=5, talents=["Point Blank 2"])
    assert seen_by("Foe", deadly, foe()) == seen_by("Foe", hero(), foe())


def test_the_target_does_not_see_what_vicious_added():
    assert not [line for line in seen_by("Foe", hero(rifle("Vicious 2")), foe()) if "20" in line]


def test_defense_and_adversary_show_only_as_the_dice_to_pick_up():
    seen = "\n".join(seen_by("Hero", hero(), foe(ranged_defense=1, adversary=1)))
    assert "(yygrk)" in seen
    assert "Defense" not in seen
    assert "Adversary" not in seen
