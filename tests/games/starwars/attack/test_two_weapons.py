from fractions import Fraction

import pytest

import fracas
from tests.games.starwars.table import blade, bout, foe, harm, hero, letters, pool, rifle, scene, shoot


def pistol(name, qualities="", damage=6):
    return rifle(qualities, damage, reach="Medium", name=name, skill="Ranged [Light]")


def gunslinger(qualities="", **fields):
    return hero(pistol("Left"), pistol("Right", qualities, damage=7), **fields)


def test_two_weapons_of_one_skill_are_one_die_harder():
    assert pool(gunslinger("Accurate 1"), foe(), second_weapon="Right") == "yygpp"


def test_two_skills_take_the_lower_figures_and_the_higher_difficulty():
    fencer = hero(pistol("Left"), blade(), brawn=2, agility=4, skills={"Melee": 3, "Ranged (Light)": 1})
    assert pool(fencer, foe(), second_weapon="Blade", range="engaged") == "ygpppp"


@pytest.mark.parametrize("spend", [None, ["second weapon"], "best"])
def test_the_second_hit_has_its_own_damage_and_pierce(spend):
    roll = "2 success, 2 advantage"
    result = shoot(gunslinger("Pierce 1"), foe(), roll=roll, second_weapon="Right", spend=spend)
    assert harm(result) == {"wounds": (6 + 2 - 4) + (7 + 2 - 3)}


def test_without_two_advantage_only_the_primary_hits():
    assert harm(shoot(gunslinger(), foe(), roll="2 success, 1 advantage", second_weapon="Right")) == {
        "wounds": 4
    }


def test_exact_odds_count_the_second_hit():
    # Two Boost dice hit with 2 Advantage as SA + A, S + AA or SA + AA, in either order, or as SA + SA.
    # One hit does 4 wounds at most, so only two can pass 5.
    target = foe(type="rival", wound_threshold=5)
    odds = fracas.odds(scene(gunslinger(), target, second_weapon="Right", pool="bb"))
    assert odds.combatants["Foe"].defeated == Fraction(3 * 2 + 1, 36)


def test_both_weapons_use_ammunition():
    fight = bout(gunslinger("Limited Ammo 1"), foe())
    fight.do("attack", {"attack": "blank"}, second_weapon="Right")
    fight.until_turn_of("Hero")
    with pytest.raises(fracas.FracasError, match="Right is out of ammunition"):
        fight.do("attack", second_weapon="Right")


@pytest.mark.parametrize(
    ("attacker", "second", "message"),
    [
        (hero(pistol("Left"), rifle()), "Rifle", "takes both hands"),
        (gunslinger(), "Left", "is the primary"),
        (hero(pistol("Left"), blade()), "Blade", "out of range"),
        (gunslinger(gear=["Shield"], off_hand="Shield"), "Right", "in the other hand"),
    ],
)
def test_a_pair_that_cannot_be_used_is_refused(attacker, second, message):
    with pytest.raises(fracas.FracasError, match=message):
        shoot(attacker, foe(), second_weapon=second)


def test_guns_blazing_pays_two_strain_to_drop_the_extra_die():
    result = shoot(gunslinger(talents=["Guns Blazing"]), foe(), second_weapon="Right")
    assert (letters(result), harm(result, "Hero")) == ("yygp", {"strain": 2})
    assert not harm(shoot(gunslinger(talents=["Guns Blazing"]), foe()), "Hero")


@pytest.mark.parametrize(("soak", "criticals"), [(7, 1), (8, 0)])
def test_a_second_weapons_critical_must_pass_the_soak_of_a_body_guard(soak, criticals):
    guard = foe(name="Guard", soak=soak, talents=["Body Guard 1", "Body Guard (Improved)"])
    fight = bout(guard, gunslinger(), foe(wounds=59, engaged_with=["Guard"]))
    fight.do("use", trait="Body Guard", target="Foe")
    fight.until_turn_of("Hero")
    dice = {"attack": "1 success, 5 advantage"} | ({"critical": 30} if criticals else {})
    # The second weapon does 7 + 1 damage.
    fight.do(
        "attack", dice, targets=["Foe"], second_weapon="Right", spend=["second weapon", "second critical"]
    )
    assert fight["Guard"].values["criticals"] == criticals


@pytest.mark.parametrize(
    ("second", "talent", "wounds"),
    [
        (blade(name="Right"), "Feral Strength 2", (6 + 1 - 4) + (5 + 1 + 2 - 4)),
        (pistol("Right"), "Point Blank 2", (6 + 1 + 2 - 4) + (6 + 1 - 4)),
    ],
)
def test_a_talent_for_one_hit_adds_to_the_first_hit_that_it_fits(second, talent, wounds):
    attacker, roll = hero(pistol("Left"), second, talents=[talent]), "1 success, 2 advantage"
    result = shoot(attacker, foe(), roll=roll, second_weapon="Right", range="engaged")
    assert harm(result) == {"wounds": wounds}


def test_a_dropped_weapon_does_not_come_back_as_the_second():
    fight = bout(foe(engaged_with=["Hero"]), hero(blade()))
    fight.do("attack", {"attack": "3 advantage"}, spend=["disarm"])
    fight.until_turn_of("Hero")
    with pytest.raises(fracas.FracasError, match="Blade is not in hand"):
        fight.do("attack", weapon="Unarmed", second_weapon="Blade")
