import pytest

from fracas.core.errors import InvalidInput
from tests.formats.samples import attack_trait, body, location, read, sheet, warned


def character(**changes):
    return read("drake.gcs", sheet(**changes)).combatants[0]


def attack(*modifiers, **more):
    return character(traits=[attack_trait(modifiers=modifiers, **more)])["weapons"][0]


def modifier(name, notes="", **more):
    return {"name": name, "local_notes": notes} | more


def test_a_sheet():
    found = character()
    keys = ("st", "dx", "ht", "hp", "fp", "basic_speed", "move", "dodge", "sm", "dr")
    assert [found[key] for key in keys] == [20, 11, 12, 24, 13, 5.75, 6, 9, 2, {"skull": 7, "torso": 5}]
    assert [(row["name"], row["roll"]) for row in found["hit_locations"]] == [
        ("skull", "3-4"),
        ("torso", "5-18"),
    ]


def test_version_2_names_the_same_things_differently():
    old = sheet(version=2)
    old["settings"] = {"hit_locations": old["settings"]["body_type"]}
    old["advantages"] = old.pop("traits")
    old["advantages"][0]["modifiers"] = [{"name": "Cone", "notes": "5 yards"}]
    old["advantages"][0]["weapons"][0] |= {"id": "w-looks-melee", "type": "ranged_weapon"}
    assert read("drake.gcs", old).combatants[0] == character()


@pytest.mark.parametrize("content", [sheet(version=1), '<character version="4"><profile/></character>'])
def test_the_oldest_forms_are_refused_with_the_fix(content):
    with pytest.raises(InvalidInput, match="current GCS and save it again"):
        read("old.gcs", content)


@pytest.mark.parametrize(("weight", "dodge", "move"), [("80 lb", 9, 6), ("81 lb", 8, 4), ("100 kg", 7, 3)])
def test_dodge_and_move_are_those_of_the_load(weight, dodge, move):
    found = character(equipment=[{"description": "Pack", "calc": {"extended_weight": weight}}])
    assert (found["dodge"], found["move"]) == (dodge, move)


def test_dr_by_type_is_a_difference():
    dr = character(settings=body(location("body", "-", {"all": 4, "crushing": -2, "piercing": 1})))["dr"]
    assert dr == {"body": {"all": 4, "cr": 2, "pi-": 5, "pi": 5, "pi+": 5, "pi++": 5}}


def test_arms_that_are_armored_differently_stay_apart():
    arms = [
        location("arm", "8", {"all": dr}, table_name=name) for name, dr in (("Left Arm", 1), ("Right Arm", 6))
    ]
    assert character(settings=body(*arms))["dr"] == {"left arm": 1, "right arm": 6}


def test_a_sheet_with_no_name_and_no_calculated_values_still_loads():
    use = {"id": "w1", "reach": "1,2", "damage": {"st": "sw", "base": "2", "armor_divisor": 2, "type": "cut"}}
    bare = {
        "version": 5,
        "profile": {},
        "attributes": [{"attr_id": "st", "adj": 3}],
        "settings": body({"id": "skull", "slots": 2, "dr_bonus": 2}, {"id": "torso", "slots": 14}),
        "equipment": [{"description": "Glaive", "weapons": [use]}],
    }
    result = read("brute.gcs", bare)
    (found,) = result.combatants
    assert (found["name"], found["st"], found["hit_locations"][1]["roll"]) == ("brute", 13, "5-18")
    assert (found["weapons"][0]["damage"], found["weapons"][0]["reach"]) == ("sw+2(2) cut", 2)
    for missing in ("no name", "calculated ST", "calculated Dodge", "calculated DR", "Add skill"):
        assert warned(result, "brute", missing)


@pytest.mark.parametrize(
    ("trait", "tolerance"),
    [
        ({"name": "Injury Tolerance", "modifiers": [modifier("Homogenous")]}, "homogeneous"),
        ({"name": "Injury Tolerance (No Blood, Unliving)"}, "unliving"),
        ({"name": "Diffuse"}, "diffuse"),
        ({"name": "Injury Tolerance", "modifiers": [modifier("Diffuse", disabled=True)]}, None),
        ({"name": "Enemy", "local_notes": "An unliving horror"}, None),
    ],
)
def test_injury_tolerance(trait, tolerance):
    assert character(traits=[trait]).get("tolerance") == tolerance


