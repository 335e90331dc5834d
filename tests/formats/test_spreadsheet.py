import csv
import io

import pytest

import fracas
from fracas.core.errors import AmbiguousInput, InvalidInput
from tests.formats.samples import BESM_TABLE, COUNTS_TABLE, GURPS_TABLE, STARWARS_TABLE, read, warned

TABLES = {"besm": BESM_TABLE, "starwars": STARWARS_TABLE, "gurps": GURPS_TABLE, "counts": COUNTS_TABLE}


def written(rows, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(rows)
    return file.getvalue()


SAVINGS = {
    "semicolons": lambda rows: written(rows, delimiter=";"),
    "tabs": lambda rows: written(rows, delimiter="\t"),
    "Excel's hint": lambda rows: "sep=;\n" + written(rows, delimiter=";"),
    "all in quotes": lambda rows: written(rows, quoting=csv.QUOTE_ALL),
    "a title": lambda rows: written([["Weapons, by name; level 2"], [], *rows]),
    "empty rows": lambda rows: written([each for row in rows for each in (row, [""] * len(row), [])]),
    "units and totals": lambda rows: written([rows[0], ["", "(yd)"], *rows[1:], ["Total", "11"]]),
    "a margin": lambda rows: written([["", *row, ""] for row in rows]),
    "spaces": lambda rows: written([[f" {cell}\u00a0" for cell in row] for row in rows]),
    "capitals": lambda rows: written([[cell.upper() for cell in rows[0]], *rows[1:]]).replace(
        "PRICE", "Price"
    ),
    "the header again": lambda rows: written([*rows[:2], rows[0], *rows[2:]]),
    "other order": lambda rows: written([row[::-1] for row in rows]),
    "guarded cells": lambda rows: written(
        [[f"'{c}" if c.startswith("+") else c for c in row] for row in rows]
    ),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("game", TABLES)
def test_the_header_tells_the_game_however_the_table_was_saved(game, saving):
    clean = read("a.csv", TABLES[game])
    assert (clean.game, len(clean.weapons), clean.warnings) == (game, 2, ())
    assert read("a.csv", SAVINGS[saving](list(csv.reader(io.StringIO(TABLES[game]))))) == clean


def test_star_wars_rows():
    zapper, cleaver = read("a.csv", STARWARS_TABLE).weapons
    assert (zapper["damage"], zapper["qualities"], zapper["price"]) == (
        6,
        ["Stun Setting", "Pierce 1"],
        400,
    )
    assert (cleaver["damage"], cleaver.get("critical")) == ("+2", None)


def test_gurps_rows():
    gun, bomb = read("a.csv", GURPS_TABLE).weapons
    keys = ("half_damage", "max_range", "rate_of_fire", "projectiles", "shots", "reload", "skill")
    assert [gun[key] for key in keys] == [50, 1250, 2, 9, 6, 18, 12]
    assert (bomb["damage"], bomb["max_range"], bomb["shots"]) == ("4d cr ex [2d cut]", "x3.5", 1)


def test_gurps_shapes_and_decimal_commas():
    gas, breath = read("a.csv", "Name;Damage;Type;Radius;Cone\nGas;1d;tox;2,5;\nBreath;4d;burn;;20x5").weapons
    assert (gas["damage"], gas["area"], breath["cone"]) == ("1d tox", 2.5, {"range": 20, "width": 5})


def test_printed_figures_that_disagree_with_the_rules_are_flagged():
    result = read("a.csv", BESM_TABLE + "Bow,5,2,Range 3,Hands,10\nAxe,3,3,,,7\nDud,1,-1,Range 3,,2\n")
    assert warned(result, "Bow: its Effective Level is 3", "not 2")
    assert warned(result, "Axe: its cost in points is 6", "not 7")
    assert warned(result, "Dud is left out", "illegal")
    assert [each["name"] for each in result.weapons][2:] == ["Bow", "Axe"]
    assert warned(read("a.csv", COUNTS_TABLE + "Maul,melee,large,4-8,no"), "Maul", "3-6 by the rules")
    assert warned(read("a.csv", GURPS_TABLE + "Gun,2d pi,1,900/90"), "Gun", "beyond its max")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Odd,3,3,Peircing,,6", "Piercing"),
        ("Odd,,,,,", "no Level"),
        ("Odd,8,4,Range 4, Piercing,Hands,16", "quotes"),
    ],
)
def test_a_bad_row_is_named_with_its_line(row, cause):
    result = read("a.csv", f"{BESM_TABLE}\n{row}\nClub,1\n")
    assert len(result.weapons) == 3
    assert warned(result, "Odd is left out", cause, "line 5")


