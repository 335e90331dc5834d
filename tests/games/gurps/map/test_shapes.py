from fractions import Fraction
from math import cos, radians, sin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fracas
from fracas.core.errors import IllegalAction
from fracas.games.gurps.success_rolls import range_penalty
from tests.games.gurps.table import at_most, bout, chances, conditions, injury, person, rolled, scene, wall

BOOK_CONE = "6d burn; cone 100x5; dissipation; skill 20"
HEX = {"grid": "hex"}


def test_the_books_cone_is_three_yards_wide_at_sixty():
    people = person(at=(60, 0)), person("In", (60, 1.5)), person("Out", (60, -1.51))
    report = rolled(scene(BOOK_CONE, *people), damage_Target=14)
    assert injury(report) == 4
    assert "14 from 6d burn, divided by 3 = 4" in report.explanation
    assert "caught" in conditions(report, "In")
    assert not conditions(report, "Out")


def test_the_books_plus_two_to_ht_two_yards_from_the_centre():
    gas = scene("HT; area 3; dissipation", person(at=(10, 2)), attack={"point": [10, 0]})
    assert "10 HT + 2 for distance = 12, and resists" in rolled(gas, resist=12).explanation
    assert conditions(rolled(gas, resist=13)) == {"caught", "stunned"}


def test_a_resisted_attack_keeps_its_damage_and_half_damage_range_adds_three():
    report = rolled(
        scene("2d burn; HT-3; cone 20x10; dissipation; 1/2D 8", person(at=(8, 0), dr=1)), damage=8
    )
    assert injury(report) == 8 // 2 - 1
    assert "10 HT - 3 for the attack + 1 DR + 7 for distance = 15" in report.explanation


def test_a_cone_is_a_yard_wide_at_its_origin_and_catches_nobody_behind():
    people = person(), person("Near", (1, 0.5)), person("Beside", (1, -0.6)), person("Behind", (-1, 0))
    report = rolled(scene("1d-4 burn; cone 100x5", *people))
    assert [name for name, each in report.combatants.items() if each.conditions] == ["Target", "Near"]


def test_a_missed_cone_swings_to_its_new_line_and_may_still_catch_its_target():
    # Skill 10 at 10 yards, missed by 3 at 120 degrees: the line runs through [8.5, -2.6].
    people = person(), person("Aside", (8.5, -2.6))
    narrow = rolled(scene("1d burn; cone 20x4", *people), attack=13, scatter=3)
    assert narrow.facts["landed"] == (8.5, -2.6)
    assert (conditions(narrow), "caught" in conditions(narrow, "Aside")) == (set(), True)
    wide = rolled(scene("1d burn; cone; range 20", *people), attack=13, scatter=3)
    assert (wide.hit, "caught" in conditions(wide)) == (False, True)


@pytest.mark.parametrize(
    ("target", "roll", "landed"),
    [({}, 16, 12), ({"flying": True}, 16, 14), ({"underwater": True}, 17, 15), ({}, 18, 14)],
)
def test_scatter_is_the_margin_squared_against_fliers_and_capped(target, roll, landed):
    report = rolled(scene("1d burn; area 1", person(**target)), attack=roll, scatter=1)
    assert report.facts["landed"] == (landed, 0)


def test_seventeen_misses_by_at_least_a_yard_whatever_the_skill():
    report = rolled(scene("1d burn; area 1; skill 30"), attack=17, scatter=4)
    assert "1 yard short, to [9, 0]" in report.explanation


def test_only_a_single_target_attack_counts_size():
    giant = person(sm=3)
    assert fracas.odds(scene("1d cr; cone 20x5", giant)).hit == at_most(10)
    assert fracas.odds(scene("1d cr; area 2", giant)).hit == at_most(14)
    assert fracas.odds(scene("1d cr", giant)).hit == at_most(13)


@pytest.mark.parametrize(("seconds", "skill"), [(0, 8), (1, 10), (2, 11), (3, 12), (9, 12)])
def test_aim(seconds, skill):
    assert fracas.odds(scene("1d cr; Acc 2; skill 12", attack={"aim": seconds})).hit == at_most(skill)


def test_range_penalties():
    yards = (0, 2, 3, 4, 7, 10, 11, 20, 30, 50, 70, 100, 101, 1000, 1001)
    assert [-range_penalty(each) for each in yards] == [0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 16, 17]


def test_an_attack_below_skill_three_cannot_be_tried():
    with pytest.raises(IllegalAction, match="6 skill - 4 range = 2"):
        fracas.odds(scene("1d cr; skill 6"))


@pytest.mark.parametrize(("yards", "hp"), [(0, 27), (1, 9), (2, 4), (3, 3), (0.49, 27), (1.5, 4), (12.1, 0)])
def test_an_explosion_of_27(yards, hp):
    blast = scene("6d cr ex; skill 20", person(at=(20, yards), hp=100), attack={"point": [20, 0]})
    assert injury(rolled(blast, **({"damage": 27} if hp else {}))) == hp


