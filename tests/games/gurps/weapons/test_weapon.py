from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fracas
from fracas.core.traits import TraitUse
from fracas.games.gurps import GAME
from fracas.games.gurps.weapons.damage_line import parse_damage, swing, thrust
from fracas.games.gurps.weapons.statline import read_line
from tests.games.gurps.table import at_most, person, scene

LINES = {
    "Fire breath: 4d burn; cone 20x5; dissipation; skill 16": {
        "name": "Fire breath",
        "damage": "4d burn",
        "cone": {"range": 20, "width": 5},
        "dissipation": True,
        "skill": 16,
    },
    "5d+2 burning, Cone, 5 yards, Range 10": {"damage": "5d+2 burn", "cone": {"width": 5}, "max_range": 10},
    "2d cor (5-yard by 20-yard cone)": {"damage": "2d cor", "cone": {"width": 5, "range": 20}},
    "2d tox, Area Effect: 4 yards": {"damage": "2d tox", "area": 4},
    "HT-5 aff (10 yd)": {"resist": "HT-5", "area": 10},
    "6d×2(2) cr\u00a0ex\n[3d]": {"damage": "6dx2(2) cr ex [3d cut]"},
    "1d–1 pi–; Range 200/2,000; RoF 3×9; Rcl 2; Shots 6(3)": {
        "damage": "1d-1 pi-",
        "half_damage": 200,
        "max_range": 2000,
        "rate_of_fire": 3,
        "projectiles": 9,
        "recoil": 2,
        "shots": 6,
        "reload": 3,
    },
    "sw+1d-2(10) cut; reach 1-7*; parry -2U": {"damage": "sw+1d-2(10) cut", "reach": "1-7", "parry": "-2U"},
}


@pytest.mark.parametrize("line", LINES)
def test_a_stat_line_reads_and_prints_back(line):
    assert read_line(line) == LINES[line]
    card = fracas.weapon("gurps", line).card
    assert fracas.weapon("gurps", card.line).card.entry == card.entry


def test_a_bracket_after_the_adds_is_an_armor_divisor():
    damage = parse_damage("2d-1(2) cut")
    assert (damage.dice, damage.adds, damage.armor_divisor) == (2, -1, 2)
    assert parse_damage("1d(0.2) pi-").armor_divisor == Fraction(1, 5)


def test_the_least_damage_is_none_for_crushing_and_one_for_the_rest():
    assert [parse_damage(f"1d-4 {kind}").basic(1) for kind in ("cr", "cut")] == [0, 1]


def test_the_damage_table():
    rows = {8: ((1, -3), (1, -2)), 10: ((1, -2), (1, 0)), 13: ((1, 0), (2, -1)), 20: ((2, -1), (3, 2))}
    rows |= {30: ((3, 0), (5, 2)), 50: ((5, 2), (8, -1)), 100: ((11, 0), (13, 0)), 120: ((13, 0), (15, 0))}
    assert {strength: (thrust(strength), swing(strength)) for strength in rows} == rows


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("2d brun", 'Did you mean "burn"'),
        ("2d", "no damage type"),
        ("2d burn; disipation", 'Did you mean "dissipation"'),
        ("2d burn; area", "Give a number"),
        ("2d burn; cone", "needs a range"),
        ("2d cr ex; cone 20x5", "one shape"),
        ("2d burn; area 2; area 3", "twice"),
        ("999d burn", "limit"),
        ("2d(0) cut", "too small"),
        ("Sword", "damage first"),
    ],
)
def test_a_bad_line_says_what_to_do(line, message):
    with pytest.raises(fracas.FracasError, match=message):
        fracas.weapon("gurps", line)


