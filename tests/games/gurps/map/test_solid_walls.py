import pytest

import fracas
from tests.games.gurps.table import HIT, bout, chances, injury, person, rolled, scene, wall


def solid(start, end, dr=5):
    return wall(start, end, dr) | {"solid": True}


BETWEEN = [solid((2, -1), (2, 1))]


def test_a_move_goes_round_a_solid_wall_if_it_is_long_enough():
    fight = bout(scene("1 cr", walls=BETWEEN, attacker={"move": 4}))
    with pytest.raises(fracas.IllegalAction, match=r"4\.72 yards round a solid wall"):
        fight.do("move", to=[4, 0])
    fight.do("move", to=[3, 0])
    assert fight["Attacker"].at == (3, 0)


@pytest.mark.parametrize("grid", ["open", "hex"])
def test_a_simulated_fighter_finds_the_way_round(grid):
    walls = [solid((2.2, -6), (2.2, 6)), solid((2.2, 6), (-3, 6))]
    scenario = scene("20 cut; reach 1; skill 20", person(at=(3, 0)), walls=walls, rules={"grid": grid})
    assert fracas.simulate(scenario, fights=3, seed=1, limit=20).to_dict()["wins"]["us"] == 1


def test_nobody_walks_out_of_a_closed_room():
    corners = [(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)]
    fight = bout(scene("1 cr", walls=[solid(*corners[n : n + 2]) for n in range(4)]))
    for to in ([2, 0], [2, 2], [1, 0]):
        with pytest.raises(fracas.IllegalAction, match="close every way"):
            fight.do("move", to=to)


def test_a_thrown_area_falls_at_the_wall():
    report = rolled(scene("1 burn; area 1; range x3", walls=[solid((5, -9), (5, 9))]))
    assert report.facts["landed"] == (4.9, 0)
    assert "stopped by a solid wall" in report.summary


def test_it_stops_a_throw_and_a_blow_but_is_only_cover_against_a_bullet():
    for weapon in ("9 imp; range x3", "9 cut; reach 3"):
        with pytest.raises(fracas.IllegalAction, match="A solid wall stops"):
            fracas.odds(scene(weapon, person(at=(3, 0)), walls=BETWEEN))
    assert injury(rolled(scene("9 pi", person(defense="none"), walls=BETWEEN))) == 9 - 5


def test_one_who_stands_on_its_line_can_be_struck():
    on_it = person(at=(2, 0), defense="none")
    assert injury(rolled(scene("4 cr; reach 2", on_it, walls=BETWEEN))) == 4


def test_it_stops_a_dive_and_knockback():
    behind = [solid((10.5, -9), (10.5, 9))]
    fight = bout(scene("40 cr", person(hp=200, defense="none"), walls=behind))
    fight.do("attack", {"attack": HIT})
    assert fight["Target"].at == (10.4, 0)
    diver = person(dives=None)
    blast = {"attack": {"point": [9.5, 0]}}
    assert 0 in chances(scene("1 burn; area 1; skill 30", diver, **blast)).harm["hp"]
    report = rolled(scene("1 burn; area 1", diver, walls=behind, **blast))
    assert (injury(report), "dodge:Target" in report.dice) == (1, False)


def test_the_game_master_adds_one():
    fight = bout(scene("1 cr"))
    fight.do("add-wall", ends=[[1, -9], [1, 9]], dr=3, solid=True)
    fight.do("add-wall", ends=[[5, -9], [5, 9]], dr=3)
    assert [label for *_, label in fight.fight.game.sketch(fight.fight).walls] == ["solid, DR 3", "DR 3"]