def test_half_damage_for_an_area_goes_by_where_it_lands():
    report = rolled(scene("2d tox; area 4; 1/2D 10", person(at=(7, 0)), attack={"point": [10, 0]}), damage=9)
    assert injury(report) == 4
    assert "halved at 1/2D" in report.explanation


def test_an_emanation_needs_no_roll_and_spares_its_source():
    found = fracas.odds(scene({"damage": "1d tox", "area": 2, "emanation": True}, person(at=(2, 0))))
    assert (found.hit, found.combatants["Target"].mean("hp")) == (1, Fraction(7, 2))
    assert "Attacker" not in found.combatants


def test_on_hexes_a_radius_covers_those_nearer_than_it():
    people = person(), person("One", (10.5, 0.87)), person("Two", (10, 1.73))
    report = rolled(scene("1d-4 tox; area 2", *people, rules=HEX))
    assert (conditions(report, "One"), conditions(report, "Two")) == ({"caught"}, set())


def test_on_hexes_distances_are_counted_in_hexes():
    # Six rows up is 5.2 yards in a straight line, which would be -2.
    assert fracas.odds(scene("1d cr", person(at=(0, 5.2)), rules=HEX)).hit == at_most(14 - 3)


def test_on_hexes_scatter_lands_that_many_hexes_away():
    report = rolled(scene("1d tox; area 1", rules=HEX), attack=16, scatter=2)
    assert report.facts["landed"] == (11, -1.73)


def test_on_hexes_a_cone_covers_the_centres_that_it_covers():
    people = person(), person("Wide", (9.5, 0.87)), person("Narrow", (3.5, 0.87))
    report = rolled(scene("1d-4 tox; cone 20x4", *people, rules=HEX))
    assert (conditions(report, "Wide"), conditions(report, "Narrow")) == ({"caught"}, set())


def test_a_dive_changes_the_odds_of_being_caught():
    edge = scene("1d tox; area 2; skill 30", person(at=(10, 2), dives=True), attack={"point": [10, 0]})
    # A 17 or 18 lands a yard off, and from two of the six places the step still leaves the area.
    assert chances(edge).conditions["caught"] == (at_most(16) + (1 - at_most(16)) / 3) * (1 - at_most(11))


_places = st.tuples(st.integers(2, 9), st.integers(-3, 3))
_weapons = [
    "2d burn; cone 10x5; dissipation",
    "2d cr; cone 10x10; 1/2D 5",
    "2d burn; area 3; dissipation",
    "2d cr ex",
    "HT-2; area 2",
]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    st.sampled_from(_weapons),
    st.lists(st.tuples(_places, st.sampled_from([True, False, None])), min_size=1, max_size=3),
    st.lists(st.lists(_places, min_size=2, max_size=2, unique=True), max_size=2),
    st.integers(0, 359),
    st.tuples(st.floats(-1000, 1000), st.floats(-1000, 1000)),
)
def test_moving_or_turning_a_whole_open_map_changes_no_odds(weapon, people, walls, angle, shift):
    def odds(move):
        victims = [person(f"P{n}", move(at), dives=dives) for n, (at, dives) in enumerate(people)]
        standing = [wall(move(start), move(end), 3) for start, end in walls]
        found = fracas.odds(scene(weapon, *victims, attacker={"at": move((0, 0))}, walls=standing))
        return found.hit, found.combatants, found.odds.down

    c, s = cos(radians(angle)), sin(radians(angle))
    assert odds(lambda at: [at[0] * c - at[1] * s + shift[0], at[0] * s + at[1] * c + shift[1]]) == odds(list)


def test_a_whole_quotient_survives_a_width_that_no_float_holds():
    assert injury(rolled(scene("33 burn; cone 100x11; dissipation", person(hp=99)))) == 30


@pytest.mark.parametrize("grid", ["open", "hex"])
def test_a_cone_has_straight_sides_and_is_drawn_so(grid):
    places = {"Beside": (0.5, 4.33), "Wide": (2, 3.46), "Within": (3, 1.73), "Far": (4.5, 4.33)}
    people = [person(name, at) for name, at in places.items()]
    scenario = scene("1d burn; cone 5x10", *people, attack={"point": [4, 0]}, rules={"grid": grid})
    assert [name for name in places if conditions(rolled(scenario), name)] == ["Within"]
    fight = bout(scenario)
    outline = fight.fight.game.shape(fight.fight, fight.order("attack"), None).outline
    slack = 1 if grid == "hex" else 1e-6
    assert all(abs(y) <= max(x, 0.5) + slack for x, y in outline)
    assert max(y for _, y in outline) == pytest.approx(5 / 2**0.5, abs=slack)
