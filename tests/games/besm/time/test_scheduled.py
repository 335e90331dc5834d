"""Each rule that takes time, with the time passing."""

from fractions import Fraction

import pytest

import fracas
from fracas.core.effects import Harm
from fracas.core.errors import IllegalAction
from fracas.games.besm import GAME
from fracas.games.besm.state import defence_value, field_levels
from fracas.testing import Bout
from tests.games.besm.table import (
    HIT,
    MAJOR_OBSTACLE,
    MINOR_OBSTACLE,
    MISS,
    PLAIN,
    arm,
    bout,
    dice_of,
    extra,
    rounds_until_free,
    scene,
)


def struck(traits="", level=3, dice=None, **setting):
    fight = bout(traits, level, **setting)
    fight.do("attack", HIT | (dice or {}))
    return fight


def after(fight, track="health", who="Foe", dice=None, **span):
    fight.do("pass-time", dice, **span)
    return fight[who].harm[track]


def test_wounds_heal_by_body_points_a_day():
    fight = struck()
    assert [after(fight, hours=23), after(fight, hours=1), after(fight, days=2), after(fight, days=900)] == [
        21,
        16,
        6,
        0,
    ]
    assert not fight["Foe"].due


def test_stun_heals_by_body_points_an_hour():
    fight = struck("Stun")
    assert [after(fight, minutes=59), after(fight, minutes=1), after(fight, hours=4)] == [21, 16, 0]
    assert "Foe has recovered fully" in fight.explanation


def test_one_who_was_stunned_unconscious_gets_up_again():
    fight = struck("Stun", foe={"health": 20})
    assert GAME.defeated(fight["Foe"])
    fight.do("pass-time", hours=1)
    fight.next()
    assert fight.actors == ("Foe",)


def test_continuing_bites_at_the_end_of_each_later_round_through_armour():
    fight = struck("Continuing 2", foe={"armour_rating": 5})
    taken = []
    for _ in range(4):
        fight.until_turn_of("Ace")
        taken.append(fight["Foe"].harm["health"])
    assert taken == [16, 19, 22, 22]
    assert not fight["Foe"].has("continuing")


def test_continuing_by_the_round_repeats_no_other_effect_and_can_be_neutralised():
    fight = struck("Continuing 5, Drain: Mind")
    assert after(fight, rounds=2) == 25
    fight.do("cure", target="Foe", effect="continuing")
    assert (after(fight, rounds=5), fight["Foe"].harm["mind"]) == (25, 1)


def test_an_hourly_poison_recurs_whole_and_bars_healing_until_it_is_thrown_off():
    fight = struck("Continuing: hourly, Drain: Mind, Enervation")
    report = fight.do("pass-time", {"continuing": 9}, hours=1)
    assert (dice_of(report, "continuing"), dict(fight["Foe"].harm)) == (
        MAJOR_OBSTACLE,
        {"health": 42, "mind": 2, "energy": 10},
    )
    assert "cannot be restored" in fight.do("heal", target="Foe", points=30, means="repair").explanation
    assert after(fight, dice={"continuing": 10}, hours=1) == 42
    assert not fight["Foe"].has("continuing")
    assert after(fight, "mind", hours=1) == 1
    fight.do("heal", target="Foe", points=30)
    assert fight["Foe"].harm["health"] == 12


def test_a_daily_disease_is_rolled_at_a_minor_obstacle_and_runs_until_death():
    fight = struck("Continuing: daily", foe={"body": 2, "health": 40}, dice={"defence": 2})
    assert after(fight, hours=23) == 21
    assert dice_of(fight.do("pass-time", hours=1), "continuing") == MINOR_OBSTACLE
    assert after(fight, days=30) == 84
    assert fight["Foe"].has("dead")


def test_the_odds_of_an_hour_with_poison():
    # Body 5 needs 10 on the worst two of four dice: all at least 5, or a 4 and three 6s.
    odds = struck("Continuing: hourly").odds("pass-time", hours=1)
    assert odds.combatants["Foe"].harm["health"] == {0: Fraction(20, 1296), 21: Fraction(1276, 1296)}


def test_drain_lowers_combat_value_but_not_health_and_returns_a_point_an_hour():
    fight = struck("Drain 3: Soul", -1)
    assert (defence_value(fight["Foe"]), GAME.gauges(fight["Foe"])[0].limit) == (4, 60)
    assert [after(fight, "soul", hours=1), after(fight, "soul", hours=1)] == [2, 1]
    assert defence_value(fight["Foe"]) == 5


