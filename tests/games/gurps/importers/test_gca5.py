"""Characters of GURPS Character Assistant 5."""

import pytest

import fracas
from tests.formats.samples import read, warned


def xml(tag, content):
    if isinstance(content, list):
        return "".join(xml(tag, each) for each in content)
    inner = "".join(xml(*pair) for pair in content.items()) if isinstance(content, dict) else content
    return f"<{tag}>{inner}</{tag}>"


def gca5(scores=(), body=None, more=(), **groups):
    usual = {"ST": 12, "DX": 11, "HT": 11, "Hit Points": 14, "Basic Speed": 5.5, "Basic Move": 5, "Dodge": 8}
    attributes = [{"name": name, "score": score} for name, score in (usual | dict(scores)).items()]
    armor = body or {"Torso": "2", "Eyes": "0", "Left Arm": "1", "Right Arm": "1"}
    rows = [("-", "Eye", -9), ("3-8", "Left Arm", -2), ("9-16", "Torso", 0), ("17-18", "Right Arm", -2)]
    character = {
        "name": "Warden",
        "body": {"bodyitem": [{"name": name, "dr": dr} for name, dr in armor.items()]},
        "hitlocationtable": {
            "hitlocationline": [{"roll": r, "location": n, "penalty": p} for r, n, p in rows]
        },
        "traits": {group: {"trait": rows} for group, rows in ({"attributes": attributes} | groups).items()},
    }
    return read("warden.gca5", f'<gca5 xmlns="gca5">{xml("character", character | dict(more))}</gca5>')


def with_modes(name, *modes, **more):
    return {"name": name, "attackmodes": {"attackmode": list(modes)}} | more


def test_scores_follow_encumbrance_and_both_arms_are_one_location():
    (warden,) = gca5({"Encumbrance Penalty": 2, "Medium Encumbrance Move": 3, "Size Modifier": -1}).combatants
    assert [warden[key] for key in ("st", "hp", "basic_speed", "dodge", "move", "sm")] == [
        12,
        14,
        5.5,
        6,
        3,
        -1,
    ]
    assert warden["dr"] == {"eye": 0, "arm": 1, "torso": 2}


def test_split_and_layered_dr_are_added_up_with_a_warning():
    result = gca5(body={"Torso": "4/2*+1", "Eyes": "thick", "Left Arm": "1", "Right Arm": "3"})
    assert result.combatants[0]["dr"] == {
        "eye": 0,
        "left arm": 1,
        "right arm": 3,
        "torso": {"all": 5, "cr": 3},
    }
    assert warned(result, "split DR")
    assert warned(result, '"thick"')


def test_ballistic_armor_is_strong_only_against_piercing_and_cutting():
    torso = gca5({"Tech Level": 8}, body={"Torso": "12/5[note]*"}).combatants[0]["dr"]["torso"]
    assert [torso.get(kind, torso["all"]) for kind in ("pi", "cut", "imp", "burn", "cr")] == [12, 12, 5, 5, 5]


def test_a_power_modifier_is_no_kind_of_attack_and_mastery_is_not_in_the_damage():
    magical = {"modifiers": {"modifier": [{"name": "Magical"}]}}
    advantages = [
        {"name": "Immunity", "nameext": "Poison"} | magical,
        {"name": "Weapon Master", "nameext": "Spear"},
        {"name": "Enhanced Move", "level": 1, "calcs": {"levelnames": "#list(LevelName Step 0.5)"}},
    ]
    (warden,) = gca5(advantages=advantages).combatants
    assert warden["traits"] == ["Immunity (Poison)", "Weapon Master (Spear)", "Enhanced Move"]


def test_gcas_own_marks_and_modifier_names_keep_an_explosion_whole():
    bolt = {"chardamage": "3d", "chardamtype": "cr nbt dkb ex/2", "charrangemax": 200, "charskillscore": 17}
    names = ("Damage Modifier: Fragmentation", "Alternative Attack")
    clumsy = {"name": "Clumsy", "bonuses": {"bonus": {"targettag": "skillscore"}}}
    modifiers = {"modifier": [clumsy, *({"name": name} for name in names)]}
    result = gca5(advantages=[with_modes("Bolt", bolt, modifiers=modifiers)])
    (weapon,) = result.combatants[0]["weapons"]
    assert (weapon["damage"], weapon.get("traits")) == ("3d cr ex dbk [1d cut]", None)
    assert warned(result, 'without its "nbt, /2"')


def test_a_weapon_has_its_calculated_figures_and_modifiers():
    breath = {"name": "Primary", "chardamage": "3d", "chardamtype": "burn", "chararmordivisor": 2}
    breath |= {"charrangemax": 20, "charskillscore": 14, "damage": "$solver(%level)d"}
    recharge = {"name": "Takes Recharge", "level": 2, "levelnames": "5 seconds, 15 seconds, 1 hour"}
    modifiers = {"modifier": [recharge, {"name": "Cone", "nameext": "5 yards"}]}
    defense = {"name": "Power Block", "chardamage": "0d", "charskillscore": 9}
    result = gca5(
        advantages=[with_modes("Breath", breath, modifiers=modifiers), with_modes("Talent", defense)]
    )
    (weapon,) = result.combatants[0]["weapons"]
    assert (weapon["damage"], weapon["cone"], weapon["recharge"]) == (
        "3d(2) burn",
        {"range": 20, "width": 5},
        15,
    )


def test_only_a_shield_gives_a_block():
    defenses = {"basicdefense": {"blockscore": 10}}
    shield = {"name": "Medium Shield", "armordata": {"chardb": 2}}
    assert "block" not in gca5(more=defenses).combatants[0]
    warden = gca5(more=defenses, equipment=[shield]).combatants[0]
    assert (warden["block"], warden["db"], warden.get("db_included")) == (10, 2, None)


def test_levels_add_up_and_limited_dr_leaves_the_total():
    levelled = {"calcs": {"cost": "1/2"}}
    limited = {
        "armordata": {"chardr": 2, "charlocation": "skin"},
        "modifiers": {"modifier": {"name": "Limited", "nameext": "Fire"}},
    }
    traits = [
        *({"name": "Night Vision", "level": level} | levelled for level in (5, 3)),
        {"name": "Damage Resistance", "level": 2} | levelled | limited,
        {
            "name": "Combat Reflexes",
            "level": 1,
            "calcs": {"cost": "15/45", "levelnames": ",Enhanced Time Sense"},
        },
    ]
    (warden,) = gca5(advantages=traits).combatants
    assert warden["traits"] == ["Damage Resistance 2 [Limited, Fire]", "Night Vision 8"]
    assert warden["included_traits"] == ["Combat Reflexes"]
    assert warden["dr"]["torso"] == {"all": 0, "burn": 2}


def test_a_file_with_no_character_is_refused():
    with pytest.raises(fracas.InvalidInput, match="holds no character"):
        read("empty.gca5", '<gca5 xmlns="gca5"/>')


def test_real_characters(real_data):
    (gargoyle,) = fracas.read(real_data / "gca5/gargoyle.gca5").combatants
    assert [gargoyle[key] for key in ("st", "hp", "dodge", "move")] == [12, 14, 9, 7]
    assert (gargoyle["dr"]["skull"], gargoyle["weapons"][0]["damage"]) == (4, "1d+3 cr")
    (mage,) = fracas.read(real_data / "gca5/artillery_mage.gca5").combatants
    fireball = next(each for each in mage["weapons"] if each["name"] == "Fireball")
    assert [fireball[key] for key in ("spell", "spell_skill", "skill", "damage")] == [
        "missile",
        15,
        13,
        "1d burn",
    ]
