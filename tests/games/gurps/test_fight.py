import tomllib
from fractions import Fraction
from math import atan, sin

import pytest

import fracas
from fracas.core.enumerator import Enumerator
from fracas.core.errors import IllegalAction, InvalidInput
from fracas.games.gurps import GAME
from fracas.testing import Bout
from tests.games.gurps.table import NO_TABLES, at_most, bout, chances, injury, person, scene, wall

BOW = "Bow: 1 imp; Acc 2; range 100; shots 1(2); skill 12"
SWORD = "Sword: 1 cut; reach 1; skill 14"


def turn(fight):
    """What the tactics make of the actor's turn."""
    (who,) = fight.actors
    attack = next(GAME.attack_options(fight.fight, who, fight.fight.foes(who)[0].name))
    taken = []
    while action := GAME.approach(fight.fight, attack):
        taken.append(action.id)
        fight.take(action)
    return taken


def turns(fight, count):
    taken = []
    for _ in range(count):
        taken.append(turn(fight))
        fight.until_turn_of("Attacker")
    return taken


def test_turns_go_by_basic_speed_then_dx_then_by_lot():
    people = person("Quick", basic_speed=5.25), person("Deft", dx=12), person("Twin")
    opening = fracas.load(scene(BOW, *people)).opening
    orders = Enumerator().outcomes(GAME.begin, opening).map(lambda fight: fight.order)
    assert dict(orders.chances()) == {
        ("Quick", "Deft", "Attacker", "Twin"): Fraction(1, 2),
        ("Quick", "Deft", "Twin", "Attacker"): Fraction(1, 2),
    }


def test_aim_builds_up_on_one_target_and_is_spent():
    fight = bout(scene("1 imp; Acc 2; skill 12", person(), person("Other", (0, 10))))
    for _ in range(2):
        fight.do("aim")
        fight.until_turn_of("Attacker")
    assert fight.odds("attack").hit == at_most(8 + 3)
    assert fight.odds("attack", targets="Other").hit == at_most(8)
    fight.do("attack")
    assert fight.odds("attack").hit == at_most(8)


def test_the_scenarios_aim_counts_for_the_first_attack_only_and_defending_spoils_it():
    fight = bout(scene(BOW, person(weapons=[BOW]), attack={"aim": 1}))
    assert fight.odds("attack").hit == at_most(10)
    fight.next()
    fight.do("attack", {"attack": 8, "dodge": 3})
    fight.next()
    assert fight.odds("attack").hit == at_most(8)


def test_moving_is_limited_by_move_which_injury_halves():
    fight = bout(scene(SWORD, attacker={"injury": 7}))
    with pytest.raises(IllegalAction, match="can move 3 at most"):
        fight.do("move", to="3, 4")
    assert fight.do("move", toward="target").summary == "Attacker moves to [3, 0]."
    with pytest.raises(IllegalAction, match="already moved"):
        fight.do("step", to=[4, 0])
    with pytest.raises(InvalidInput, match="say where"):
        fight.do("move")


def test_tactics_close_the_distance_with_a_last_step():
    assert turns(bout(scene(SWORD, person(at=(12, 0), hp=99))), 3) == [["move"], ["move"], ["step", "attack"]]


def test_tactics_reload():
    assert turns(bout(scene(BOW, person(hp=99))), 4) == [["attack"], ["reload"], ["reload"], ["attack"]]


def test_a_repeated_attack_spends_turns_on_reloading():
    assert chances(scene(BOW), repeat=3).harm == chances(scene(BOW)).harm
    assert max(chances(scene(BOW, rules=NO_TABLES), repeat=4).harm["hp"]) == 4


def test_tactics_stand_up_before_a_melee():
    fight = bout(scene(SWORD, person(at=(1, 0))))
    fight.do("lie-down")
    fight.until_turn_of("Attacker")
    assert fight.odds("attack").hit == at_most(10)
    assert turns(fight, 2) == [["stand-up"], ["stand-up", "attack"]]


def test_tactics_aim_past_a_friend_or_else_change_weapon():
    friend = person("Friend", (9, 0), side="us")
    fight = bout(scene("1d burn; area 2", person(), friend))
    assert next(GAME.attack_options(fight.fight, "Attacker", "Target")).point == (12, 0)
    weapons = ["Breath: 1d burn; cone 20x5; skill 12", BOW]
    assert turns(bout(scene(BOW, person(), friend | {"at": [1, 0]}, attacker={"weapons": weapons})), 1) == [
        ["ready"]
    ]


def test_tactics_back_out_of_their_own_blast():
    fight = bout(scene("1d cr ex [2d]; range 3", person(at=(1, 0))))
    assert turn(fight) == ["move"]
    assert fight["Attacker"].at == (-5, 0)


def test_a_weapon_must_be_readied_unless_innate_or_of_the_item_in_hand():
    uses = [{"name": name, "damage": "1 cut", "skill": 12, "item": "Sword"} for name in ("Swing", "Thrust")]
    fight = bout(scene(BOW, attacker={"weapons": [*uses, "Spit: 1 cor; innate; skill 12", BOW]}))
    assert not any(fight.order("attack", weapon=name).refusal(fight.fight) for name in ("Thrust", "Spit"))
    with pytest.raises(IllegalAction, match="ready"):
        fight.do("attack", weapon="bow")
    fight.do("ready", weapon="bow")
    assert "Bow in hand" in GAME.status(fight.fight, fight["Attacker"])