@pytest.mark.parametrize(("stat", "state"), [("body", "paralysed"), ("soul", "broken")])
def test_at_zero_one_cannot_act_until_a_point_returns(stat, state):
    fight = struck(f"Drain 2: {stat}", -1, foe={stat: 2})
    fight.next()
    with pytest.raises(IllegalAction, match=state):
        fight.do("attack")
    fight.do("pass-time", hours=1)
    assert fight.do("attack", {"attack": 12, "defence": 2}).hit


def test_energy_returns_by_the_hour_unless_the_switch_is_off():
    assert after(struck("Enervation 3", -1), "energy", hours=1) == 10
    assert after(struck("Enervation 3", -1, rules={"energy_recovery": False}), "energy", hours=1) == 15


@pytest.mark.parametrize(
    ("traits", "dice", "condition", "turns"),
    [
        ("Flare", {"flare": 4}, "blinded", 3),
        ("Incapacitating 2", {"incapacitating": 2}, "incapacitated", 1),
        ("Incapacitating 4", {"incapacitating": 2}, "incapacitated", 20),
        ("Irritant", {"irritant": 2}, "irritated", 20),
        ("Blight, Flare", {"blight": 2, "flare": 4}, "blinded", 6),
    ],
)
def test_how_many_turns_a_condition_costs(traits, dice, condition, turns):
    assert rounds_until_free(struck(traits, -1, dice), condition) == turns


def test_a_victim_who_has_already_acted_loses_its_next_turn():
    fight = bout(foe={"weapons": [arm("Incapacitating", -1)]})
    fight.next()
    fight.do("attack", {"attack": 12, "defence": 2, "incapacitating": 2})
    assert rounds_until_free(fight, "incapacitated", "Ace") == 1


def test_the_blinded_fight_at_an_obstacle_and_the_incapacitated_cannot_defend():
    fight = struck("Flare", -1, {"flare": 2})
    fight.next()
    assert dice_of(fight.do("attack"), "attack") == MAJOR_OBSTACLE
    fight = struck("Incapacitating 4", -1, {"incapacitating": 2})
    fight.until_turn_of("Ace")
    assert fight.odds("attack").hit == 1


@pytest.mark.parametrize(("switch", "dice"), [(False, PLAIN), (True, MINOR_OBSTACLE)])
def test_irritant_hinders_stat_rolls_once_however_often_it_lands(switch, dice):
    fight = struck("Irritant", -1, {"irritant": 2}, rules={"irritant_hinders_combat": switch})
    fight.until_turn_of("Ace")
    assert dice_of(fight.do("attack", HIT | {"irritant": 2}), "defence") == dice
    assert dice_of(fight.do("check", who="Foe"), "check") == MINOR_OBSTACLE


def test_an_incurable_irritant_lasts_until_it_is_cured():
    fight = struck("Irritant, Incurable", -1, {"irritant": 2})
    fight.do("pass-time", days=100)
    assert fight["Foe"].has("irritated")
    fight.do("cure", target="Foe", effect="irritated")
    assert not fight["Foe"].has("irritated")


@pytest.mark.parametrize(
    ("grade", "repaired", "in_six_days", "in_seven"), [(1, 20, 0, 0), (2, 20, 20, 15), (3, 21, 21, 21)]
)
def test_the_three_grades_of_incurable(grade, repaired, in_six_days, in_seven):
    fight = struck(f"Incurable {grade}")
    for means, left in (("healing", 21), ("regeneration", 21), ("drugs", 21), ("repair", repaired)):
        fight.do("heal", target="Foe", points=1, means=means)
        assert fight["Foe"].harm["health"] == left
    assert [after(fight, days=6), after(fight, days=1)] == [in_six_days, in_seven]


def test_incurable_3_holds_a_drain_too_until_its_special_cure():
    fight = struck("Incurable 3: a unicorn's tear, Drain: Mind")
    assert after(fight, "mind", days=3) == 1
    fight.do("cure", target="Foe", effect="incurable")
    assert (after(fight, days=1), fight["Foe"].harm["mind"]) == (16, 0)