_PIECES = [
    "2d",
    "0d",
    "sw",
    "1",
    "+1",
    "x3",
    "(2)",
    "(0.5)",
    " cr",
    " pi+",
    " ex",
    "[",
    "]",
    " [2d]",
    ";",
    ":",
    " ",
]
_PIECES += [
    " cone",
    " 20x5",
    " area ",
    "0",
    "999999",
    " range ",
    "/",
    " HT-",
    " reach ",
    "C",
    " RoF ",
    " dissipation",
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.text(max_size=30) | st.lists(st.sampled_from(_PIECES), max_size=9).map("".join))
def test_any_line_gives_a_card_or_a_fracas_error(line):
    for text in (line, f"2d cr{line}"):
        with suppress(fracas.FracasError):
            assert fracas.weapon("gurps", text).card.listings[0].rows


def test_a_card_gives_width_and_damage_by_distance():
    card = fracas.weapon("gurps", "6d burn; cone 100x5; dissipation").card
    (listing,) = card.listings
    at_sixty = dict(zip(listing.columns, next(row for row in listing.rows if row[0] == 60), strict=True))
    assert [at_sixty[key] for key in ("width", "least_damage", "most_damage")] == [3, 2, 12]
    assert card.fields["reach"] == 100


def test_a_card_gives_the_reach_of_a_blast_and_of_its_fragments():
    fields = fracas.weapon("gurps", "6dx2(2) cr ex [3d]").card.fields
    assert (fields["reach"], fields["fragment_reach"]) == (24, 15)


def test_refit_changes_only_the_traits_that_differ():
    line = "2d(0.5) cr ex; area 2.5"
    kept = [use for use in GAME.weapon_card(line).traits if use.name != "Explosion"]
    refitted = GAME.refit(line, [*kept, TraitUse("Fragmentation", 2), TraitUse("Resistible", 3)])
    assert GAME.weapon_card(refitted).line == "Weapon: 2d(0.5) cr [2d cut]; HT-3; area 2.5"
    assert GAME.weapon_card(GAME.refit(line, [TraitUse("Cone", 4)])).line == "Weapon: 2d cr; cone 20x4"


def test_a_quick_question_needs_no_file():
    scenario = GAME.quick.read({"weapon": "2d burn; area 2", "distance": 20, "dr": 12}).scenario()
    found = fracas.odds({"game": "gurps", **scenario})
    assert (found.hit, found.combatants["Target"].harm) == (at_most(12 - 6 + 4), {})


def test_odd_sheets_are_warned_of():
    warnings = " ".join(fracas.load(scene("1d cr; dissipation", person(st=14, dr={"torsso": 4}))).warnings)
    for words in ("dissipation does nothing", 'Did you mean "torso"', "taken as DR 0", "ST 14"):
        assert words in warnings


@pytest.mark.parametrize(
    ("column", "shots", "reload"), [("10+1(3)", 11, 3), ("6(3i)", 6, 18), ("T(2)", 1, 2)]
)
def test_shots_as_the_book_prints_them(column, shots, reload):
    card = fracas.weapon("gurps", f"2d pi; shots {column}").to_dict()
    assert (card["shots"], card["reload"]) == (shots, reload)


@pytest.mark.parametrize("line", ["Grenade: 4d cr ex [2d]", "Spear: thr+2 imp; reach 1,2", "Dart: 1d pi-"])
@pytest.mark.parametrize(
    "pasted", ["{},", "{};", "{}*", "{} [1]", "{}[1].", "• {}", "- {}", "\u200e{}\u202c"]
)
def test_a_pasted_line_reads_as_the_clean_one(line, pasted):
    assert read_line(pasted.format(line)) == read_line(line)


def test_other_tools_abbreviations():
    assert [str(parse_damage(text)) for text in ("swg+1 crush dkb", "2d corr expl")] == [
        "sw+1 cr dbk",
        "2d cor ex",
    ]


def test_a_weapon_with_no_skill_says_that_it_needs_one():
    assert fracas.weapon("gurps", "2d pi").card.missing == ("skill",)
    assert "never used" in " ".join(fracas.load(scene({"damage": "2d pi"})).warnings)