def test_an_unclosed_quote_swallows_no_other_row():
    result = read("a.csv", 'Name,Level,Notes\nClub,1,"Heavy\nAxe,3e0,\nBow,2,"Long\nand thin"\n')
    assert [(each["level"], each.get("notes")) for each in result.weapons] == [
        (1, ["Heavy"]),
        (3, None),
        (2, ["Long and thin"]),
    ]
    assert warned(result, "Club", "line 2 is never closed")


def test_a_misspelt_heading_is_not_silently_a_note():
    assert warned(read("a.csv", "Name,Level,Enhancments\nBow,5,Range 3"), 'Did you mean "Enhancements"?')


def test_a_header_that_fits_two_games_needs_one_named():
    table = "Name,Damage\nClub,5\n"
    with pytest.raises(AmbiguousInput, match="gurps or starwars"):
        read("a.csv", table)
    assert read("a.csv", table, "Star Wars").weapons[0]["damage"] == 5
    with pytest.raises(InvalidInput, match='no "Level" column'):
        read("a.csv", table, "besm")


def test_a_small_flat_damage_in_close_combat_may_have_lost_its_plus():
    found = read("a.csv", "Name,Skill,Dam,Crit,Cost\n,,,,$\nAxe,Melee,3,2,5\nSaber,Lightsaber,10,1,9\n")
    assert [weapon["damage"] for weapon in found.weapons] == [3, 10]
    assert found.warnings == (
        'Axe: does a flat 3 damage. If the spreadsheet dropped a plus, write "Brawn+3".',
    )


def test_a_table_that_lacks_its_main_column_is_told_which():
    with pytest.raises(InvalidInput, match='no "Damage" column'):
        read("a.csv", "Weapon,Acc,RoF,Rcl\nRifle,4,1,3\n")


def test_quotes_that_never_pair_up_cost_only_their_own_rows():
    found = read("a.csv", "Name,Level\n" + 'x","y\n' * 300 + "Sword,3\n")
    assert found.weapons == ({"name": "Sword", "level": 3},)


def test_a_range_that_the_spreadsheet_took_for_a_date_is_named():
    assert warned(read("a.csv", "Name,Type,Scale,Effort\nPike,melee,large,03-Jun\n"), "Pike", "into a date")


@pytest.mark.parametrize("figure", ["1.900", "1,900", "1900", "1900,0"])
def test_thousands_in_a_range_however_they_are_marked(figure):
    table = f"Name;Damage;Range;Max\nPistol;2d pi;150/{figure}\nRifle;5d pi;;{figure}"
    assert [each["max_range"] for each in read("a.csv", table).weapons] == [1900, 1900]


def test_a_rank_may_have_a_decimal_comma_but_thousands_are_not_guessed():
    result = read("a.csv", "Name;Skill;Dam;Crit\nGun;RH;9,0;3.000\nCannon;Gunnery;1.900;2")
    assert [(each["damage"], each["critical"]) for each in result.weapons] == [(9, 3)]
    assert warned(result, "Cannon", '"1.900"')


def test_each_table_in_a_file_is_read_by_its_own_header():
    table = (
        "Weapon,Reach,Damage\nPike,2-3*,thr+3 imp\n\nWeapon,Damage,Acc,Range,RoF,Rcl\nRifle,7d pi,5,900,1,4"
    )
    pike, rifle = read("a.csv", table).weapons
    assert (pike["damage"], pike["reach"], pike["notes"]) == ("thr+3 imp", 3, ["Reach: 2-3*"])
    assert (rifle["damage"], rifle["acc"], rifle["recoil"]) == ("7d pi", 5, 4)


def test_a_unit_in_a_heading_counts():
    assert read("a.csv", "Name,Damage,Acc,Range (mi)\nGun,9d pi,3,1/3").weapons[0]["max_range"] == 5280
    assert warned(read("a.csv", "Name,Damage,Acc,Range (ft)\nGun,2d pi,3,30/300"), "Range (ft)", "as yards")


def test_an_unknown_besm_trait_is_kept_as_unique_at_its_cost():
    result = read("a.csv", BESM_TABLE + 'Lance,5,3,"Corrosive 2, Reach",Noisy,10\n')
    lance = result.weapons[-1]
    assert (lance["enhancements"], lance["limiters"]) == ('Unique 2: "Corrosive", Reach', 'Unique 1: "Noisy"')
    assert warned(result, "Lance", '"Corrosive 2" is unknown')
    assert not warned(result, "Lance: its Effective Level")


def test_a_misspelt_quality_is_matched_only_to_the_homebrew_of_its_own_import(tmp_path):
    path = tmp_path / "arms.csv"
    path.write_text(STARWARS_TABLE + "Torch,Melee,+2,3,Engaged,50,Scorchng\n")
    scorching = {"name": "Scorching", "kind": "quality", "modifiers": {"damage": 1}}
    assert fracas.read(path, game="starwars", homebrew=[scorching]).weapons[-1]["qualities"] == ["Scorching"]
    assert fracas.read(path).weapons[-1]["other_qualities"] == ["Scorchng"]
