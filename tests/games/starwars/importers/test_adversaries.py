import pytest

import fracas
from fracas.games.starwars.traits.reading import read_talent
from tests.formats.samples import CARBINE, adversary, encoded, read, warned


def combatant(**changes):
    return read("a.json", [adversary(**changes)]).combatants[0]


def weapon(**changes):
    return combatant(weapons=[CARBINE | changes])["weapons"][0]


def test_a_minion_lists_its_skills_and_a_rival_ranks_them():
    assert combatant()["skills"] == ["Ranged (Heavy)"]
    skills = {"Bralw": "2", "Ranged: Hleavy": 1, "Lightsaber (Willpower)": 3, "Juggling": 4}
    result = read("a.json", [adversary(type="Rival", skills=skills)])
    assert result.combatants[0]["skills"] == {"Brawl": 2, "Ranged (Heavy)": 1, "Lightsaber (Willpower)": 3}
    assert warned(result, "Dock Guard", '"Bralw" is read as Brawl')
    assert warned(result, "Dock Guard", "Juggling")


@pytest.mark.parametrize("defence", [[2, 1], ["2", "1"], "2/1", {"Melee": 2, "Ranged": 1}])
def test_derived_figures(defence):
    found = combatant(type="Nemesis", derived={"Soak": "5", "wounds": 14, "strain": 12, "defence": defence})
    keys = ("soak", "wound_threshold", "strain_threshold", "melee_defense", "ranged_defense")
    assert [found[key] for key in keys] == [5, 14, 12, 2, 1]


@pytest.mark.parametrize(
    ("changes", "damage"),
    [
        ({"damage": "10"}, 10),
        ({"damage": None, "plus-damage": 0}, "+0"),
        ({"damage": "-"}, 0),
        ({"damage": "+2"}, "+2"),
    ],
)
def test_damage(changes, damage):
    assert weapon(**changes)["damage"] == damage


def test_qualities_in_any_spelling_and_attachments_as_notes():
    found = weapon(qualities=["Autofire", "Innacurate 1", "Slow Firing 1", "", "Blast 15", "Padded Grip"])
    assert found["qualities"] == ["Auto-fire", "Inaccurate 1", "Slow-Firing 1", "Blast 15"]
    assert found["notes"] == ["Padded Grip"]


def test_a_bare_stun_is_not_guessed_at():
    result = read("a.json", [CARBINE | {"qualities": ["Stun "]}])
    assert "qualities" not in result.weapons[0]
    assert warned(result, "Carbine", "ambiguous")


def test_a_named_weapon_is_looked_up_whatever_its_case():
    result = read("a.json", [adversary(weapons=["CARBINE", "Harpoon"])], weapons_json=[CARBINE])
    assert [each["damage"] for each in result.combatants[0]["weapons"]] == [9]
    assert warned(result, "Dock Guard", "Harpoon", "weapons.json")


def test_talents_and_abilities():
    found = combatant(
        talents=["Adversary 2", "Parry 3", {"name": "Bluster", "description": "…"}],
        abilities=["Droid", "Silhouette 0", "Droid Hater"],
    )
    assert (found["adversary"], found["droid"], found["silhouette"]) == (2, True, 0)
    assert found["talents"] == ["Parry 3", "Bluster", "Droid Hater"]
    assert found["descriptions"] == {"Bluster": "…"}


def test_cortosis_in_gear_is_armor_only_if_it_is_worn():
    assert combatant(gear=["Plating (+2 Soak, cortosis)"])["armor"]["qualities"] == ["Cortosis"]
    assert "armor" not in combatant(gear=["Crate of cortosis ore"])


def test_a_vehicle():
    gun = {"name": "Gun", "damage": 4, "critical": None, "range": "Short"}
    record = {
        "name": "Barge",
        "characteristics": {"Silhouette": 4, "Speed": 2, "Handling": "+1"},
        "derived": {"armour": 2, "hull": 20, "system": 15, "defence": {"fore": 1, "port": None}},
        "weapons": [gun, gun | {"name": "Mortar", "notes": "Uses personal scale."}],
    }
    (barge,) = read("a.json", [record]).combatants
    assert (barge["type"], barge["handling"], barge["hull_threshold"], barge["zones"]) == (
        "vehicle",
        1,
        20,
        {"fore": 1},
    )
    assert [(each["skill"], each["scale"]) for each in barge["weapons"]] == [
        ("Gunnery", "planetary"),
        ("Gunnery", "personal"),
    ]


def test_one_odd_record_never_costs_the_rest():
    broken_gun = adversary(name="Gunner", weapons=[CARBINE | {"name": "Dud", "damage": 10**8}, CARBINE])
    result = read(
        "a.json", [None, adversary(name="Blob", derived={"soak": -4}), broken_gun, adversary(derived=None)]
    )
    assert [(each["name"], len(each["weapons"])) for each in result.combatants] == [
        ("Gunner", 1),
        ("Dock Guard", 1),
    ]
    for words in (
        ["Record 1"],
        ["Blob is left out", "soak"],
        ["Gunner: Dud"],
        ["Dock Guard", "gives no soak"],
    ):
        assert warned(result, *words)


