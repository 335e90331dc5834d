import pytest

from fracas.core.errors import FracasError, IllegalAction
from fracas.testing import Bout
from tests.games.counts.table import bout, fighter, pains, scene, standing, status


def drawn(rules=None, **archer):
    """On Count 4, with a bow drawn."""
    fight = bout(fighter("Archer", "bow", "dagger", **archer), fighter("Thief", "dagger"), rules=rules)
    fight.do("ready")
    assert fight.next().summary == "Count 4. Archer has a shot ready."
    return fight


def holds(fight):
    return any(line.startswith("holds a shot") for line in status(fight, "Archer"))


def stab(fight, **fields):
    fight.do("attack", attacker="Thief", **fields)
    return fight.next()


def test_a_shot_is_held_for_free_and_loosed_on_any_count():
    fight = drawn()
    fight.do("advance", counts=7)
    assert fight.do("loose").summary.startswith("Archer hits Thief. Thief takes 4 Pain")
    assert (fight.fight.time, "Archer" in fight.actors) == (11, True)
    with pytest.raises(IllegalAction, match="holds no shot"):
        fight.do("loose")


def test_nothing_is_loosed_or_aimed_before_it_is_ready():
    fight = bout(fighter("Archer", "bow"), fighter("Thief", "dagger"))
    fight.do("attack", aim=2)
    fight.do("advance", counts=3)
    for action in ("loose", "aim"):
        with pytest.raises(IllegalAction, match="holds no shot"):
            fight.do(action, who="Archer")
    with pytest.raises(FracasError, match="only a ranged weapon"):
        fight.do("ready", who="Thief")


def test_aim_adds_up_to_prowess():
    fight = drawn()
    fight.do("aim", counts=2)
    fight.next()
    with pytest.raises(IllegalAction, match="Prowess of 5"):
        fight.do("aim", counts=4)
    fight.do("aim")
    fight.next()
    assert "5 Prowess + 5 Careful Aim" in fight.do("loose").explanation
    assert (fight.fight.time, pains(fight)["Thief"]) == (9, 9)


def test_a_shot_loosed_early_has_the_aim_so_far():
    fight = drawn()
    fight.do("aim")
    fight.do("advance", counts=2)
    fight.do("loose", who="Archer")
    assert (pains(fight)["Thief"], fight["Archer"].due) == (6, ())


def test_so_has_a_declared_attack():
    fight = bout(fighter("Archer", "bow"), fighter("Thief", prowess=0))
    fight.do("attack", shift=-1, aim=4)
    fight.do("advance", counts=5)
    fight.do("loose", who="Archer")
    assert (pains(fight)["Thief"], fight["Archer"].due) == (4 + 5 - 1 + 2, ())


@pytest.mark.parametrize(
    ("action", "fields"),
    [("declare", {"what": "open a door", "counts": 1}), ("attack", {"weapon": "dagger"})],
)
def test_any_action_loses_the_shot(action, fields):
    fight = drawn()
    assert "to another Action" in fight.do(action, **fields).explanation
    fight.do("abandon", who="Archer")
    assert not holds(fight)


def test_moving_faster_than_a_stride_loses_the_shot():
    fight = drawn()
    fight.do("move", to="spear's reach", counts=2)
    fight.next()
    assert holds(fight)
    report = fight.do("move", to="bowshot", counts=1, faster_than_stride=True)
    assert "to moving faster than a Stride" in report.explanation
    assert not holds(fight)


def test_a_shot_loosed_at_a_stride_does_not_stop_the_move():
    fight = drawn()
    fight.do("move", to="bowshot", counts=2)
    with pytest.raises(IllegalAction, match="something else on the clock"):
        fight.do("loose", who="Archer", after=1)
    fight.do("loose", who="Archer")
    assert "at Bowshot" in fight.next().summary


def test_a_defensive_maneuver_loses_the_shot():
    fight = drawn()
    report = stab(fight, defense="active")
    assert report.summary == "Count 6. Thief misses Archer. Archer loses the shot."
    assert "to a Defensive Maneuver" in report.explanation
    assert not holds(fight)


