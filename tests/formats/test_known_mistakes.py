"""Mistakes that other tools have shipped, followed from the file to the harm done."""

import pytest

import fracas
from tests.formats.samples import CARBINE, adversary, attack_trait, oggdude, oggdude_weapon, read, sheet

MARK = {"name": "Mark", "soak": 0, "wound_threshold": 50}


def attack(game, *combatants, dice, **fields):
    scenario = fracas.load({"game": game, "combatants": combatants, "attack": fields})
    return fracas.attack(scenario, dice=dice, seed=1).to_dict()["combatants"]


def from_json(**changes):
    return read("weapons.json", [CARBINE | changes]).weapons[0]


@pytest.mark.parametrize(
    ("figures", "brawn", "successes", "wounds"),
    [
        ({"SkillKey": "MELEE", "Damage": 0, "DamageAdd": 3}, 3, 1, 6 + 1),
        ({"SkillKey": "MELEE", "Damage": 5}, 3, 1, 5 + 1),
        ({"SkillKey": "LTSABER", "Damage": 0, "DamageAdd": 0}, 2, 2, 4),
    ],
    ids=["an axe adds Brawn", "flat damage adds none", "a +0 lightsaber adds it"],
)
def test_brawn(figures, brawn, successes, wounds):
    weapons = read("Weapons.xml", oggdude(oggdude_weapon(RangeValue="wrEngaged", **figures))).weapons
    hero = {"name": "Hero", "brawn": brawn, "weapons": weapons}
    assert (
        attack("starwars", hero, MARK, dice={"attack": f"{successes} success"})["Mark"]["harm"]["wounds"]
        == wounds
    )


def test_blast_15_is_not_blast_1():
    hero = {"name": "Hero", "agility": 4, "weapons": [from_json(qualities=["Blast 15"])]}
    beside = MARK | {"name": "Beside", "engaged_with": ["Mark"]}
    result = attack(
        "starwars", hero, MARK, beside, dice={"attack": "1 success, 2 advantage"}, spend=["blast"]
    )
    assert result["Beside"]["harm"]["wounds"] == 15 + 1


def test_stun_beside_stun_damage_is_two_qualities():
    hero = {"name": "Hero", "agility": 4, "weapons": [from_json(qualities=["Stun 3", "Stun Damage"])]}
    result = attack("starwars", hero, MARK, dice={"attack": "1 success, 2 advantage"}, spend=["stun"])
    assert result["Mark"]["harm"]["strain"] == 9 + 1 + 3


@pytest.mark.parametrize(("wounds", "defeated"), [(18, False), (19, True)])
def test_the_threshold_of_a_minion_is_one_member_s_and_must_be_exceeded(wounds, defeated):
    guards = read("a.json", [adversary(derived={"soak": 0, "wounds": 6})]).combatants[0] | {"count": 3}
    hero = {"name": "Hero", "weapons": [from_json(damage=wounds - 1)]}
    assert (
        attack("starwars", hero, guards, dice={"attack": "1 success"})["Dock Guard"]["defeated"] is defeated
    )


@pytest.mark.parametrize(("wounds", "rank"), [(12, 1), (13, 0)])
def test_of_three_minions_two_stand_at_12_wounds_and_one_at_13(wounds, rank):
    def chance(attacker):
        return fracas.odds(fracas.load({"game": "starwars", "combatants": [attacker, MARK]})).to_dict()["hit"]

    guards = read("a.json", [adversary()]).combatants[0] | {"count": 3, "wounds": wounds}
    alone = {"name": "Hero", "agility": 3, "skills": {"Ranged (Heavy)": rank}, "weapons": [from_json()]}
    assert chance(guards) == chance(alone)


def test_a_soak_and_defence_that_include_gear_get_it_once():
    def chance(target):
        hero = {"name": "Hero", "weapons": [from_json()]}
        return fracas.odds(fracas.load({"game": "starwars", "combatants": [hero, target]})).to_dict()["hit"]

    shield = CARBINE | {"qualities": ["Deflection 2"]}
    (guard,) = read("a.json", [adversary(derived={"defence": [0, 2]}, weapons=[shield])]).combatants
    assert chance(guard) == chance(MARK | {"ranged_defense": 2})


def drake(damage):
    return read("drake.gcs", sheet(traits=[attack_trait(damage)])).combatants[0] | {"at": [0, 0]}


def test_a_bracket_after_the_adds_is_an_armor_divisor():
    knight = {"name": "Knight", "at": [2, 0], "hp": 30, "dr": 6, "defense": "none"}
    result = attack("gurps", drake("2d-1(2) cut"), knight, dice={"attack": "9", "damage": "8"})
    assert result["Knight"]["harm"]["hp"] == (8 - 1 - 6 // 2) * 1.5


def test_an_explosion_divides_by_three_times_the_yards():
    crowd = [{"name": f"V{yards}", "at": [15, yards], "hp": 60, "dives": False} for yards in range(4)]
    dice = {"attack": "6"} | {f"damage:V{yards}": "27" for yards in range(4)}
    result = attack("gurps", drake("6d burn ex"), *crowd, dice=dice)
    assert [result[f"V{yards}"]["harm"]["hp"] for yards in range(4)] == [27, 9, 4, 3]
