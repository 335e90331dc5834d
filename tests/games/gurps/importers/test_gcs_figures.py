"""Figures that a GCS sheet calculates, or that have to be worked out from it."""

import pytest

import fracas
from fracas.games.gurps.sheet import Defense
from fracas.games.gurps.state import defense_score, move
from tests.formats.samples import read, sheet, warned

GUN = {"accuracy": "2", "range": "100/1,000", "rate_of_fire": "3", "shots": "8(3)", "recoil": "2"}


def carrying(use, calc=None, **item):
    weapon = use | {"calc": {"level": 12, "damage": "2d pi"} | (calc or {})}
    equipment = [{"description": "Thing", "equipped": True, "weapons": [weapon]} | item]
    result = read("a.gcs", sheet(traits=[], equipment=equipment))
    return result.combatants[0]["weapons"][0], result


def bigger(amount, **more):
    return {"features": [{"type": "attribute_bonus", "attribute": "sm", "amount": amount} | more]}


@pytest.mark.parametrize(
    ("changes", "added"),
    [
        ({"traits": [bigger(3)]}, 3),
        ({"traits": [{"children": [bigger(1), bigger(-4)]}]}, -3),
        ({"traits": [bigger(1, per_level=True) | {"levels": 4}]}, 4),
        ({"traits": [bigger(1, leveled=True) | {"levels": 1, "calc": {"current_level": 2}}]}, 2),
        ({"traits": [{"modifiers": [bigger(1), bigger(5) | {"disabled": True}]}]}, 1),
        ({"traits": [{"disabled": True, "children": [bigger(3)]}]}, 0),
        ({"equipment": [bigger(1) | {"equipped": True}, bigger(5)]}, 1),
    ],
)
def test_size_counts_every_enabled_bonus(changes, added):
    assert read("a.gcs", sheet(**changes)).combatants[0]["sm"] == 2 + added


def test_calculated_figures_win_over_the_base_ones():
    calc = {"accuracy": "4", "rate_of_fire": "10", "shots": "20(3)", "recoil": "1", "range": "120/1,200"}
    gun, _ = carrying({"id": "W"} | GUN, calc)
    keys = ("acc", "rate_of_fire", "shots", "recoil", "half_damage", "max_range")
    assert [gun[key] for key in keys] == [4, 10, 20, 1, 120, 1200]
    tail, _ = carrying({"id": "w", "reach": "C", "parry": "0"}, {"reach": "C,1-3", "parry": "No"})
    assert (tail["reach"], tail["parry"]) == (3, "no")


@pytest.mark.parametrize(
    ("given", "figures"),
    [
        ({"range": "30-440"}, {"min_range": 30, "max_range": 440, "half_damage": None}),
        ({"range": "150/10-400"}, {"half_damage": 150, "min_range": 10, "max_range": 400}),
        ({"range": "1/3 mi"}, {"half_damage": 1760, "max_range": 5280}),
        ({"range": "ST×10/ST×15"}, {"half_damage": "x10", "max_range": "x15"}),
        ({"range": "1/2D 10, Max 100"}, {"half_damage": 10, "max_range": 100}),
        ({"range": "–/50"}, {"half_damage": None, "max_range": 50}),
        ({"rate_of_fire": "3/12"}, {"rate_of_fire": 3, "second_rate_of_fire": 12}),
        ({"rate_of_fire": "3x9"}, {"rate_of_fire": 3, "projectiles": 9}),
        ({"rate_of_fire": "8!"}, {"rate_of_fire": 8, "min_shots": 2}),
        ({"shots": "1,000(5)"}, {"shots": 1000, "reload": 5}),
        ({"id": "w", "reach": "1–3"}, {"reach": 3}),
    ],
)
def test_a_figure_is_read_whole(given, figures):
    weapon, result = carrying({"id": "W"} | GUN | given)
    assert {key: weapon.get(key) for key in figures} == figures
    assert not warned(result, "Thing")


