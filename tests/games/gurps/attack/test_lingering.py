"""Areas that stay on the map, and damage that comes again."""

from fractions import Fraction

import pytest

import fracas
from fracas.core.chance import RandomChance
from fracas.core.gm_actions import EndCondition
from fracas.store.snapshot import restore, snapshot
from tests.games.gurps.table import HIT, NO_TABLES, at_most, bout, chances, person, scene, wall

GAS = "1 tox; area 2; persistent"
SURE = at_most(16)
"""The chance to hit with any high skill."""


def released(weapon, *people, **setting):
    fight = bout(scene(weapon, *people, **setting))
    fight.do("attack", {"attack": HIT})
    return fight


def lost(fight, who="Target"):
    return fight[who].harm["hp"]


def pass_seconds(fight, seconds):
    for _ in range(seconds):
        fight.until_turn_of("Attacker")


def drawn(fight):
    return [(shape.landing, label) for shape, label in fight.fight.game.sketch(fight.fight).areas]


def test_a_persistent_area_strikes_in_each_of_ten_seconds():
    fight = released(GAS, person(hp=30))
    pass_seconds(fight, 9)
    assert (lost(fight), drawn(fight)) == (10, [((10, 0), "Weapon, 1 s")])
    pass_seconds(fight, 1)
    assert (lost(fight), drawn(fight)) == (10, [])
    assert "Weapon at [10, 0] is gone." in fight.explanation


def test_whoever_walks_out_is_spared_and_whoever_runs_through_is_struck():
    fight = released(GAS, person(), person("Runner", (10, 3), move=6), person("Passer", (13, 3), move=6))
    for to in ([14, 0], [10, -3], [13, -3]):
        fight.next()
        fight.do("move", to=to)
    pass_seconds(fight, 2)
    assert [lost(fight, who) for who in ("Target", "Runner", "Passer")] == [1, 1, 0]
    assert fight["Runner"].at == (10, -3)


def test_someone_who_is_stunned_on_the_way_through_stops_there():
    fight = bout(scene("HT-2; area 2; persistent", person(at=(10, 3), move=6)))
    fight.do("attack", {"attack": HIT}, point=[10, 0])
    fight.next()
    fight.do("move", {"resist:Target": 12}, to=[10, -3])
    assert (fight["Target"].at, fight["Target"].has("stunned")) == ((10, 0), True)


def test_a_charge_through_an_area_is_struck_too():
    fight = bout(scene("1 tox; area 1; persistent", person(at=(5, 0), weapons=["1 cr; reach 1; skill 14"])))
    fight.do("attack", {"attack": HIT}, point=[3, 0])
    fight.next()
    fight.do("attack", {"attack": 15}, move_and_attack=True)
    assert (lost(fight), fight["Target"].at) == (1, (1, 0))


@pytest.mark.parametrize("grid", ["open", "hex"])
def test_a_drifting_area_goes_with_the_wind(grid):
    people = person(), person("Downwind", (14, 0))
    fight = released("1 tox; area 1.5; drifting", *people, wind=[1, 0], rules={"grid": grid})
    pass_seconds(fight, 4)
    # Its centre is at 10, 11, 12, 13 and 14.
    assert (lost(fight), lost(fight, "Downwind"), drawn(fight)[0][0]) == (2, 2, (14, 0))
    fight.do("set-wind", wind=[0, 0])
    pass_seconds(fight, 1)
    assert drawn(fight)[0][0] == (14, 0)


def test_a_solid_wall_holds_gas_back_and_another_wall_does_not():
    for solid, expected in ((True, 0), (False, 3)):
        walls = [wall((11, -9), (11, 9), 5) | {"solid": solid}]
        people = person(), person("Beyond", (12, 0))
        fight = released(f"{GAS}; drifting; ignores DR", *people, wind=[2, 0], walls=walls)
        pass_seconds(fight, 2)
        assert lost(fight, "Beyond") == expected


def test_its_maker_moves_a_mobile_area_by_concentrating():
    fight = released("1 tox; area 1; mobile 2", person(), person("Next", (12, 0)))
    pass_seconds(fight, 1)
    with pytest.raises(fracas.IllegalAction, match="moves 2 yards at most"):
        fight.do("move-area", to=[13, 0])
    fight.do("move-area", to=[12, 0])
    assert lost(fight, "Next") == 1
    with pytest.raises(fracas.IllegalAction, match="one action"):
        fight.do("attack")
    pass_seconds(fight, 1)
    assert (lost(fight), lost(fight, "Next")) == (2, 2)


def test_the_maker_of_an_emanation_walks_back_into_it_unharmed():
    fight = bout(scene("1 tox; area 1; emanation; persistent"))
    fight.do("attack")
    for to in ([3, 0], [0, 0]):
        fight.until_turn_of("Attacker")
        fight.do("move", to=to)
    assert lost(fight, "Attacker") == 0


def simulated(weapon, *people, rounds=4, attacker=None):
    """What the attacker does on each of its turns."""
    scenario = scene(weapon, *people, attacker={"basic_speed": 9} | (attacker or {}))
    moments = fracas.replay(scenario, fight=1, seed=1, limit=rounds).to_dict()["moments"]
    return [each["action"] for each in moments if each["summary"].startswith("Attacker")]


def test_a_simulated_fighter_puts_no_second_area_on_a_foe_who_is_inside_one():
    assert simulated("1 tox; area 9; persistent; skill 25", person(at=(30, 0), move=0)) == ["attack"]


