from fractions import Fraction
from threading import Event

import pytest

import fracas
from fracas.analysis.comparison import attacks_to_defeat

HIT = Fraction(721, 1296)
"""The chance that one 2d6 matches or beats another."""
SWORD = 'Weapon Level 4 "Sword"'
DRILL = 'Weapon Level 4 "Drill" (Penetrating)'


def duel(*weapons, **foe):
    """ACV and DCV are 4, and Health is 40. The sword deals 24; the drill 19, past 10 Armour."""
    hero = {"name": "Hero", "weapons": list(weapons or [SWORD, DRILL])}
    return {"game": "besm", "combatants": [hero, {"name": "Foe", **foe}]}


def column(result, key):
    return [row[key] for row in result.rows]


def test_weapons_are_ranked_by_exact_figures():
    result = fracas.compare(duel(), ["drill", SWORD])
    assert column(result, "name") == ["Sword", "Drill"]
    assert column(result, "hit") == [HIT, HIT]
    assert column(result, "mean_harm") == [float(24 * HIT), float(19 * HIT)]
    assert column(result, "attacks_to_defeat") == pytest.approx([2 / HIT, 3 / HIT])
    assert result.summary == "Sword leads against Foe with 13.35 mean harm, ahead of Drill with 10.57."


def test_with_nothing_named_it_compares_the_attacker_s_own_options():
    assert column(fracas.compare(duel()), "name") == ["Sword", "Drill", "Unarmed"]
    assert column(fracas.compare(fracas.example("starwars")), "name") == [
        "Heavy rifle",
        "Heavy rifle (auto fire)",
    ]


def test_each_weapon_meets_each_choice():
    result = fracas.compare(duel(), [SWORD, DRILL], choices={"fair": {}, "ambush": {"surprise": True}})
    harm = dict(zip(column(result, "name"), column(result, "mean_harm"), strict=True))
    assert harm == {
        "Sword (ambush)": 24,
        "Drill (ambush)": 19,
        "Sword (fair)": float(24 * HIT),
        "Drill (fair)": float(19 * HIT),
    }


def test_lines_without_names_go_by_the_whole_line():
    lines = ["Weapon Level 5", "Weapon Level 4"]
    assert column(fracas.compare(duel(), lines), "name") == lines


def test_a_sweep_says_where_the_lead_changes():
    result = fracas.compare(duel(), [SWORD, DRILL], sweep="armour rating=0..10")
    assert result.leads == ((0, 4, ("Sword",)), (5, 5, ("Drill", "Sword")), (6, 10, ("Drill",)))
    assert "Sword leads from 0 to 4; Drill and Sword tie at 5; Drill leads from 6 to 10" in result.summary


@pytest.mark.parametrize(
    ("sweep", "damage"),
    [
        ("Foe.armour_rating=0..20:10", [24, 14, 4]),
        ("attacker.massive_damage=0,1", [24, 28]),
        ("weapon.level=2..1", [14, 9]),
        ("weapon.Penetrating=0..1", [24, 19]),
        ("surprise=true", [24 / HIT]),
        ("rules.death=true,false", [24, 24]),
    ],
)
def test_any_value_can_be_swept(sweep, damage):
    result = fracas.compare(duel(SWORD), ["Sword"], sweep=sweep)
    assert column(result, "mean_harm") == pytest.approx([each * HIT for each in damage])


def test_an_attack_that_cannot_be_made_comes_last_with_the_reason():
    scenario = duel() | {"attack": {"distance": 50}}
    bow, sword = fracas.compare(scenario, [SWORD, 'Weapon Level 4 "Bow" (Range 3)']).rows
    assert (bow["name"], sword["hit"]) == ("Bow", None)
    assert "50 m" in sword["note"]


def test_a_choice_that_does_not_suit_a_weapon_is_dropped_aloud():
    pistol = "Pistol (Ranged [Light]; Damage 6; Critical 3; Range [Medium])"
    assert column(fracas.compare(fracas.example("starwars"), [pistol]), "note") == ["without auto fire"]


def test_a_target_that_cannot_be_hurt_has_no_count_of_attacks():
    result = fracas.compare(duel(armour_rating=24), [SWORD, DRILL], by="attacks")
    assert column(result, "attacks_to_defeat") == [pytest.approx(8 / HIT), None]