def test_vampiric_2_restores_only_what_was_lost():
    fight = bout("Vampiric 2")
    fight.next()
    fight.do("attack", {"attack": 12, "defence": 2})
    assert fight["Ace"].harm["health"] == 5
    fight.next()
    fight.do("attack", HIT)
    assert fight["Ace"].harm["health"] == 0


def test_vampiric_4_goes_up_to_double_and_fades_by_the_minute():
    fight = struck("Vampiric 4, Drain 2: Mind, Enervation 3", ace={"health": 15})
    assert dict(fight["Ace"].harm) == {"health": -15, "energy": -15, "mind": -2}
    fight.do("pass-time", minutes=1)
    assert dict(fight["Ace"].harm) == {"health": -5, "energy": -5, "mind": -1}
    fight.do("pass-time", minutes=1)
    assert not fight["Ace"].harm


def test_homing_returns_once_after_a_miss_by_no_more_than_its_rank():
    assert not struck("Homing 2: radar", dice={"attack": 4, "defence": 8})["Foe"].has("tracked")
    for again, health in ((HIT, 21), ({"attack": 5, "defence": 7}, 0)):
        fight = struck("Homing 2: radar; Ammo", dice={"attack": 4, "defence": 7})
        fight.next()
        assert "comes round" in fight.next(again).summary
        assert (fight["Foe"].harm["health"], fight["Foe"].due, fight["Ace"].values["shots:Arm"]) == (
            health,
            (),
            1,
        )
        assert not fight["Foe"].has("tracked")


