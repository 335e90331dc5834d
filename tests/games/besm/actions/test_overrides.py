import pytest

from fracas import IllegalAction, InvalidInput
from fracas.core.gm_actions import RemoveCombatant
from fracas.core.gm_homebrew import AddHomebrew
from fracas.core.gm_setters import SetDistance, SetField, SetHarm
from tests.games.besm.table import bout, extra


def apart(fight, one, other):
    return fight.fight.game.distance(fight.fight, one, other)


def ride():
    return bout(others=[extra("Pal", "us", aboard="Ace")], distance=100)


def test_a_stoppable_shot_flies_on_when_one_of_its_targets_leaves():
    fight = bout("Range, Area; Stoppable 1", others=[extra("Pal")])
    fight.do("attack", {"attack": 12}, targets=["Pal", "Foe"])
    fight.take(RemoveCombatant(who="Pal"))
    fight.next()
    fight.next({"defence": 2})
    assert fight["Foe"].harm["health"] == 21


@pytest.mark.parametrize("leaver", ["Foe", "Ace"])
def test_a_stoppable_shot_is_called_off_with_its_only_target_or_its_shooter(leaver):
    fight = bout("Range; Stoppable 1", others=[extra("Pal")])
    fight.do("attack", {"attack": 12}, targets=["Foe"])
    assert "Arm arrives is called off" in fight.take(RemoveCombatant(who=leaver)).explanation
    assert not any(each.due for each in fight.fight.combatants.values())


def test_a_homing_shot_returns_though_its_shooter_has_left():
    """5 + 6 ACV misses 7 + 5 DCV by 1."""
    fight = bout("Range, Homing: radar", others=[extra("Pal", "us")])
    fight.do("attack", {"attack": 5, "defence": 7})
    fight.take(RemoveCombatant(who="Ace"))
    fight.next()
    fight.next()
    fight.next({"attack": 12, "defence": 2})
    assert fight["Foe"].harm["health"] == 21


def test_a_stat_that_is_set_to_nothing_paralyses_until_it_is_set_back():
    fight = bout()
    fight.take(SetHarm(who="Foe", track="body", to=5))
    assert fight["Foe"].has("paralysed")
    fight.take(SetField(who="Foe", key="body", to=6))
    assert not fight["Foe"].has("paralysed")
    fight.take(SetHarm(who="Foe", track="body", to=6))
    fight.take(SetHarm(who="Foe", track="body", to=0))
    assert not fight["Foe"].has("paralysed")


@pytest.mark.parametrize(("who", "other"), [("Pal", "Foe"), ("Foe", "Pal"), ("Ace", "Foe")])
def test_a_passenger_is_placed_with_its_vehicle_and_gets_off_there(who, other):
    fight = ride()
    fight.take(SetDistance(who=who, others=(other,), to=7))
    assert apart(fight, "Ace", "Foe") == 7
    fight.take(SetField(who="Pal", key="aboard", to=""))
    fight.take(SetDistance(who="Ace", others=("Foe",), to=50))
    assert apart(fight, "Pal", "Foe") == 7


def test_a_passenger_is_left_where_its_vehicle_was_put():
    fight = ride()
    fight.take(SetDistance(who="Foe", others=("Ace",), to=7))
    fight.take(RemoveCombatant(who="Ace"))
    assert apart(fight, "Pal", "Foe") == 7


def test_a_vehicle_with_a_foe_aboard_is_placed_from_the_other_foes():
    fight = bout(others=[extra("Captive", aboard="Ace")], distance=100)
    report = fight.take(SetDistance(who="Ace", others=("Captive", "Foe"), to=7))
    assert "from Ace to Foe: 7 m" in report.summary
    assert (apart(fight, "Ace", "Foe"), apart(fight, "Ace", "Captive")) == (7, 0)


def test_a_passenger_cannot_be_put_apart_from_its_vehicle_or_aboard_nobody():
    with pytest.raises(InvalidInput, match="travel together"):
        ride().take(SetDistance(who="Pal", others=("Ace",), to=7))
    with pytest.raises(InvalidInput, match='Did you mean "Foe"'):
        ride().take(SetField(who="Pal", key="aboard", to="Foee"))


def test_one_who_is_put_far_off_is_no_longer_inside_a_reach():
    fight = bout(foe={"weapons": ['Weapon Level 3 "Pike" (Reach)']})
    fight.until_turn_of("Ace")
    fight.do("close-in", target="Foe")
    assert fight["Ace"].has("inside_reach")
    fight.take(SetDistance(who="Ace", others=("Foe",), to=30))
    assert not fight["Ace"].has("inside_reach")


def test_weeks_cannot_pass_while_a_condition_works_in_every_round():
    fight = bout()
    fight.take(AddHomebrew(homebrew={"name": "mending", "each_turn": {"health": -1}}, who="Ace"))
    with pytest.raises(IllegalAction, match="at most a day"):
        fight.do("pass-time", days=14)