def test_damage_loses_the_shot_and_its_aim_even_through_plate():
    fight = drawn(armor="plate")
    fight.do("aim")
    assert "to Damage" in stab(fight).explanation
    assert (holds(fight), pains(fight)["Archer"], fight["Archer"].due) == (False, 0, ())


@pytest.mark.parametrize(("armor", "kept"), [("plate", True), ("padded", False)])
def test_a_switch_spoils_the_shot_only_on_pain(armor, kept):
    fight = drawn({"held_shot_lost_on": "pain"}, armor=armor)
    stab(fight)
    assert holds(fight) == kept


def test_waiting_and_being_missed_by_fate_keep_the_shot():
    fight = drawn()
    fight.do("wait", counts=5)
    fight.do("attack", attacker="Thief")
    fight.next(dice={"lots": "miss"})
    assert holds(fight)


@pytest.mark.parametrize(("shift", "hurt"), [(-1, 6), (0, 6), (1, 0), (2, 6)])
def test_a_declared_shot_is_at_risk_only_between_readying_and_loosing(shift, hurt):
    fight = bout(fighter("Archer", "bow"), fighter("Foe", "sword"))
    fight.do("attack", aim=2)
    fight.do("attack", shift=shift)
    fight.until_turn_of("Archer")
    assert pains(fight)["Foe"] == hurt


def test_two_held_shots_can_fly_together():
    fight = bout(fighter("A", "bow", pain_limit=4), fighter("B", "bow", pain_limit=4))
    fight.do("ready")
    fight.do("ready")
    fight.next()
    fight.do("loose", after=0)
    fight.do("loose", after=0)
    assert "loses the shot" not in fight.next().summary
    assert (fight.fight.time, standing(fight)) == (4, [])


def test_an_archer_whose_target_falls_keeps_the_shot_but_not_into_the_next_fight():
    friends = fighter("Archer", "bow", side="x"), fighter("Friend", "dagger", side="x")
    fight = bout(*friends, fighter("Foe", pain_limit=1))
    fight.do("attack")
    fight.do("attack")
    fight.until_turn_of("Archer")
    assert holds(fight)
    assert not fight.fight.game.carry_over(fight["Archer"]).values


def test_a_wasted_punch_does_not_draw_the_bow():
    fight = bout(fighter("Archer", "bow"), fighter("Thief"))
    fight.do("attack", weapon="punch")
    fight.do("move", to="bowshot", counts=1)
    fight.until_turn_of("Archer")
    assert "finds Thief out of reach" in fight.explanation
    assert not holds(fight)


def test_how_far_a_shot_carries_is_left_to_the_game_master():
    fight = bout(fighter("Archer", "thrown weapon"), fighter("Thief"), distance="flight")
    assert "whether the thrown weapon carries to Flight" in fight.do("attack").explanation


def test_the_counters_offered_to_the_game_master_are_those_of_a_held_shot():
    fight = bout(fighter("Archer", "bow"), fighter("Thief", "dagger"))
    fight.do("ready", shift=-1)
    fight.next()
    fight.do("aim", counts=2)
    fight.next()
    counters = fight.fight.game.counters
    assert [fight["Archer"].values[key] for key in counters(fight["Archer"])] == [4, -1, 2]
    assert not counters(fight["Thief"])


def test_pain_that_is_paid_for_a_reaction_loses_a_held_shot():
    ward = {"name": "Ward", "kind": "property", "use": "reaction", "cost": {"pain": 1}}
    duel = scene(fighter("Archer", "bow, Ward"), fighter("Thug", "dagger"))
    fight = Bout(duel | {"homebrew": [ward | {"modifiers": {"defense": 2}}]})
    fight.do("ready", who="Archer")
    fight.next()
    fight.do("attack", attacker="Thug", targets=["Archer"])
    fight.next()
    assert pains(fight)["Archer"] == 1
    assert "holds a shot" not in status(fight, "Archer")
