import pytest

from fracas.core.gm_actions import RemoveCombatant
from fracas.core.gm_setters import SetField
from tests.games.counts.table import apart, bout, fighter, status


def archer_and_foes():
    foes = [fighter(name, "sword", side="them") for name in ("Near", "Far")]
    return bout(fighter("Archer", "bow"), *foes, distance="bowshot")


def holds_a_shot(fight):
    return any(line.startswith("holds a shot") for line in status(fight, "Archer"))


def rearm(fight, *weapons):
    return fight.take(SetField(who="Archer", key="weapons", to=list(weapons)))


@pytest.mark.parametrize(
    ("weapons", "is_kept"), [(["heavy crossbow"], False), (["bow: lengthy"], False), (["sword", "bow"], True)]
)
@pytest.mark.parametrize("is_ready", [True, False])
def test_a_shot_goes_with_the_weapon_that_was_readied(weapons, is_kept, is_ready):
    fight = archer_and_foes()
    fight.do("ready", who="Archer")
    if is_ready:
        fight.next()
    rearm(fight, *weapons)
    fight.next()
    assert holds_a_shot(fight) == is_kept


def test_a_lost_shot_does_not_come_back_with_a_later_weapon():
    fight = archer_and_foes()
    fight.do("ready", who="Archer")
    fight.next()
    assert "loses the shot" in rearm(fight, "sword").explanation
    rearm(fight, "crossbow")
    assert not holds_a_shot(fight)


def test_a_move_goes_on_when_one_of_several_foes_leaves():
    fight = archer_and_foes()
    fight.do("move", who="Archer", to="flight", counts=3)
    fight.take(RemoveCombatant(who="Near"))
    assert fight["Archer"].due[0].text == "moves to Flight from Far"
    fight.next()
    assert (fight.fight.time, apart(fight, "Archer", "Far")) == (3, "Flight")


def test_a_move_is_called_off_when_its_only_foe_leaves():
    fight = archer_and_foes()
    fight.do("move", who="Archer", to="flight", counts=3, targets=["Near"])
    assert "is called off" in fight.take(RemoveCombatant(who="Near")).explanation
    assert not fight["Archer"].due


def test_an_archer_keeps_the_shot_and_its_aim_when_the_target_leaves():
    """The bow is ready on Count 4, so it has been aimed for 1 Count by Count 5."""
    fight = archer_and_foes()
    fight.do("attack", attacker="Archer", targets=["Near"], aim=3)
    fight.do("advance", counts=5)
    fight.take(RemoveCombatant(who="Near"))
    assert "holds a shot, Offense +1" in status(fight, "Archer")
