import pytest

import fracas
from fracas.analysis.odds.exact import exact_odds
from fracas.core.enumerator import Enumerator
from tests.games.starwars.table import (
    blade,
    bout,
    conditions,
    foe,
    harm,
    hero,
    letters,
    minions,
    miss,
    rifle,
    scene,
    shoot,
)

FRIEND = hero(name="Friend")


def test_the_default_plan_takes_hits_then_a_critical_then_the_rest_in_printed_order():
    result = shoot(
        hero(rifle("Ensnare 1, Disorient 1, Linked 1")), foe(), roll="1 success, 7 advantage", boost=2
    )
    assert (harm(result), conditions(result)) == ({"wounds": 10}, {"critical", "immobilized"})


def test_an_entry_that_cannot_be_paid_for_is_skipped():
    result = shoot(
        hero(rifle("Knockdown")), foe(), roll="1 success, 2 advantage", spend=["critical", "knockdown"]
    )
    assert conditions(result) == {"prone"}


def test_a_weapons_description_may_change_a_price():
    net = {
        "name": "Net",
        "skill": "Ranged (Heavy)",
        "damage": 1,
        "qualities": "Ensnare 2",
        "costs": {"Ensnare": 1},
    }
    assert conditions(shoot(hero(net), foe(), roll="1 success, 1 advantage")) == {"immobilized"}


def test_qualities_need_a_hit_but_not_damage():
    stunner = hero(rifle("Concussive 1", damage=1))
    assert conditions(shoot(stunner, foe(), roll="4 advantage")) == set()
    assert conditions(shoot(stunner, foe(), roll="1 success, 4 advantage")) == {"staggered"}


def test_each_hit_carries_one_critical_and_more_add_ten_to_the_first():
    result = shoot(
        hero(rifle("Linked 1", critical=1)), foe(), roll="1 success, 6 advantage", dice={"critical": 1}
    )
    assert "1 + 20 = 21" in result.explanation
    assert "30 + 10 = 40" in result.explanation
    assert "critical:3" not in result.dice


def test_a_minion_group_takes_one_critical_for_each_hit_at_most():
    result = shoot(hero(rifle(critical=1)), minions(9), roll="1 success, 4 advantage")
    assert harm(result) == {"wounds": 4 + 5}
    assert "3 advantage left" in result.explanation


@pytest.mark.parametrize(
    ("weapon", "talents", "target", "rules", "text"),
    [
        ("Vicious 3", [], foe(), {}, "30 + 30 = 60"),
        ("Vicious 1 (Droid only)", [], foe(), {}, "Discouraging Wound"),
        ("Vicious 1 (Droid only)", [], foe(droid=True), {}, "30 + 10 = 40"),
        ("", ["Lethal Blows 2"], foe(criticals=1), {}, "30 + 30 = 60"),
        ("", [], foe(talents={"Durable": 5}), {}, "30 - 50 counts as 1"),
    ],
)
def test_what_adds_to_a_critical(weapon, talents, target, rules, text):
    result = shoot(hero(rifle(weapon), talents=talents), target, roll="1 triumph", rules=rules)
    assert text in result.explanation


def test_the_ways_to_spend_are_listed_best_first():
    result = shoot(hero(rifle("Linked 1, Disorient 1")), foe(), roll="1 success, 3 advantage")
    assert list(result.report.choices[0].options) == ["linked", "critical", "disorient", "nothing"]


def test_best_takes_the_way_that_finishes_the_target():
    fight = hero(rifle("Linked 1, Stun 5")), foe(strain=26)
    result = shoot(*fight, roll="1 success, 2 advantage", spend="best")
    assert (harm(result), result.combatants["Foe"].defeated) == ({"wounds": 5, "strain": 5}, True)


def test_best_defeats_at_least_as_often_as_any_fixed_plan():
    def defeats(spend):
        question = scene(hero(rifle("Linked 2", damage=6, critical=2)), minions(2), spend=spend)
        return fracas.odds(question).combatants["Foe"].defeated

    assert defeats("best") >= max(map(defeats, (["critical*"], ["linked*"], ["linked", "critical*"]))) > 0
    assert defeats("best") > defeats(None)


def test_a_player_may_choose_anything_legal_and_nothing_else():
    fight = hero(rifle("Knockdown")), foe()
    roll = "1 success, 3 advantage"
    assert conditions(shoot(*fight, roll=roll, choices={"spend": "knockdown, boost next ally"})) == {"prone"}
    for answer, why in [
        ("knockdown, critical", "not enough"),
        ("burn", "does not allow"),
        ("knokdown", "Did you"),
    ]:
        with pytest.raises(fracas.FracasError, match=why):
            shoot(*fight, roll=roll, choices={"spend": answer})


def test_what_is_left_goes_on_general_options_or_the_tables_own():
    fight = hero(rifle("Knockdown"), strain=4), foe()
    result = shoot(
        *fight, roll="1 success, 4 advantage", spend=["knockdown"], choices={"leftover": "recover strain*"}
    )
    assert harm(result, "Hero") == {"strain": -2}
    assert (
        "the lights go out" in shoot(*fight, roll="2 advantage", spend=["2: the lights go out"]).explanation
    )