@pytest.mark.parametrize(("rank", "rounds"), [(1, 1), (2, 5), (3, 20), (4, 1200)])
def test_a_stoppable_shot_arrives_late(rank, rounds):
    fight = bout(f"Stoppable {rank}", 4)
    fight.do("attack", {"attack": 7})
    if rounds > 1:
        assert after(fight, minutes=(rounds - 1) // 20, rounds=(rounds - 1) % 20) == 0
    assert after(fight, dice={"defence": 7}, rounds=1) == 26


@pytest.mark.parametrize(("rank", "rounds"), [(1, 1), (2, 20), (3, 1200)])
def test_activation_must_be_prepared_before_each_use(rank, rounds):
    fight = bout(f"Activation {rank}")
    with pytest.raises(IllegalAction, match="not prepared"):
        fight.do("attack")
    fight.do("prepare")
    if rounds > 1:
        fight.do("pass-time", minutes=rounds // 20 - 1, rounds=19)
        with pytest.raises(IllegalAction, match="being prepared"):
            fight.do("attack")
    fight.until_turn_of("Ace")
    assert fight.do("attack", HIT).hit
    assert "Arm: not prepared" in GAME.status(fight.fight, fight["Ace"])


def test_a_weapon_can_start_the_fight_prepared():
    assert bout("Activation 3", ace={"prepared": ["arm"]}).do("attack", HIT).hit


@pytest.mark.parametrize(("rank", "uses"), [(1, 6), (2, 3), (3, 1)])
def test_charges_come_back_the_next_day(rank, uses):
    fight = bout(f"Charges {rank}")
    for _ in range(uses):
        fight.do("attack", MISS)
        fight.until_turn_of("Ace")
    with pytest.raises(IllegalAction, match="no Charges"):
        fight.do("attack")
    fight.do("pass-time", days=1)
    assert fight.do("attack", HIT).hit


def test_a_force_field_regains_a_level_for_each_round_switched_off():
    fight = struck("Autofire", 6, {"attack": 12, "defence": 8}, foe={"force_field": 3})
    fight.until_turn_of("Foe")
    assert field_levels(fight["Foe"]) == 1
    fight.do("force-field")
    assert field_levels(fight["Foe"]) == 0
    fight.until_turn_of("Foe")
    fight.do("force-field")
    fight.until_turn_of("Foe")
    assert field_levels(fight["Foe"]) == 2


def test_fieldless_leaves_its_user_open_until_their_next_turn():
    fight = struck("Fieldless", ace={"force_field": 3})
    fight.next()
    fight.do("attack", {"attack": 12, "defence": 2})
    fight.next()
    assert (fight["Ace"].harm["health"], field_levels(fight["Ace"])) == (5, 3)


def test_surprise_lasts_for_the_first_round_of_a_fight():
    fight = bout(surprise=True)
    assert fight.odds("attack").hit == 1
    fight.until_turn_of("Ace")
    assert fight.odds("attack").hit == Fraction(287, 432)


def test_a_survivor_keeps_wounds_poison_and_ammunition_but_not_what_belongs_to_the_scene():
    fight = struck("Continuing: daily, Quake; Ammo", foe={"force_field": 1})
    foe, ace = GAME.carry_over(fight["Foe"]), GAME.carry_over(fight["Ace"])
    assert [condition.name for condition in foe.conditions] == ["continuing"]
    assert (foe.harm["health"], field_levels(foe), [entry.kind for entry in foe.due]) == (11, 1, ["relapse"])
    assert ace.values["shots:Arm"] == 1


def test_a_stat_drained_far_past_zero_is_back_at_one_within_the_hour():
    fight = struck("Drain 3: Mind, Enervation 7, Targetted: Foe", -1)
    assert fight["Foe"].harm == {"mind": 6, "energy": 70}
    report = fight.do("pass-time", hours=1)
    assert not fight["Foe"].has("mindless")
    # Of Mind 4 and 55 Energy, it has 1 and (0 + 7) / 2.
    assert fight["Foe"].harm == {"mind": 3, "energy": 52}
    assert "Foe regains 1 Mind" in report.explanation


def test_a_quake_that_arrives_late_still_endangers_bystanders():
    fight = bout("Quake, Area; Stoppable", others=[extra("Imp")])
    fight.do("attack", {"attack": 2}, bystanders=["Imp"])
    fight.until_turn_of("Imp")
    report = fight.next({"defence": 12, "quake": 7})
    assert "It misses Foe." in report.summary
    assert fight["Imp"].has("fallen")


def defends(fight, attacker):
    fight.until_turn_of(attacker)
    return "gets no defence roll" not in fight.do("attack", targets=["Foe"], weapon="Unarmed").explanation


@pytest.mark.parametrize("order", [("Ace", "Foe", "Pal"), ("Pal", "Ace", "Foe"), ("Foe", "Pal", "Ace")])
def test_a_round_lasts_to_the_same_point_in_the_order(order):
    fight = Bout(scene("Incapacitating", -1, others=[extra("Pal", "us")]), initiative=order)
    if order[0] != "Ace":
        fight.until_turn_of("Ace")
    fight.do("attack", HIT | {"incapacitating": 2})
    assert [defends(fight, who) for who in ("Pal", "Ace", "Pal")] == [False, True, True]


@pytest.mark.parametrize("order", [("Ace", "Foe", "Pal"), ("Foe", "Pal", "Ace")])
def test_a_duration_ends_on_time_though_its_attacker_is_down(order):
    fight = Bout(scene("Flare", -1, others=[extra("Pal", "us")]), initiative=order)
    if order[0] != "Ace":
        fight.until_turn_of("Ace")
    fight.do("attack", HIT | {"flare": 5})
    fight.fight = fight.fight.apply("Ace", Harm("health", 70))
    assert rounds_until_free(fight, "blinded") == 2


def test_the_rounds_left_count_down_at_that_point_and_while_time_passes():
    fight = fracas.new_fight(scene("Flare", -1), dice={"initiative:Ace": 12, "initiative:Foe": 2})
    fight.act("attack", dice=HIT | {"flare": 4})
    left = []
    for action, fields in [("next", {}), ("next", {}), ("pass-time", {"rounds": 1})] * 2:
        left += [each.left for each in fight.show().combatants["Foe"].conditions]
        fight.act(action, fields)
    assert left == [3, 3, 2, 1, 1]


def test_continuing_promises_nothing_when_a_fifth_rounds_down_to_nothing():
    fight = bout("Continuing 2", foe={"armour_rating": 17})
    assert fight.do("attack", HIT).summary == "Ace hits Foe for 4 Health."
    assert not fight["Foe"].conditions
    assert not fight["Foe"].due


def test_a_duration_ends_on_time_though_someone_ahead_has_left_the_order():
    order = {"initiative:Imp": 12, "initiative:Ace": 7, "initiative:Foe": 2}
    fight = fracas.new_fight(scene("Incapacitating", -1, others=[extra("Imp")]), dice=order)
    fight.act("next")
    fight.act("attack", dice=HIT | {"incapacitating": 2})
    fight.act("remove-combatant", {"who": "Imp"})
    fight.act("next")
    assert fight.show().combatants["Foe"].conditions
    assert fight.act("next").summary == "Round 2 begins. It is Ace's turn."
    assert not fight.show().combatants["Foe"].conditions