def test_an_emanation_needs_no_level_and_high_pain_threshold_counts():
    cloud = attack_trait(
        modifiers=[modifier("Area Effect", levels=1), modifier("Emanation")], calc={"damage": "1d tox"}
    )
    result = read("a.gcs", sheet(traits=[cloud, {"name": "High Pain Threshold"}]))
    assert (
        result.combatants[0]["weapons"][0]["emanation"] is result.combatants[0]["high_pain_threshold"] is True
    )
    assert not warned(result, "Add skill")


def test_weapons_are_found_at_any_depth_unless_disabled():
    nested = {"name": "Racial", "children": [{"name": "Gifts", "children": [attack_trait()]}]}
    found = character(
        traits=[nested, nested | {"disabled": True}], spells=[attack_trait() | {"name": "Bolt"}]
    )
    assert [each["name"] for each in found["weapons"]] == ["Breath", "Bolt"]


@pytest.mark.parametrize(
    ("trait", "shape"),
    [
        ({"modifiers": [modifier("Cone", "5 yards")]}, {"cone": {"range": 20, "width": 5}}),
        ({"modifiers": [modifier("Cone, 4 yards")]}, {"cone": {"range": 20, "width": 4}}),
        ({"modifiers": [modifier("Cone")]}, {"cone": {"range": 20}}),
        ({"notes": "A 6-yard by 30-yard cone.", "range": "2"}, {"cone": {"range": 30, "width": 6}}),
        ({"notes": "A cone three yards wide and 9 yards long."}, {"cone": {"range": 9, "width": 3}}),
        ({"modifiers": [modifier("Area Effect, 4 yards")]}, {"area": 4}),
        ({"modifiers": [modifier("Area Effect", levels=3)]}, {"area": 8}),
        ({"modifiers": [modifier("Area Effect", "3 yard radius", levels=2)]}, {"area": 3}),
        ({"damage": "spec. (2 y)"}, {"area": 2}),
        ({"damage": "HT-5 aff (10 yd)"}, {"area": 10}),
        ({"modifiers": [modifier("Jet")], "notes": "Like a cone 2 yards wide."}, {}),
        ({"modifiers": [modifier("Cone", "5 yards", disabled=True)]}, {}),
    ],
)
def test_a_shape_is_inferred_and_that_is_said(trait, shape):
    result = read("drake.gcs", sheet(traits=[attack_trait(**trait)]))
    (found,) = result.combatants[0]["weapons"]
    assert {key: found[key] for key in ("cone", "area") if key in found} == shape
    assert warned(result, "Drake: Breath: read as") == bool(shape)


@pytest.mark.parametrize(
    ("trait", "fix"),
    [
        ({"usage": "Area"}, "Add area ="),
        ({"modifiers": [modifier("Cone")], "range": ""}, "Add cone ="),
        ({"damage": "Sneezing fits"}, "Add damage ="),
        ({"range": "Sight"}, "Add max_range ="),
    ],
)
def test_what_cannot_be_worked_out_names_the_field_to_add(trait, fix):
    assert warned(read("drake.gcs", sheet(traits=[attack_trait(**trait)])), "Breath", fix)


def test_modifiers_that_the_damage_line_leaves_out():
    assert (
        attack(modifier("Explosion"), modifier("Fragmentation", levels=2))["damage"] == "4d burn ex [2d cut]"
    )
    gas = attack(modifier("Area Effect", levels=1), modifier("Dissipation"), modifier("Respiratory Agent"))
    assert (gas["dissipation"], gas["ignores_dr"]) == (True, True)


@pytest.mark.parametrize(
    ("given", "damage", "resist"),
    [
        ("4d(10) cr ex [2d cut]", "4d(10) cr ex [2d cut]", None),
        ("2d-1(2) cut", "2d-1(2) cut", None),
        ("3d burn sur", "3d burn sur", None),
        ("1 cut", "1 cut", None),
        ("1d cr ex/2 points", "1d cr ex", None),
        ("sw+4 imp (may stick)", "sw+4 imp", None),
        ("HT-3(0.5) aff", None, "HT-3(0.5)"),
    ],
)
def test_damage(given, damage, resist):
    found = attack(damage=given)
    assert (found.get("damage"), found.get("resist")) == (damage, resist)


