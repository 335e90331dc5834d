"""Conditions that the game master adds and ends."""

import pytest

import fracas
from fracas.games.besm import GAME
from fracas.games.besm.actions.care import CureEffect
from tests.games.besm.table import HIT, arm, scene


def begin(traits="", **setting):
    return fracas.new_fight(
        scene(traits, **setting), seed=1, dice={"initiative:Ace": 12, "initiative:Foe": 2}
    )


def add(fight, condition, who="Foe", **fields):
    return fight.act("add-condition", {"who": who, "condition": condition, **fields})


def lost_by_round(fight, rounds):
    totals = []
    for _ in range(rounds):
        fight.act("next")
        fight.act("next")
        totals.append(fight.show().combatants["Foe"].harm["health"])
    return totals


def held(fight, who="Foe"):
    return [each.name for each in fight.show().combatants[who].conditions]


def test_continuing_does_its_value_each_round_while_it_lasts():
    fight = begin(foe={"armour_rating": 20})
    add(fight, "continuing", value=5, lasts=2)
    assert lost_by_round(fight, 3) == [5, 10, 10]
    assert (held(fight), fight.show().coming) == ([], ())


def test_continuing_with_no_end_goes_on_into_the_next_fight_and_stops_after_an_hour():
    fight = begin(foe={"health": 5000})
    add(fight, "continuing", value=1)
    assert lost_by_round(fight, 2) == [1, 2]
    assert GAME.carry_over(fight.state.combatants["Foe"]).coming("continuing").when.time == 1
    fight.act("pass-time", {"hours": 2})
    assert (fight.show().combatants["Foe"].harm["health"], held(fight)) == (1200, [])


def test_hourly_continuing_recurs_until_it_is_ended_and_then_heals():
    fight = begin()
    add(fight, "continuing", value=7, detail="Hourly")
    fight.act("pass-time", {"hours": 1}, dice={"continuing": 2})
    assert "7 of the damage is Continuing" in fight.show().combatants["Foe"].status
    fight.act("end-condition", {"who": "Foe", "condition": "continuing"})
    fight.act("pass-time", {"days": 1})
    assert fight.show().combatants["Foe"].harm["health"] == 7 - 5


def test_ending_one_continuing_leaves_another():
    fight = begin()
    add(fight, "continuing", value=5, detail="acid")
    add(fight, "continuing", value=2, detail="fire")
    fight.act("end-condition", {"who": "Foe", "condition": "continuing", "detail": "acid"})
    assert lost_by_round(fight, 1) == [2]


@pytest.mark.parametrize(
    ("traits", "dice", "condition", "entry"),
    [
        ("Continuing 2", HIT, "continuing", "Arm bites"),
        ("Continuing: daily", HIT, "continuing", "Arm recurs"),
        ("Homing: heat", {"attack": 5, "defence": 7}, "tracked", "Arm returns"),
    ],
)
def test_a_condition_and_what_is_coming_for_it_end_together(traits, dice, condition, entry):
    fight = begin(traits)
    fight.act("attack", dice=dice)
    assert CureEffect.choices(fight.state, "effect", {"target": "Foe"}).options == (condition, "incurable")
    for action, fields in [
        ("end-condition", {"who": "Foe", "condition": condition}),
        ("cancel-due", {"who": "Foe", "what": entry}),
        ("cure", {"target": "Foe", "effect": condition}),
    ]:
        fight.act(action, fields)
        assert held(fight) == []
        assert [each.what for each in fight.show().coming if "recovery" not in each.what] == []
        fight.undo()


@pytest.mark.parametrize(
    ("condition", "fields", "words"),
    [
        ("continuing", {}, "needs the damage that it does"),
        ("contagious", {}, "needs a weapon"),
        ("tracked", {}, "needs a Homing shot"),
        ("jammed", {"detail": "Bow"}, "needs one of Foe's weapons"),
        ("lingering", {}, "needs one of Foe's weapons"),
        ("field_off", {}, "Foe has none"),
        ("inside_reach", {"detail": "Nobody"}, "needs the wielder"),
        ("tangled", {}, "any cut frees it"),
        ("fallen", {}, "one climb"),
        ("deafened", {}, "rules on what losing hearing costs"),
    ],
)
def test_a_condition_that_can_do_nothing_says_what_it_lacks(condition, fields, words):
    result = add(begin(), condition, **fields)
    assert words in result.summary + result.report.explanation
    assert "will take more damage" not in result.summary


@pytest.mark.parametrize(("fields", "damage"), [({"detail": "arm"}, 21), ({"value": 4}, 4)])
def test_a_contagion_is_passed_on_by_touch(fields, damage):
    fight = begin("Contagious")
    add(fight, "contagious", **fields)
    assert fight.act("touch", {"who": "Ace", "target": "Foe"}).combatants["Ace"].harm["health"] == damage


def test_the_card_shows_the_weapon_in_hand():
    fight = begin(ace={"weapons": [arm(), arm(name="Bow")]})

    def status():
        return fight.show().combatants["Ace"].status

    assert "Arm in hand" in status()
    fight.act("attack", {"weapon": "Bow"})
    assert "Bow in hand" in status()
    add(fight, "disarmed", "Ace", detail="bow")
    assert "No weapon in hand" in status()
    fight.act("end-condition", {"who": "Ace", "condition": "disarmed"})
    assert "Bow in hand" in status()


def test_a_field_that_is_put_off_recovers():
    fight = begin(foe={"force_field": 1})
    fight.act("attack", dice=HIT)
    add(fight, "field_off")
    fight.act("next")
    assert "Force Field regains a level" in fight.log(last=1).entries[0].summary


def test_the_card_names_special_wounds_in_words():
    fight = begin("Incurable, Stun, Drain: Mind")
    fight.act("attack", dice=HIT)
    foe = fight.show().combatants["Foe"]
    assert "21 of the damage is Stun and Incurable 1" in foe.status
    assert "1 of the lost Mind is Stun and Incurable 1" in foe.status
    assert all(foe.counter_meanings[key] for key, _ in foe.counters)
    assert "incurable1" not in str(fight.show())