def test_a_simulated_wizard_in_melee_begins_no_missile():
    weapons = [
        "Fireball: 1d burn; missile spell 15; Magery 3; skill 14",
        "Staff: 2 cr; reach 1; skill 12; innate",
    ]
    for yards, action in ((1, "attack"), (9, "cast")):
        foe = person(at=(yards, 0), defense="none")
        assert simulated("", foe, rounds=1, attacker={"weapons": weapons}) == [action]


def test_a_simulated_fighter_sends_a_mobile_area_after_its_foe():
    runner = person(at=(30, 0), hp=50, weapons=["1 pi; range 100; skill 3"])
    assert simulated("1 tox; area 2; mobile 5; limited use 1; skill 25", runner)[:2] == [
        "attack",
        "move-area",
    ]


@pytest.mark.parametrize(("words", "traits"), [("; selective", []), ("", ["Immunity to Poison"])])
def test_a_simulated_fighter_does_not_go_round_a_friend_whom_its_area_spares(words, traits):
    people = person(at=(1, 0)), person("Friend", (0, 1), side="us", traits=traits)
    assert simulated(f"1 tox; area 3; emanation{words}", *people, rounds=1) == ["attack"]


def test_an_area_outlives_its_maker_and_is_saved():
    fight = released(GAS, person(), person("Other", (20, 0), side="us"))
    fight.fight = fight.fight.game.harm(fight.fight, "Attacker", "hp", 60, RandomChance(None))
    fight.fight = restore(fight.fight.game, snapshot(fight.fight), lambda kind, data: kind.read(data))
    for _ in range(3):
        fight.until_turn_of("Target")
    assert (fight["Attacker"].has("dead"), lost(fight)) == (True, 2)


def test_the_game_master_ends_an_area():
    fight = released(GAS)
    pass_seconds(fight, 1)
    fight.do("attack", {"attack": HIT}, point=[5, 5])
    with pytest.raises(fracas.InvalidInput, match=r"1 for Weapon at \[10, 0\] or 2 for Weapon at \[5, 5\]"):
        fight.do("end-area")
    fight.do("end-area", number=1)
    pass_seconds(fight, 1)
    assert (lost(fight), [at for at, _ in drawn(fight)]) == (2, [(5, 5)])


def test_a_permeable_wall_harms_whoever_crosses_it():
    people = person(at=(12, 2.9)), person("Wide", (12, 3.1))
    fight = bout(scene("1 burn; area 2; wall", *people))
    fight.do("attack", {"attack": HIT}, point=[10, 0])
    for y in (2.9, 3.1):
        fight.next()
        fight.do("move", to=[8, y])
    assert (lost(fight), lost(fight, "Wide")) == (1, 0)


def test_a_rigid_wall_is_solid_until_it_ends():
    fight = bout(scene("5d cr; area 2; rigid wall; persistent 2", person(at=(11, 0))))
    report = fight.do("attack", {"attack": HIT}, point=[10, 0])
    assert "DR 15 and 3 HP" in report.explanation
    assert [(each.ends, each.dr) for each in fight.fight.setting.walls] == [(((10, 3), (10, -3)), 15)]
    fight.next()
    with pytest.raises(fracas.IllegalAction, match="round a solid wall"):
        fight.do("move", to=[9, 0])
    pass_seconds(fight, 2)
    assert (fight.fight.setting.walls, lost(fight)) == ((), 0)


def test_odds_say_that_they_count_one_second_and_repeats_count_more():
    scenario = scene(f"{GAS}; limited use 1; skill 30")
    assert "stays for 10 seconds, and only the first is counted" in fracas.odds(scenario).summary
    # A miss is by one yard, which still catches the target.
    assert chances(scenario, repeat=4).harm["hp"] == {4: 1}
    # Three clouds strike 3, 2 and 1 times.
    assert chances(scene(f"{GAS}; skill 30"), repeat=3).harm["hp"] == {6: 1}


def test_cycles_repeat_the_damage_against_the_same_dr():
    fight = bout(scene("1d burn; cyclic 3", person(hp=30, dr=2, defense="none")))
    fight.do("attack", {"attack": HIT, "damage:Target": 5})
    fight.next({"damage:Target": 6})
    assert (lost(fight), fight["Target"].has("cyclic_damage")) == (3 + 4, True)
    fight.next()
    fight.next({"damage:Target": 3})
    pass_seconds(fight, 3)
    assert (lost(fight), fight["Target"].conditions, fight["Target"].due) == (3 + 4 + 1, (), ())


def test_cycles_wait_for_their_interval():
    fight = released("2 tox; cyclic 2 every 10 seconds", person(defense="none"))
    pass_seconds(fight, 9)
    assert lost(fight) == 2
    pass_seconds(fight, 1)
    assert lost(fight) == 4


def test_one_success_ends_a_cyclic_attack_that_can_be_resisted():
    scenario = scene("1 tox; cyclic 5; HT; limited use 1; skill 30", person(defense="none"), rules=NO_TABLES)
    odds = chances(scenario, repeat=4)
    # The hit does its damage before the first roll. Each later cycle needs one more failure as well.
    expected = {1: Fraction(3, 4), 2: Fraction(1, 8), 3: Fraction(1, 16), 4: Fraction(1, 16)}
    assert odds.harm["hp"] == {0: 1 - SURE} | {hp: SURE * chance for hp, chance in expected.items()}
    assert "stunned" not in odds.conditions
    assert "has 5 cycles, 1 second apart, and only the first is counted" in fracas.odds(scenario).summary


def test_the_game_master_ends_the_cycles_with_their_condition():
    fight = released("1 tox; cyclic 5", person(defense="none"))
    fight.take(EndCondition.bind(fight.fight, {"who": "Target", "condition": "cyclic_damage"}))
    pass_seconds(fight, 2)
    assert lost(fight) == 1
