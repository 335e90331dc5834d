"""Small invented files in each format, and shorthands to read them."""

import json

from fracas.core.scenario import read_scenario
from fracas.formats.imports import read_uploads
from fracas.formats.scenario_file import parse_upload


def read(name, content, game=None, **companions):
    files = {name: content} | {key.replace("_", "."): value for key, value in companions.items()}
    return read_uploads({key: encoded(value) for key, value in files.items()}, game)


def parse_scenario(name, content):
    return read_scenario(parse_upload(name, content), name)


def encoded(content):
    if isinstance(content, bytes):
        return content
    return (
        content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, indent=1)
    ).encode()


def warned(result, *words):
    return any(all(word in warning for word in words) for warning in result.warnings)


def element(tag, content):
    if isinstance(content, list):
        return "".join(element(tag, each) for each in content)
    if isinstance(content, dict):
        content = "".join(element(key, value) for key, value in content.items() if value is not None)
    return f"<{tag}>{content}</{tag}>\n"


def qualities(**counts):
    return {"Quality": [{"Key": key, "Count": count} for key, count in counts.items()]}


def oggdude_weapon(**changes):
    figures = {"SkillKey": "RANGLT", "Damage": 6, "Crit": 3, "RangeValue": "wrMedium"}
    return {"Key": "ZAP", "Name": "Zapper", **figures} | changes


def oggdude(*weapons):
    return '<?xml version="1.0" encoding="utf-8"?>\n' + element("Weapons", {"Weapon": list(weapons)})


ION_CANNON = oggdude_weapon(
    Key="ION",
    Name="Ion cannon",
    SkillKey="GUNN",
    Type="Vehicle",
    Qualities=qualities(ION=None, LIMITEDAMMO=2),
)


def oggdude_vehicle(*mounts):
    figures = {"Silhouette": 3, "Speed": 4, "Handling": -1, "Armor": 3, "HullTrauma": 12, "SystemStrain": 9}
    weapons = {"VehicleWeapon": list(mounts)}
    return element(
        "Vehicle", {"Name": "Skiff", **figures, "DefFore": 2, "DefAft": 1, "VehicleWeapons": weapons}
    )


CARBINE = {"name": "Carbine", "skill": "Ranged: Heavy", "damage": 9, "critical": 3, "range": "Medium"}


def adversary(**changes):
    scores = {"Brawn": 3, "Agility": 3, "Intellect": 2, "Cunning": 2, "Willpower": 2, "Presence": 1}
    return {
        "name": "Dock Guard",
        "type": "Minion",
        "characteristics": scores,
        "derived": {"soak": 4, "wounds": 6},
        "skills": ["Ranged: Heavy"],
        "weapons": [CARBINE],
    } | changes


def attack_trait(damage="4d burn", modifiers=(), notes="", **use):
    """A trait in version 5 of GCS."""
    weapon = {"id": "W1", "accuracy": "3", "range": "20", "calc": {"level": 15, "damage": damage}} | use
    return {"name": "Breath", "local_notes": notes, "modifiers": list(modifiers), "weapons": [weapon]}


def location(name, rolls, dr, **more):
    return {"id": name, "calc": {"roll_range": rolls, "dr": dr}} | more


def body(*locations):
    return {"body_type": {"roll": "3d", "locations": list(locations)}}


def sheet(**changes):
    scores = {"st": 20, "dx": 11, "ht": 12, "hp": 24, "fp": 13, "basic_speed": 5.75, "basic_move": 6}
    return {
        "version": 5,
        "profile": {"name": "Drake", "SM": 2},
        "settings": body(location("skull", "3-4", {"all": 7}), location("torso", "5-18", {"all": 5})),
        "attributes": [{"attr_id": key, "calc": {"value": value}} for key, value in scores.items()],
        "traits": [attack_trait(modifiers=[{"name": "Cone", "local_notes": "5 yards"}])],
        "calc": {"basic_lift": "80 lb", "dodge": [9, 8, 7, 6, 5], "move": [6, 4, 3, 2, 1]},
    } | changes


BESM_TABLE = """\
Name,Level,Effective Level,Enhancements,Limiters,Points
Épée,3,3,Accurate,Hands,6
"Rifle, Long",8,4,"Range 4, Piercing",Hands,16
"""
STARWARS_TABLE = """\
Name,Skill,Dam,Crit,Range,Price,Special
Zapper,Ranged (Light),6,3,Medium,400,"Stun Setting, Pierce 1"
Cleaver,Melee,+2,-,Engaged,50,-
"""
GURPS_TABLE = """\
Weapon,Damage,Acc,Range,RoF,Shots,Rcl,Skill
Scattergun,1d+1 pi,3,"50/1,250",2x9,5+1(3i),1,12
Bomb,4d cr ex [2d],,x3.5,1,T,,11
"""
COUNTS_TABLE = """\
Name,Type,Scale,Effort,Reach
Pike,melee,large,3-6,yes
Dart,ranged,quick,2,no
"""
FILES = {
    "Weapons.xml": oggdude(oggdude_weapon(Name="Café gun", Qualities=qualities(PIERCE=2)), ION_CANNON),
    "Armor.xml": element("Armors", {"Armor": {"Name": "Vest", "Soak": 1, "Defense": 1}}),
    "Skiff.xml": oggdude_vehicle({"Key": "ION", "Qualities": qualities(LINKED=1)}),
    "guards.json": [adversary(name="Hutt’s Guard", talents=["Adversary 1"], gear=["Vest (cortosis)"])],
    "drake.gcs": sheet(),
    "besm.csv": BESM_TABLE,
    "starwars.csv": STARWARS_TABLE,
    "gurps.csv": GURPS_TABLE,
    "counts.csv": COUNTS_TABLE,
}
