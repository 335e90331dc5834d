import pytest

from tests.formats.samples import (
    FILES,
    ION_CANNON,
    oggdude,
    oggdude_vehicle,
    oggdude_weapon,
    qualities,
    read,
    warned,
)


def weapon(**changes):
    return read("Weapons.xml", oggdude(oggdude_weapon(**changes))).weapons[0]


def test_a_weapon():
    assert weapon(Qualities=qualities(PIERCE=2, STUNSETTING=None)) == {
        "name": "Zapper",
        "skill": "Ranged (Light)",
        "damage": 6,
        "critical": 3,
        "range": "medium",
        "qualities": ["Pierce 2", "Stun Setting"],
    }


@pytest.mark.parametrize(
    ("skill", "flat", "added", "damage"),
    [
        ("MELEE", 0, 3, "+3"),
        ("BRAWL", None, -1, "-1"),
        ("LTSABER", None, None, "+0"),
        ("MELEE", 5, 0, 5),
        ("RANGLT", 0, 2, "+2"),
        ("GUNN", 0, 0, 0),
        ("MECH", 15, 10, 15),
    ],
)
def test_when_damage_adds_brawn(skill, flat, added, damage):
    assert weapon(SkillKey=skill, Damage=flat, DamageAdd=added)["damage"] == damage


def test_an_explosive_keeps_its_extra_as_a_note():
    assert weapon(DamageAdd=4, Type="Explosives/Other")["notes"] == ["Damage +4 for each added charge"]


def test_no_critical_and_no_range():
    assert weapon(Crit=0, RangeValue="wrNoRange").keys() == {"name", "skill", "damage"}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (qualities(KNOCKDOWN=0, SUNDER=1, ENSNARE=0), ["Knockdown", "Sunder", "Ensnare 1"]),
        (qualities(INACURATE=2, VISCIOUS=1), ["Inaccurate 2", "Vicious 1"]),
        (qualities(STUN=3, STUNDAMAGE=None), ["Stun 3", "Stun Damage"]),
        (qualities(BLAST=15) | {"Blast": 15, "Ion": "true", "Sunder": "false"}, ["Blast 15", "Ion"]),
        ([qualities(ION=None), "", qualities(PIERCE=1)], ["Ion", "Pierce 1"]),
    ],
)
def test_qualities(given, expected):
    assert weapon(Qualities=given)["qualities"] == expected


@pytest.mark.parametrize(("scale", "expected"), [(None, "planetary"), ("wsPersonal", "personal")])
def test_a_vehicle_weapon_is_planetary_unless_it_says_otherwise(scale, expected):
    assert weapon(Type=["Vehicle", "Vehicle"], Scale=scale)["scale"] == expected


def test_each_oddity_costs_a_warning_that_names_its_record():
    file = oggdude(
        oggdude_weapon(),
        oggdude_weapon(Damage=7),
        oggdude_weapon(Name="Huge", Damage=10**9),
        oggdude_weapon(Name="Smith & Sons", Crit="three", Qualities=qualities(SPARKLY=2)),
    ).replace("</Weapons>", "<BaseMods/></Weapons>")
    result = read("Weapons.xml", file)
    assert [each["name"] for each in result.weapons] == ["Zapper", "Zapper (2)", "Smith & Sons"]
    assert result.weapons[2]["notes"] == ["SPARKLY 2"]
    for words in (
        ["<BaseMods>"],
        ["Zapper (2)"],
        ["Huge is left out"],
        ["Sons", "three"],
        ["Sons", "SPARKLY"],
    ):
        assert warned(result, *words)


def test_armor():
    assert read("Armor.xml", FILES["Armor.xml"]).armor == ({"name": "Vest", "soak": 1, "defense": 1},)


def test_a_mount_adds_its_qualities_to_the_listed_weapon():
    vehicle = oggdude_vehicle(
        {"Key": "ION", "Location": "Dorsal", "Qualities": qualities(LINKED=1, LIMITEDAMMO=6)},
        {"Key": "ion", "Location": "Ventral"},
    )
    (skiff,) = read("Skiff.xml", vehicle, list_xml=oggdude(ION_CANNON)).combatants
    assert {each["name"]: each["qualities"] for each in skiff.pop("weapons")} == {
        "Ion cannon (Dorsal)": ["Ion", "Limited Ammo 6", "Linked 1"],
        "Ion cannon (Ventral)": ["Ion", "Limited Ammo 2"],
    }
    assert skiff == {
        "name": "Skiff",
        "type": "vehicle",
        "silhouette": 3,
        "speed": 4,
        "handling": -1,
        "armor_rating": 3,
        "hull_threshold": 12,
        "system_threshold": 9,
        "zones": {"fore": 2, "aft": 1},
    }
