"""Other people's files, as they were found."""

from functools import cache

import pytest

import fracas
from fracas.formats.imports import read_files

imported = cache(lambda path: read_files([path]))
MARK = {"name": "Mark", "type": "rival", "soak": 2, "wound_threshold": 12}


def odds(game, *combatants, **attack):
    return fracas.odds(fracas.load({"game": game, "combatants": combatants, "attack": attack})).to_dict()


def test_every_oggdude_record_imports(real_data):
    found = imported(real_data / "oggdude")
    assert (len(found.weapons), len(found.armor), len(found.combatants)) == (476, 111, 4)
    assert not [warning for warning in found.warnings if "is left out:" in warning]


def test_the_ion_cannons_of_the_y_wing_have_the_qualities_of_both_files(real_data):
    (path,) = (real_data / "oggdude" / "Vehicles").glob("*Y-Wing*")
    assert imported(path).combatants[0]["weapons"][0]["qualities"] == ["Ion", "Linked 1"]


def test_every_adversary_imports_with_all_its_weapons(real_data):
    found = imported(real_data / "sw-adversaries")
    assert (len(found.combatants), len(found.weapons)) == (362 + 23, 74)
    assert sum(len(each.get("weapons", ())) for each in found.combatants) == 279 + 235 + 26


@pytest.mark.parametrize("folder", ["oggdude", "sw-adversaries"])
def test_a_weapon_of_each_skill_scale_and_quality_gives_odds(real_data, folder):
    one_of_each = {
        feature: weapon
        for weapon in imported(real_data / folder).weapons
        for feature in (
            weapon["skill"],
            weapon.get("scale"),
            *(q.rstrip(" 0123456789") for q in weapon.get("qualities", ())),
        )
    }
    for weapon in {weapon["name"]: weapon for weapon in one_of_each.values()}.values():
        band = {"range": "engaged"} if weapon.get("range") == "engaged" else {}
        assert 0 < odds("starwars", {"name": "Hero", "weapons": [weapon]}, MARK, **band)["hit"] < 1


def test_a_stormtrooper_group_fires_its_rifle(real_data):
    file = real_data / "sw-adversaries" / "adversaries" / "imperial-military.json"
    troopers = {"from": f"{file}#Imperial Stormtrooper", "count": 3}
    scenario = fracas.load({"game": "starwars", "combatants": [troopers, MARK]})
    result = fracas.attack(scenario, dice={"attack": "2 success"}).to_dict()
    assert result["combatants"]["Mark"]["harm"]["wounds"] == 9 + 2 - 2
    assert 0 < fracas.odds(scenario).to_dict()["hit"] < 1


def test_every_sheet_from_version_2_on_loads_and_the_others_are_refused(real_data):
    found = imported(real_data / "gcs")
    assert (len(found.combatants), len(found.weapons)) == (12, 230)
    assert sum("save it again" in warning for warning in found.warnings) == 2
    assert not [warning for warning in found.warnings if "is left out:" in warning]


def test_one_dragon_is_the_same_in_three_versions_and_breathes_a_cone(real_data):
    old, middle, new = (
        imported(real_data / "gcs" / f"v{n}_dragon_large_fire.gcs").combatants[0] for n in (2, 4, 5)
    )
    assert old == middle == new
    assert new["weapons"][0]["cone"] == {"range": 10, "width": 1}


@pytest.fixture
def party(real_data):
    return [
        {
            "from": str(real_data / "gcs" / f"v5_{file}.gcs"),
            "name": name,
            "side": "party",
            "at": at,
            "dives": False,
        }
        for name, file, at in (("Orc", "orc_sergeant", [6, 0]), ("Wizard", "wizard_scholar", [6, 4]))
    ]


def test_the_dragon_breathes_on_the_party(real_data, party):
    dragon = {"from": str(real_data / "gcs" / "v5_dragon_large_fire.gcs"), "at": [0, 0]}
    scenario = fracas.load({"game": "gurps", "combatants": [dragon, *party]})
    result = fracas.attack(scenario, dice={"attack": "9", "damage:Orc": "10"}, seed=1).to_dict()["combatants"]
    # 5d+2, against the average of a torso of DR 4 and a bare face.
    assert result["Orc"]["harm"]["hp"] == 10 + 2 - 2
    assert "caught" not in result.get("Wizard", {}).get("conditions", ())


def test_a_grenade_from_the_list_is_thrown_among_the_party(real_data, party):
    grenade = {"from": f"{real_data}/gcs/v5_basic_set_equipment.eqp#Hand Grenade, Fragmentation", "skill": 12}
    thrower = {"name": "Thrower", "at": [30, 0], "weapons": [grenade]}
    found = odds("gurps", thrower, *party)["combatants"]
    assert all(found[name]["conditions"]["caught"] > 0.5 for name in ("Orc", "Wizard"))


def test_exactly_five_rows_of_the_besm_table_are_flagged(real_data):
    found = imported(real_data / "besm-weapons.csv")
    assert [warning.partition(" by the rules")[0] for warning in found.warnings[:5]] == [
        "Bolas: its Effective Level is 2",
        "Grenade, Tear Gas: its cost in points is 6",
        "Paintball Marker: its Effective Level is 3",
        "Sonic Meow: its Effective Level is 0",
        "Musk Spray: its Effective Level is -3",
    ]
    (illegal,) = found.warnings[5:]
    assert illegal.startswith("Musk Spray is left out")
    assert len(found.weapons) == 64