def test_plus_damage_wins_where_there_are_both():
    result = read(
        "a.json", [adversary(weapons=[CARBINE | {"skill": "Melee", "damage": 3, "plus-damage": 1}])]
    )
    assert result.combatants[0]["weapons"][0]["damage"] == "+1"
    assert warned(result, "Carbine", "both")


@pytest.mark.parametrize(
    "talents",
    [
        ["Parry 3", "Adversary 2"],
        "Parry 3, Adversary 2",
        {"Parry": 3, "Adversary": 2},
        [{"name": "Parry", "ranks": 3}, {"name": "Adversary", "rank": "2"}],
    ],
)
def test_ranks_are_kept_however_a_list_is_written(talents):
    for found in (combatant(talents=talents), combatant(abilities=talents)):
        assert (found["talents"], found["adversary"]) == (["Parry 3"], 2)


def test_other_tools_abbreviations():
    gun = {"name": "Gun", "SkillKey": "RANGLT", "dmg": "6", "crit": 4, "range": "Med"}
    result = read(
        "a.json",
        [
            adversary(
                type="Nemesis",
                characteristics={"BR": 1, "AG": 2, "INT": 3, "CUN": 4, "WIL": 5, "PR": 6},
                derived={"soak": 3, "WT": 14, "ST": 12, "melee defence": 1},
                skills=[{"skill": "Ranged - Hvy", "value": 2}, {"Key": "LTSABER", "value": 1}],
                weapons=[gun | {"qualities": [{"Key": "PIERCE", "Count": "2"}, "Ltd Ammo 3", "Cumb. 2"]}],
            )
        ],
    )
    (found,) = result.combatants
    keys = ("brawn", "presence", "wound_threshold", "strain_threshold", "melee_defense", "skills")
    assert [found[key] for key in keys] == [1, 6, 14, 12, 1, {"Ranged (Heavy)": 2, "Lightsaber": 1}]
    assert found["weapons"] == [
        {
            "name": "Gun",
            "skill": "Ranged (Light)",
            "damage": 6,
            "critical": 4,
            "range": "medium",
            "qualities": ["Pierce 2", "Limited Ammo 3", "Cumbersome 2"],
        }
    ]
    assert result.warnings == ()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"derived": {"soak": 4, "wounds": 6, "shields": 2}}, "shields 2"),
        ({"derived": {"soak": 4, "wounds": 6, "defence": [1, 2, 3]}}, "more than two"),
        ({"type": "Nemesis", "skills": {}}, "gives no strain_threshold"),
        ({"skills": {"Melee": 3}}, "ranks given are left out"),
        ({"talents": [{"title": "Parry"}]}, "has no name"),
        ({"notes": [{"soak": 9}]}, "is not text"),
        ({"weapons": [CARBINE | {"pierce": 2}]}, "pierce 2"),
        ({"weapons": [CARBINE | {"qualities": ["Pierce 3", "Pierce 1"]}]}, "counts once as Pierce 3"),
        ({"weapons": [CARBINE | {"notes": "Uses planetary scale."}]}, "planetary"),
    ],
)
def test_a_figure_that_is_not_used_is_warned_of(changes, words):
    assert warned(read("a.json", [adversary(**changes)]), "Dock Guard", words)


def test_a_shield_is_in_the_other_hand_and_its_defense_is_not_added_again(tmp_path):
    shield = {"name": "Riot shield", "skill": "Melee", "plus-damage": 0, "qualities": ["Deflection 2"]}
    guard = adversary(weapons=[shield, CARBINE], derived={"soak": 4, "wounds": 6, "defence": [0, 2]})
    (file := tmp_path / "a.json").write_bytes(encoded([guard]))
    (found,) = fracas.read(file).combatants
    assert (found["off_hand"], found["ranged_defense"]) == ("Riot shield", 2)
    disarmed = {"from": str(file), "weapons": ["Carbine"]}
    scenario = fracas.load({"game": "starwars", "combatants": [disarmed, {"name": "Foe"}]})
    assert scenario.opening.combatants["Dock Guard"].sheet.off_hand is None


def test_a_force_power_that_is_only_named_has_the_sites_usual_upgrades():
    (guard,) = read("a.json", [adversary(abilities=["Force Power: Influence"])]).combatants
    assert guard["force_upgrades"] == {
        "influence": {"range": 1, "range_price": 0, "strength": 1, "rounds": 4}
    }


def test_a_note_keeps_stun_damage_to_droids():
    found = weapon(qualities=["Disorient 5", "Stun Damage"], notes="Affects droids only.")
    assert found["qualities"] == ["Disorient 5", "Stun Damage (Droid only)"]


@pytest.mark.parametrize(("quality", "change"), [("Superior", "+1"), ("Inferior", "-1")])
def test_printed_damage_may_have_superior_or_inferior_already(quality, change):
    result = read("a.json", [adversary(weapons=[CARBINE | {"qualities": [quality]}])])
    assert warned(result, "Carbine", f"{quality} changes its damage by {change}")


@pytest.mark.parametrize("name", ["Bring It Down!", "Commanding Presence"])
def test_an_ability_is_not_taken_for_the_talent_of_its_name(name):
    (ability,), (talent,) = combatant(abilities=[name])["talents"], combatant(talents=[name])["talents"]
    assert read_talent(talent).talent
    assert not read_talent(ability).talent
