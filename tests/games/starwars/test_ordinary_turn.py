import pytest

import fracas
from fracas.testing import Bout
from tests.games.starwars.table import (
    blade,
    bout,
    conditions,
    foe,
    harm,
    hero,
    letters,
    miss,
    rifle,
    scene,
    shoot,
)


class TestFear:
    @pytest.mark.parametrize(
        ("roll", "dice", "strain"),
        [
            ("1 success", "yygp", 0),
            ("1 success, 1 advantage", "yygbp", 0),
            ("2 threat", "yygpk", 2),
            ("1 despair", "yygppk", 0),
            ("1 triumph, 2 failure", "yygp", 0),
        ],
    )
    def test_each_symbol_has_its_effect_out_of_turn(self, roll, dice, strain):
        fight = bout(foe(), hero(skills={"Discipline": 1, "Ranged (Heavy)": 2}))
        fight.do("fear", {"fear": roll}, who="Hero", upgrade_difficulty=1)
        fight.next()
        assert (letters(miss(fight)), fight["Hero"].harm["strain"]) == (dice, strain)

    def test_three_threat_may_stagger(self):
        report = bout(foe(), hero()).do(
            "fear", {"fear": "1 success, 4 threat", "threat": "stagger"}, who="Hero"
        )
        assert (conditions(report, "Hero"), harm(report, "Hero")) == ({"staggered"}, {"strain": 1})

    def test_fearsome_forces_one_check_on_whoever_engages(self):
        fight = bout(hero(talents=["Confidence 1"]), foe(talents=["Fearsome 3"]))
        assert "2 ability, 2 difficulty" in fight.do("move", {"fear": "blank"}).explanation
        assert fight["Hero"].has("afraid")
        fight.do("move", away_from="Foe")
        fight.until_turn_of("Hero")
        assert not fight.do("move").dice

    @pytest.mark.parametrize(
        ("talent", "dice"),
        [("Terrifying", "3 difficulty"), ("Supremely Terrifying", "1 challenge, 3 difficulty")],
    )
    def test_terrifying_forces_a_check_as_the_fight_begins(self, talent, dice):
        fight = Bout(scene(hero(), foe(talents=[talent])), dice={"fear:Hero": "blank"})
        assert f"2 ability, {dice}" in fight.explanation
        assert fight["Hero"].has("afraid")


def test_an_opposed_check_takes_its_difficulty_from_the_foes_skill():
    fight = bout(foe(willpower=4, skills={"Vigilance": 1}), hero())
    fields = {"who": "Hero", "skill": "Stealth", "opponent": "Foe", "opposing_skill": "Vigilance"}
    report = fight.do("opposed-check", {"check": "1 success"}, **fields)
    assert report.hit
    assert "3 ability, 1 challenge, 3 difficulty" in report.explanation


def test_a_guarded_stance_hinders_both_sides_through_the_next_turn():
    fight = bout(hero(blade()), foe(blade(), engaged_with=["Hero"]))
    fight.do("guarded-stance")
    pools = []
    for _ in range(4):
        pools.append(letters(miss(fight)))
        fight.next()
    assert pools == ["yygppk", "yygppk", "yygppk", "yygpp"]


def test_an_assist_gives_a_boost_that_lapses_after_the_allys_turn():
    fight = bout(hero(), hero(name="Friend", engaged_with=["Hero"]), foe())
    fight.do("assist", ally="Friend")
    fight.until_turn_of("Friend")
    assert letters(miss(fight)) == "yygbp"
    fight.until_turn_of("Hero")
    fight.do("assist", ally="Friend")
    fight.until_turn_of("Friend")
    fight.until_turn_of("Friend")
    assert letters(miss(fight)) == "yygp"
    with pytest.raises(fracas.FracasError, match="not an ally"):
        fight.do("assist", ally="Foe")


@pytest.mark.parametrize(
    ("aim", "talents", "dice"), [(1, [], "yygpkk"), (2, [], "yygpk"), (1, ["Call 'Em"], "yygp")]
)
def test_a_called_shot_has_setback_in_place_of_boost(aim, talents, dice):
    fight = bout(hero(talents=talents), foe())
    with pytest.raises(fracas.FracasError, match="needs an Aim"):
        miss(fight, called_shot=True)
    for _ in range(aim):
        fight.do("aim")
    assert letters(miss(fight, called_shot=True)) == dice


@pytest.mark.parametrize(("damage", "aim"), [(2, 1), (3, 0)])
def test_an_aim_is_lost_to_damage_past_soak(damage, aim):
    fight = bout(hero(), foe(rifle(damage=damage)))
    fight.do("aim")
    fight.next()
    fight.do("attack", {"attack": "1 success"})
    assert fight["Hero"].values["aim"] == aim


def test_an_aim_is_lost_to_another_action():
    fight = bout(hero(), foe())
    fight.do("aim")
    fight.do("check", skill="Athletics")
    assert not fight["Hero"].values["aim"]


class TestTheSecondWeaponsPurchases:
    OWNER = hero(
        rifle(critical=5, name="Left", skill="Ranged [Light]"),
        rifle("Vicious 2, Disorient 1", critical=1, name="Right", skill="Ranged [Light]"),
    )

    def test_it_has_its_own_critical_rating_and_vicious(self):
        dice = {"critical": 13}
        result = shoot(self.OWNER, foe(), second_weapon="Right", roll="1 success, 3 advantage", dice=dice)
        assert "Stunned" in result.explanation

    def test_its_qualities_need_its_hit(self):
        for spend, disoriented in (
            (["second weapon", "second disorient"], True),
            (["second disorient"], False),
        ):
            result = shoot(
                self.OWNER, foe(), second_weapon="Right", roll="1 success, 4 advantage", spend=spend
            )
            assert ("disoriented" in conditions(result)) == disoriented


@pytest.mark.parametrize(("damage", "aim"), [(8, 1), (9, 0)])
def test_an_aim_survives_a_hit_that_reflect_and_soak_stop(damage, aim):
    fight = bout(foe(talents=["Reflect 3"]), hero(rifle(damage=damage)))
    fight.do("aim")
    fight.next()
    # Reflect 3 takes 5 off the damage and the success, and soak takes 4.
    fight.do("attack", {"attack": "1 success"})
    assert fight["Foe"].values["aim"] == aim


def test_an_aim_is_lost_to_burn():
    fight = bout(hero(rifle("Burn 2")), foe())
    fight.do("attack", {"attack": "1 success, 2 advantage"})
    fight.next()
    fight.do("aim")
    fight.until_turn_of("Foe")
    assert not fight["Foe"].values["aim"]