def test_turns_spent_waiting_count_as_attacks():
    """One hit is enough, and each miss costs the two turns of waiting too."""
    cannon = "Cannon (Ranged [Heavy]; Damage 50; Range [Long]; Slow-Firing 2)"
    both = [{"name": "Hero", "weapons": [cannon]}, {"name": "Foe", "type": "rival"}]
    (row,) = fracas.compare({"game": "starwars", "combatants": both, "attack": {"pool": "g"}}).rows
    assert row["hit"] == Fraction(1, 2)
    assert row["attacks_to_defeat"] == pytest.approx(1 + 3)


def test_attacks_that_are_too_much_work_to_count_are_sampled_with_a_margin(monkeypatch):
    monkeypatch.setattr(attacks_to_defeat, "_BUDGET", 1)
    result = fracas.compare(duel(), [SWORD])
    (row,) = result.rows
    assert row["attacks_to_defeat"] == pytest.approx(2 / HIT, abs=1.5 * row["margin"])
    assert 0 < row["margin"] < 0.1
    assert "sampled" in str(result)


def test_a_long_list_counts_attacks_for_its_leaders_unless_ranked_by_them():
    weapons = [{"name": f"Mark {level}", "level": level} for level in range(1, 15)]
    assert sum(map(bool, column(fracas.compare(duel(), weapons), "attacks_to_defeat"))) == 5
    assert all(column(fracas.compare(duel(), weapons, by="attacks"), "attacks_to_defeat"))


def test_a_real_catalogue_is_ranked_whole(real_data):
    weapons = fracas.read(real_data / "oggdude" / "Weapons.xml").weapons
    rows = fracas.compare(fracas.example("starwars"), weapons).rows
    assert len({row["name"] for row in rows}) == 476
    harm = [row["mean_harm"] for row in rows if row["hit"] is not None]
    assert harm == sorted(harm, reverse=True)
    assert all(row["note"] for row in rows if row["hit"] is None)


def test_a_stopped_comparison_keeps_what_it_had():
    cancel = Event()
    result = fracas.compare(duel(), [SWORD, DRILL], progress=lambda *_: cancel.set(), cancel=cancel)
    assert (result.partial, column(result, "name")) == (True, ["Sword"])
    assert result.summary.startswith("Stopped early.")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"sweep": "armour_ratting=0..3"}, 'Did you mean "armour.rating"'),
        ({"sweep": "Fo.dcv=1"}, 'Did you mean "Foe"'),
        ({"sweep": "dcv"}, "needs a field and its values"),
        ({"sweep": "dcv=1..5:0"}, "a step of 0"),
        ({"sweep": "dcv=0..999999"}, "values in a sweep"),
        ({"sweep": "dcv=lots"}, "dcv"),
        ({"by": "harn"}, 'Did you mean "harm"'),
        ({"repeat": 0}, "repeat: should be a whole number"),
        ({"weapons": ["Swrod"]}, "own: Sword, Drill or Unarmed"),
        ({"weapons": [3]}, "a stat line or a table"),
        ({"choices": [{"edeg": 1}]}, 'Did you mean "edge"'),
    ],
)
def test_bad_input_is_refused(arguments, complaint):
    with pytest.raises(fracas.InvalidInput, match=complaint):
        fracas.compare(duel(), **arguments)


def test_an_own_weapon_that_cannot_attack_keeps_one_row_with_the_reason():
    rifle = "Rifle (Ranged [Heavy]; Damage 9; Critical 3; Range [Long])"
    knife = "Knife (Melee; Damage +1; Critical 3; Range [Engaged]; Linked 1)"
    people = [{"name": "Scout", "weapons": [rifle, knife]}, {"name": "Foe"}]
    people = [each | {"wound_threshold": 12} for each in people]
    rows = fracas.compare({"game": "starwars", "combatants": people, "attack": {"range": "medium"}}).rows
    assert [(row["name"], row["mean_harm"] is None) for row in rows] == [("Rifle", False), ("Knife", True)]
    assert "range" in rows[1]["note"]

    guns = [{"name": "Pistol", "damage": "2d pi", "skill": 12}, {"name": "Musket", "damage": "4d pi"}]
    people = [{"name": "Scout", "at": [0, 0], "weapons": guns}, {"name": "Foe", "at": [1, 0]}]
    rows = fracas.compare({"game": "gurps", "combatants": people}).rows
    assert rows[-1]["name"] == "Musket"
    assert "skill" in rows[-1]["note"]
