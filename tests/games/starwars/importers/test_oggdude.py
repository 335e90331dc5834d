import pytest

from tests.formats.samples import (
    FILES,
    ION_CANNON,
    element,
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


def test_a_quality_that_is_listed_twice_or_given_by_a_mod_adds_up():
    twice = {"Quality": [{"Key": "PIERCE", "Count": 1}, {"Key": "PIERCE", "Count": 2}]}
    result = read("a.xml", oggdude(oggdude_weapon(Qualities=twice)))
    assert result.weapons[0]["qualities"] == ["Pierce 3"]
    assert warned(result, "Zapper", "adds up to 3")
    mods = {"Mod": [{"Key": "PIERCE", "Count": 2}, {"Key": "SUNDER", "Count": 1}]}
    assert weapon(Qualities=qualities(PIERCE=1), BaseMods=mods)["qualities"] == ["Pierce 3", "Sunder"]


def test_a_note_names_its_symbols_and_has_no_markup():
    hidden = {"Mod": {"MiscDesc": "[B]Hidden:[b] add [SE] to find it."}}
    assert weapon(BaseMods=hidden)["notes"] == ["Hidden: add [Setback] to find it."]


def test_a_built_in_quality_of_armor_keeps_its_rating():
    shield = {"Name": "Shield", "BaseMods": {"Mod": {"Key": "DEFLECTION", "Count": 2}}}
    assert read("a.xml", element("Armors", {"Armor": shield})).armor[0]["qualities"] == ["Deflection 2"]


def test_a_damage_with_a_sign_adds_brawn_and_either_range_is_read():
    found = weapon(SkillKey="MELEE", Damage="+2", RangeValue="wrNoRange", Range="Short")
    assert (found["damage"], found["range"]) == ("+2", "short")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"BaseMods": {"Mod": {"Key": "DAMADD", "Count": 1}}}, "mod DAMADD 1"),
        ({"Range": "Long"}, "two ranges"),
        ({"Scale": "wsPersonalRange"}, "planetary damage"),
        ({"Damage": None}, "has no damage"),
    ],
)
def test_a_figure_that_is_not_used_is_warned_of(changes, words):
    assert warned(read("a.xml", oggdude(oggdude_weapon(**changes))), "Zapper", words)


def test_a_key_that_two_weapons_share_is_warned_of_on_a_vehicle():
    listed = oggdude(ION_CANNON, ION_CANNON | {"Name": "Heavy ion cannon", "Damage": 9})
    assert warned(read("Skiff.xml", oggdude_vehicle({"Key": "ION"}), list_xml=listed), "Skiff", "key ION")


def test_a_mod_that_needs_a_success_says_so():
    found = weapon(BaseMods="<Mod><Key>ADVADD</Key><Count>1</Count></Mod>")
    assert found["mods"] == ["Advantage +1", "Leave its Advantage out if the attack misses."]