@pytest.mark.parametrize(
    ("key", "text", "field", "figure"),
    [
        ("recoil", "0.5", "recoil", 1),
        ("recoil", "1/5", "recoil", 1),
        ("rate_of_fire", "3x9/3", "projectiles", 9),
        ("rate_of_fire", "9#", "rate_of_fire", 9),
        ("shots", "4x10s(3)", "shots", 4),
        ("accuracy", "-1", "acc", 0),
        ("range", "20 (40 in water)", "max_range", 20),
        ("reach", "1 or special", "reach", 1),
    ],
)
def test_a_figure_that_is_read_in_part_is_warned_of_and_noted(key, text, field, figure):
    weapon, result = carrying({"id": "w" if key == "reach" else "W"} | GUN | {key: text})
    assert weapon[field] == figure
    assert warned(result, "Thing", f'"{text}"')
    assert any(text in note for note in weapon["notes"])


def test_a_bow_in_a_list_shoots_by_its_rated_strength():
    use = {
        "id": "W",
        "range": "x20/x25",
        "strength": "7†",
        "calc": {"damage": "thr+4 imp", "range": "140/175"},
    }
    rows = [{"description": "Crossbow", "rated_strength": 7, "weapons": [use]}]
    (bow,) = read("a.eqp", {"version": 5, "rows": rows}).weapons
    # Thrust at ST 7 is 1d-3.
    assert (bow["damage"], bow["max_range"], bow["notes"]) == ("1d+1 imp", 175, ["ST: 7†"])


def saved(hp, fp, dodge, moves, **changes):
    """A sheet of 12 HP and 9 FP, whose Dodge is 9 and whose Move is 6 when it is fresh."""
    scores = {"st": 10, "dx": 10, "ht": 10, "basic_speed": 6, "basic_move": 6}
    attributes = [{"attr_id": key, "calc": {"value": value}} for key, value in scores.items()]
    attributes += [
        {"attr_id": "hp", "calc": {"value": 12, "current": hp}},
        {"attr_id": "fp", "calc": {"value": 9, "current": fp}},
    ]
    calc = {"basic_lift": "20 lb", "dodge": [dodge - level for level in range(5)], "move": moves}
    return read("a.gcs", sheet(attributes=attributes, calc=calc, **changes))


@pytest.mark.parametrize(
    ("figures", "on_the_sheet", "in_play"),
    [
        pytest.param((3, 9, 5, [3, 2, 1, 1, 1]), (9, 6), (5, 3), id="reeling"),
        pytest.param((12, 2, 5, [3, 2, 1, 1, 1]), (5, 3), (5, 3), id="tired"),
        pytest.param((3, 2, 3, [2, 1, 1, 1, 1]), (5, 3), (3, 2), id="both"),
        pytest.param((3, 9, 9, [6, 4, 3, 2, 1]), (9, 6), (5, 3), id="not halved by the sheet"),
        pytest.param((4, 9, 5, [3, 2, 1, 1, 1]), (9, 6), (9, 6), id="exactly a third"),
        pytest.param((3, 9, 6, [3, 2, 1, 1, 1]), (12, 6), (6, 3), id="an unexplained bonus"),
    ],
)
def test_dodge_and_move_are_halved_once_for_injury(figures, on_the_sheet, in_play):
    result = saved(*figures)
    (table,) = result.combatants
    drake = fracas.load({"game": "gurps", "combatants": [table, {"name": "Foe"}]}).opening.combatants["Drake"]
    assert (table["dodge"], table["move"]) == on_the_sheet
    assert (sum(amount for amount, _ in defense_score(drake, Defense.DODGE)), move(drake)) == in_play
    assert warned(result, "was saved")


def test_a_reeling_sheet_keeps_its_load():
    pack = [{"description": "Pack", "calc": {"extended_weight": "30 lb"}}]
    (found,) = saved(3, 9, 5, [3, 2, 1, 1, 1], equipment=pack).combatants
    assert (found["dodge"], found["move"]) == (8, 4)


def test_a_load_that_cannot_be_worked_out_is_warned_of():
    assert warned(
        read("a.gcs", sheet(equipment=[{"description": "Anvil", "weight": "200 lb"}])), "encumbered"
    )