@pytest.mark.parametrize(
    ("roll", "choice", "who", "pool"),
    [
        ("1 advantage", {"spend": "boost next ally"}, "Friend", "yygbp"),
        ("2 advantage", {"spend": "boost ally"}, "Friend", "yygbp"),
        ("2 advantage", {"spend": "setback target"}, "Foe", "yygpk"),
        ("3 advantage", {"spend": "defense"}, "Foe", "yygpk"),
        ("1 triumph, 1 failure", {"spend": "upgrade ally"}, "Friend", "yyyp"),
        ("1 triumph, 1 failure", {"spend": "hinder target"}, "Foe", "yygr"),
        ("2 threat", {"threat": "boost target"}, "Foe", "yygbp"),
        ("2 threat", {"threat": "setback ally"}, "Friend", "yygpk"),
        ("3 threat", {"threat": "fall prone"}, "Foe", "yygpk"),
        ("1 despair", {"threat": "hinder ally"}, "Friend", "yygr"),
    ],
)
def test_general_options_reach_the_next_check(roll, choice, who, pool):
    fight = bout(hero(), foe(), FRIEND)
    fight.do("attack", {"attack": roll, **choice}, pool="yygrr")
    fight.until_turn_of(who)
    assert letters(miss(fight)) == pool


def test_dice_that_are_passed_on_serve_one_check():
    fight = bout(hero(), foe())
    fight.do("attack", {"attack": "2 advantage"}, spend="setback target")
    for pool in ("yygpk", "yygp"):
        fight.until_turn_of("Foe")
        assert letters(miss(fight)) == pool


def test_a_bought_maneuver_costs_no_strain():
    fight = bout(hero(), foe())
    fight.do("aim")
    fight.do("attack", {"attack": "2 advantage"}, spend="free maneuver")
    fight.do("take-cover")
    assert not fight["Hero"].harm


def test_a_disarmed_foe_must_pick_the_weapon_up():
    fight = bout(hero(), foe())
    fight.do("attack", {"attack": "3 advantage"}, spend="disarm")
    fight.next()
    with pytest.raises(fracas.FracasError, match="not in hand"):
        miss(fight, weapon="Rifle")


def test_a_threat_plan_counts_in_the_odds():
    odds = fracas.odds(scene(hero(), foe(), pool="k", threat=["strain*"]))
    assert {n: str(p) for n, p in odds.combatants["Hero"].harm["strain"].items()} == {0: "2/3", 1: "1/3"}


@pytest.mark.parametrize(("choice", "then"), [("out of ammo", "Reload"), ("damage weapon*", "major damage")])
def test_despair_can_silence_a_weapon(choice, then):
    fight = bout(hero(), foe())
    fight.do("attack", {"attack": "3 despair", "threat": choice}, pool="rrr")
    fight.until_turn_of("Hero")
    with pytest.raises(fracas.FracasError, match=then):
        miss(fight)


class TestSunder:
    def sunder(self, advantage, target, **attack):
        fight = bout(hero(blade("Sunder")), target)
        fight.do("attack", {"attack": f"1 success, {advantage} advantage"}, spend="sunder*", **attack)
        return "\n".join([*fight.fight.game.status(fight.fight, fight["Foe"]), fight.explanation])

    @pytest.mark.parametrize(
        ("advantage", "state"), [(1, "minor"), (2, "moderate"), (3, "major"), (5, "destroyed")]
    )
    def test_each_advantage_is_a_step(self, advantage, state):
        assert f"Rifle: in hand, {state}" in self.sunder(advantage, foe())

    def test_cortosis_is_immune(self):
        told = self.sunder(2, foe(blade("Cortosis")))
        assert "Blade: in hand\n" in told
        assert "cannot be sundered" in told

    def test_the_attacker_chooses_the_item(self):
        assert "Comlink: minor damage" in self.sunder(1, foe(gear=["Comlink"]), sunder="comlink")


def test_the_best_way_to_spend_a_huge_pool_is_refused_as_too_much_work():
    qualities = "Auto-fire, Linked 3, Burn 2, Blast 5, Stun 3, Sunder, Knockdown, Disorient 2, Concussive 1"
    attack = {"pool": "10y 10b", "auto_fire": True, "spend": "best"}
    scenario = fracas.load(scene(hero(rifle(qualities, 3, 1)), foe(wound_threshold=500), **attack))
    with pytest.raises(fracas.LimitExceeded):
        exact_odds(scenario.at_single_attack(), scenario.attack, enumerator=Enumerator(20_000))


def test_a_rival_is_told_that_it_recovers_no_strain():
    result = shoot(hero(type="rival", wounds=3), foe(), roll="1 advantage", spend=["recover strain"])
    assert not harm(result, "Hero")
    assert "does nothing to Hero" in result.explanation
