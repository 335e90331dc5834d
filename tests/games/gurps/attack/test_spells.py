import pytest

import fracas
from tests.games.gurps.table import HIT, at_most, bout, chances, injury, person, rolled, scene

FIREBALL = "Fireball: 1d burn; missile spell 15; skill 14"
MAGE = {"traits": ["Magery 2"], "fp": 12}


def duel(spell=FIREBALL, **more):
    return scene(spell, person(hp=40, defense="none", weapons=["1 cr; skill 20"]), attacker=MAGE, **more)


def test_example_12_three_seconds_at_magery_2_give_6d_for_5_fp():
    fight = bout(duel())
    fight.do("cast", energy=6)
    for dice in ({}, {"spell": 12}):
        fight.until_turn_of("Attacker")
        with pytest.raises(fracas.IllegalAction, match="Cast it first"):
            fight.do("attack")
        report = fight.do("cast", dice)
    assert "casts Fireball, for 6d burn" in report.summary
    assert fight["Attacker"].harm["fp"] == 5
    with pytest.raises(fracas.IllegalAction, match="one action"):
        fight.do("attack")
    fight.until_turn_of("Attacker")
    fight.do("attack", {"attack": HIT, "damage:Target": 36})
    assert (fight["Target"].harm["hp"], fight["Attacker"].harm["fp"]) == (36, 5)
    fight.until_turn_of("Attacker")
    with pytest.raises(fracas.IllegalAction, match="Cast it first"):
        fight.do("attack")


def test_a_lone_attack_counts_the_spell_roll_and_its_cost():
    result = fracas.odds(duel(attack={"energy": 6}))
    assert result.hit == at_most(15) * at_most(14 - 4)
    # A critical success is free, a failure costs 1, and a critical failure costs all.
    critical, failure = at_most(5), at_most(16) - at_most(15)
    assert result.combatants["Attacker"].harm["fp"] == {0: critical, 1: failure, 5: 1 - critical - failure}
    assert "needs 3 seconds of casting" in result.summary


def test_repeats_spend_turns_on_casting():
    scenario = duel(attack={"energy": 2})
    once, twice = (chances(scenario, repeat=turns).mean("hp") for turns in (1, 3))
    assert chances(scenario, repeat=2).mean("hp") == once
    assert twice == pytest.approx(2 * once, rel=0.02)


def test_an_explosive_fireball_is_a_die_for_each_2_energy():
    spell = "1d burn ex; missile spell 15; cost 2; skill 14"
    people = person(hp=40), person("Far", (16, 0))
    report = rolled(
        scene(spell, *people, attacker=MAGE, attack={"energy": 6}), spell=12, damage_Target=18, damage_Far=18
    )
    assert (injury(report), injury(report, "Far")) == (18, 18 // (3 * 6))


@pytest.mark.parametrize(
    ("spell", "energy", "words"),
    [
        (FIREBALL, 7, "6 energy at most"),
        (f"{FIREBALL}; cost 2", 3, "2 at a time"),
        (f"{FIREBALL}; Magery 5", 15, "would cost 14 FP"),
    ],
)
def test_energy_has_limits(spell, energy, words):
    with pytest.raises(fracas.IllegalAction, match=words):
        fracas.odds(duel(spell, attack={"energy": energy}))


def test_injury_can_break_the_casting():
    fight = bout(duel())
    fight.do("cast", energy=4)
    fight.next()
    fight.do("attack", {"attack": HIT, "defense:Attacker": "none", "will:Attacker": 8})
    fight.next()
    assert "with 1 second to go" in fight.do("cast", energy=4).summary


@pytest.mark.parametrize(
    ("skill", "seconds", "fp"), [(9, 10, 6), (14, 5, 6), (15, 5, 5), (20, 3, 4), (25, 2, 3)]
)
def test_skill_sets_an_area_spells_time_and_cost(skill, seconds, fp):
    spell = f"1 burn; area 3; area spell; cost 2; casting time 5; skill {skill}"
    fight = bout(scene(spell, person(at=(4, 0))))
    for _ in range(seconds - 1):
        fight.do("cast")
        fight.until_turn_of("Attacker")
    fight.do("attack", {"spell": 7})
    assert (fight["Target"].harm["hp"], fight["Attacker"].harm["fp"]) == (1, fp)


def test_an_area_spell_is_cast_at_its_nearest_edge_and_never_scatters():
    spell = "1 burn; area 1; area spell 16; cost 2; skill 3"
    result = fracas.odds(scene(spell, attack={"energy": 8}))
    assert result.hit == result.combatants["Target"].harm["hp"][1] == at_most(16 - (10 - 4))