@pytest.mark.parametrize(
    ("given", "half", "most"),
    [("10", None, 10), ("10/100", 10, 100), ("200/2,000", 200, 2000), ("x3.5", None, "x3.5")],
)
def test_ranges(given, half, most):
    found = attack(range=given)
    assert (found.get("half_damage"), found["max_range"]) == (half, most)


def test_parry_and_block_keep_the_bonuses_of_the_sheet():
    calc = {"level": 14, "damage": "1d cr", "parry": "12U", "block": "11"}
    found = character(
        traits=[],
        equipment=[{"description": "Targe", "equipped": True, "weapons": [{"id": "w", "calc": calc}]}],
    )
    assert (3 + 14 // 2 + found["weapons"][0]["parry"], found["block"]) == (12, 11)


def test_an_equipment_list_gives_each_use_and_keeps_ranges_in_st():
    uses = [
        {"id": "w1", "usage": "Thrust", "reach": "1", "calc": {"damage": "thr+2 imp"}},
        {"id": "W2", "usage": "Thrown", "range": "x1/x1.5", "calc": {"damage": "thr+3 imp", "range": "9/13"}},
    ]
    result = read(
        "gear.eqp", {"version": 5, "rows": [{"children": [{"description": "Spear", "weapons": uses}]}]}
    )
    assert [(each["name"], each.get("max_range")) for each in result.weapons] == [
        ("Spear (Thrust)", None),
        ("Spear (Thrown)", "x1.5"),
    ]


def test_an_armor_divisor_that_only_a_modifier_gives():
    assert attack(modifier("Armor Divisor", "0.5"))["damage"] == "4d(0.5) burn"
    assert attack(modifier("Armor Divisor", "3"), damage="4d(2) burn")["damage"] == "4d(2) burn"


@pytest.mark.parametrize(
    ("name", "use", "asked"),
    [
        ("Sand", {"defaults": [{"name": "Innate Attack", "specialization": "Breath"}]}, True),
        ("Hand Grenade", {}, True),
        ("Breath", {"accuracy": "Jet"}, False),
        ("Grenade Launcher", {"id": "w1", "reach": "1"}, False),
        ("Bolt", {}, False),
    ],
)
def test_a_breath_or_a_grenade_with_no_shape_asks_for_one(name, use, asked):
    result = read("a.gcs", sheet(traits=[attack_trait(**use) | {"name": name}]))
    assert warned(result, name, "Add cone =") == asked


@pytest.mark.parametrize("name", ["No Wounding", "Limited Use", "Takes Recharge"])
def test_a_limitation_that_changes_nothing_here_is_warned_of(name):
    result = read("a.gcs", sheet(traits=[attack_trait(modifiers=[modifier(name)])]))
    assert warned(result, name, "left to the game master")


def test_damage_for_each_point_of_energy_stays_on_the_sheet_as_an_assumption():
    found = character(traits=[attack_trait("1d burn/point")])
    assert any("for 1 point only" in text for text in found["assumptions"])


@pytest.mark.parametrize("text", [("Resistible, HT-4",), ("Resistible", "HT - 4 to resist")])
def test_a_resistible_attack_has_its_roll(text):
    weapon = attack(modifier(*text))
    assert (weapon["resistible"], weapon["resist"].replace(" ", "")) == (True, "HT-4")
    assert not any("Resistible" in each for each in weapon.get("traits", ()))


@pytest.mark.parametrize(("level", "traits"), [(14, ["Magical", "Costs Fatigue 1"]), (15, ["Magical"])])
def test_a_jet_spell_costs_its_fp_and_says_what_is_not_counted(level, traits):
    jet = {"type": "melee_weapon", "reach": "1", "calc": {"level": 12, "damage": "1d burn"}}
    spell = {"name": "Jet", "spell_class": "Regular", "casting_cost": "1-3", "calc": {"level": level}}
    result = read("mage.gcs", sheet(traits=[], spells=[spell | {"weapons": [jet]}]))
    assert result.combatants[0]["weapons"][0]["traits"] == traits
    assert warned(result, "Its time and its roll to cast are not counted")
