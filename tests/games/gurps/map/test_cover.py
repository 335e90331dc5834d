import pytest

from tests.games.gurps.table import bout, conditions, injury, person, rolled, scene, wall

BOMB = "2d burn; area 2"
BREATH = "5d burn; cone 10x5"
AT_TEN = {"point": [10, 0]}


def dive_to(scenario, **dice):
    fight = bout(scenario)
    fight.do("attack", {"attack": 8, "dodge": 8} | dice)
    return pytest.approx(fight["Target"].at)


def test_a_diver_at_the_edge_gets_clear_and_ends_prone():
    report = rolled(scene(BOMB, person(at=(10, 2), dives=None), attack=AT_TEN), dodge=11)
    assert conditions(report) == {"prone"}
    assert report.summary == "Attacker's Weapon is on target. Target dives clear. Target is prone."


def test_a_failed_dive_ends_prone_too():
    report = rolled(scene(BOMB, person(at=(10, 2), dives=None), attack=AT_TEN), dodge=12, damage=4)
    assert (injury(report), conditions(report)) == (4, {"caught", "prone"})
    assert "8 Dodge + 3 for dropping = 11, and drops on the spot" in report.explanation


def test_left_unset_nobody_dives_for_nothing():
    assert conditions(rolled(scene(BOMB, person(dives=None)), damage=2)) == {"caught"}


def test_left_unset_they_dive_to_raise_the_divisor_even_against_a_critical_hit():
    assert injury(rolled(scene("4d burn ex", person(dives=None)), attack=3, dodge=8, damage=12)) == 4


def test_the_victim_can_choose_against_the_plan():
    assert conditions(rolled(scene(BOMB), dive="dive", dodge=8, damage=2)) == {"caught", "prone"}
    edge = scene(BOMB, person(at=(10, 2), dives=True), attack=AT_TEN)
    assert conditions(rolled(edge, dive="stay", damage=2)) == {"caught"}


@pytest.mark.parametrize(
    ("weapon", "at", "move", "ends"),
    [
        (BOMB, (10, 0), 5, (11, 0)),
        (BOMB, (10, -1), 10, (10, -2)),
        (BOMB, (10, -1), 11, (10, -3)),
        (BREATH, (8, 0), 5, (8, -1)),
        (BREATH, (8, 0.1), 5, (8, 1.1)),
    ],
)
def test_which_way_and_how_far_a_dive_goes(weapon, at, move, ends):
    assert ends == dive_to(scene(weapon, person(at=at, dives=True, move=move), attack=AT_TEN))


def test_a_dive_goes_into_cover_before_it_goes_away():
    corner = scene(BREATH, person(at=(8, 0), dives=None), walls=[wall((6, 0.5), (6, 4), 12)])
    report = rolled(corner, dodge=8, damage=15)
    assert injury(report) == 3
    assert "torso 0, + 12 cover" in report.explanation
    assert list(report.choices[0].options) == ["cover", "dive", "stay"]
    assert dive_to(corner, dive="dive") == (8, -1)


def test_stun_lying_down_and_injury_all_hinder_a_dive():
    fight = bout(scene("HT-9; area 5", person(dives=True, dodge=13, injury=7)))
    fight.do("attack", {"attack": 8, "resist": 10})
    fight.next()
    fight.next({"recovery": 10})
    report = fight.do("attack", {"attack": 8})
    assert "13 Dodge - 6 for injury - 4 stunned - 3 lying down + 3 for dropping = 3" in report.explanation


def test_walls_add_up_but_a_corner_counts_once_and_gas_passes():
    walls = [
        wall((4, -3), (4, 0), 5),
        wall((4, 0), (5, 3), 4),
        wall((6, -1), (6, 1), 2),
        wall((11, -1), (11, 1), 9),
    ]
    assert injury(rolled(scene(BREATH, walls=walls), damage=10)) == 3
    assert injury(rolled(scene(f"{BREATH}; ignores DR", person(hp=30, dr=4), walls=walls), damage=10)) == 10


def test_a_wall_is_cover_against_a_shot_and_is_divided_with_the_armor():
    report = rolled(scene("3d(2) pi", person(dr=2), walls=[wall((4, -1), (4, 1), 5)]), dodge=17, damage=7)
    assert injury(report) == 4
    assert "torso 2, + 5 cover, 3 after Armor Divisor" in report.explanation


@pytest.mark.parametrize(
    ("screen", "dr"),
    [
        ({}, 15),
        ({"traits": ["Damage Resistance 1"]}, 17),
        ({"tolerance": "unliving"}, 7),
        ({"tolerance": "homogenous"}, 4),
        ({"tolerance": "diffuse"}, 0),
        ({"sm": -1}, 0),
        ({"dives": True}, 0),
        ({"at": [5, 0.51]}, 0),
    ],
)
def test_a_body_screens_against_a_cone(screen, dr):
    front = person("Front", (5, 0.5), hp=11, dr=2) | screen
    assert injury(rolled(scene(BREATH, person(hp=50), front), damage_Target=20)) == 20 - dr


def test_a_body_does_not_screen_against_an_area():
    people = person(at=(12, 0)), person("Front", (11, 0))
    assert injury(rolled(scene(BOMB, *people, attack=AT_TEN), damage_Target=5)) == 5


def test_one_who_lies_down_screens_nobody():
    fight = bout(scene(BREATH, person("Front", (5, 0)), person(hp=50), attack={"targets": ["Target"]}))
    fight.next()
    fight.do("lie-down")
    fight.until_turn_of("Attacker")
    assert injury(fight.do("attack", {"attack": 8, "damage:Target": 20})) == 20


@pytest.mark.parametrize(("sm", "aside", "hp"), [(5, 2.5, 0), (5, 2.6, 20), (2, 0.8, 0), (1, 0.6, 20)])
def test_a_large_body_screens_as_wide_as_a_third_of_its_length(sm, aside, hp):
    giant = person("Giant", (5, aside), sm=sm, hp=100)
    assert injury(rolled(scene(BREATH, person(hp=50), giant), damage_Target=20)) == hp


def test_the_screened_see_none_of_the_screens_numbers():
    front = person("Front", (5, 0), hp=17, side="foes")
    report = rolled(scene(f"{BREATH}; HT-2", person(hp=50, dr=2), front), damage_Target=25)
    seen = " ".join(step.text for step in report.steps if "Front" not in step.shows)
    assert "Target is screened by Front" in seen
    assert not any(figure in seen for figure in ("17", "19"))
    assert "2 + 17 for Front = 19" in report.explanation


def test_the_attacker_does_not_see_the_targets_size_modifier():
    report = rolled(scene("1d pi", person(sm=3)))
    seen = [step.text for step in report.steps if step.shows == ("Attacker",)]
    assert "14 skill - 4 range = 10, before the target's size" in seen
    assert not any("SM" in text or "13" in text for text in seen)
    assert "+ 3 SM = 13" in report.explanation


@pytest.mark.parametrize(
    ("weapon", "attack", "noted"),
    [
        (BOMB, {}, True),
        ("2d burn; area 2.5", {}, False),
        ("2d burn; cone 20x8", {}, True),
        ("2d burn; cone 20x10", {}, False),
        (BOMB, {"location": "leg"}, False),
    ],
)
def test_a_victim_wider_than_the_area_gets_a_note_on_single_locations(weapon, attack, noted):
    report = rolled(scene(weapon, person(sm=5, hp=100), attack=attack))
    assert ("Target is wider than the area" in report.explanation) == noted