def test_the_game_master_moves_walls():
    fight = bout(scene("5 burn; cone 20x5", walls=[wall((2, -1), (2, 1), 1)]))
    fight.do("add-wall", ends=[[4, -1], [4, 1]], dr=2)
    fight.do("remove-wall", number=1)
    assert GAME.sketch(fight.fight).walls == (((4, -1), (4, 1), "DR 2"),)
    assert GAME.distance_text(fight.fight, "Attacker", "Target") == "10 yards"
    assert injury(fight.do("attack", {"attack": 8})) == 3
    with pytest.raises(InvalidInput, match="no wall 2"):
        fight.do("remove-wall", number=2)


def test_healing_brings_someone_round():
    fight = bout(scene("12 burn; area 1"))
    fight.do("attack", {"attack": 8, "knockdown": 16})
    assert fight.do("heal", who="Target", hp=2).combatants["Target"].defeated
    assert "comes round" in fight.do("heal", who="Target", hp=99).summary
    assert (fight["Target"].harm["hp"], GAME.defeated(fight["Target"])) == (0, False)


def test_a_survivor_keeps_injury_and_spent_shots_but_not_the_stun():
    fight = bout(scene("6 burn; area 10; shots 2"))
    fight.do("attack", {"attack": 8, "knockdown:Attacker": 11})
    survivor = GAME.carry_over(fight["Attacker"])
    assert (survivor.harm, survivor.values, survivor.conditions) == ({"hp": 6}, {"fired:Weapon": 1}, ())


def test_the_shape_on_the_map():
    scenario = fracas.load(scene("2d cr ex [1d]"))
    shape = GAME.shape(scenario.opening, scenario.attack, (12, 0))
    assert [max(x for x, _ in edge) for edge in (shape.outline, shape.outer)] == [16, 17]
    scenario = fracas.load(scene("2d cr; cone 20x6"))
    outline = GAME.shape(scenario.opening, scenario.attack, None).outline
    assert (max(x for x, _ in outline), max(y for _, y in outline)) == pytest.approx(
        (20, 20 * sin(atan(3 / 20)))
    )


def test_those_with_no_place_line_up_with_a_warning():
    scenario = fracas.load(scene(BOW, person(at=()) | {"at": None}, person("Other") | {"at": None}))
    assert [each.at for each in scenario.opening.combatants.values()] == [(0, 0), (10, 0), (10, 2)]
    assert "Add at = [x, y]" in scenario.warnings[0]


@pytest.mark.parametrize("name", GAME.examples())
def test_every_example_is_fought_to_an_end(name):
    fight = Bout(tomllib.loads(GAME.examples()[name]), seed=1)
    assert not fight.scenario.warnings
    for _ in range(600):
        if len({each.side for each in fight.fight.standing()}) < 2:
            return
        if fight[fight.actors[0]].sheet.weapons:
            turn(fight)
        fight.next()
    pytest.fail("the fight goes on")


def test_tactics_close_in_on_a_foe_whom_a_wall_protects():
    fight = bout(scene(BOW, walls=[wall((3, -2), (3, 2), 9)]))
    assert turns(fight, 2) == [["move"], ["attack"]]


def test_on_hexes_the_shape_is_the_border_of_the_hexes_that_it_covers():
    scenario = fracas.load(scene("1d burn; cone 3x1", person(at=(2, 0)), rules={"grid": "hex"}))
    outline = GAME.shape(scenario.at_single_attack(), scenario.attack, None).outline
    xs = [x for x, _ in outline]
    assert (len(outline), min(xs), max(xs)) == (3 * 6 - 2 * 2, 0.5, 3.5)


def test_counters_name_what_a_game_master_may_set():
    counters = GAME.counters(bout(scene("Sling: 1d pi; shots 1(2)")).fight.combatants["Attacker"])
    assert list(counters) == ["fired:Sling", "reloading:Sling", "shock", "fresh_injury"]


def test_only_one_round_begins_when_the_last_one_standing_passes_out():
    scenario = scene("1d burn", person(injury=60), attacker={"injury": 10})
    fight = Bout(scenario, initiative=["Target", "Attacker"], dice={"consciousness:Attacker": 3})
    summary = fight.next({"consciousness:Attacker": 18}).summary
    assert "Round 2 begins" in summary
    assert "Round 3" not in summary
    assert (fight.fight.time, fight.actors) == (2, ())
    assert fight.next().summary == "Round 3 begins."


def test_one_with_no_place_stands_with_its_side():
    newcomer = {"name": "New", "side": "us"}
    fight = bout(scene("1d cr", person(at=(20, 8)), newcomer, attacker={"at": [20, 5]}))
    assert fight["New"].at == (20, 3)


def test_the_targets_hit_locations_are_offered():
    fight = bout(scene("1d cr", person(hit_locations=[{"name": "wing", "roll": "3-8"}, {"name": "body"}])))
    offered = fight.fight.game.attack.choices(fight.fight, "location", {"targets": ["Target"]})
    assert set(offered.options) == {"wing", "body", "random"}
