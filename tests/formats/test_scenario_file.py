import json
import subprocess
import sys
import tomllib

import pytest

from fracas.core.errors import AmbiguousInput, InvalidInput
from fracas.formats.documents import parse_toml
from fracas.formats.scenario_file import load_scenario, scenario_from_data, to_toml
from tests.formats.samples import CARBINE, FILES, adversary, encoded, parse_scenario

DUEL = {"game": "counts", "combatants": [{"name": "Zoë", "weapons": ["spear"]}, {"name": "Raider"}]}


@pytest.fixture
def folder(tmp_path):
    guards = [
        adversary(weapons=[CARBINE, CARBINE | {"name": "Prod", "qualities": ["Stun"]}]),
        adversary(name="Captain", type="Rival", skills={"Bralw": 2}, weapons=[CARBINE | {"damage": 11}]),
    ]
    for name, content in (FILES | {"guards.json": guards}).items():
        (tmp_path / name).write_bytes(encoded(content))
    return tmp_path


def loaded(folder, *combatants, game="starwars"):
    path = folder / "scenario.toml"
    path.write_text(to_toml({"game": game, "combatants": [*combatants, {"name": "Mark"}]}), encoding="utf-8")
    return load_scenario(path)


def first(scenario):
    return next(iter(scenario.opening.combatants.values())).sheet


def test_toml_json_and_a_mapping_give_one_scenario():
    scenarios = [parse_scenario("a.toml", to_toml(DUEL).encode()), parse_scenario("a.json", encoded(DUEL))]
    scenarios.append(parse_scenario("pasted.toml", to_toml(DUEL).replace(" =", "\u00a0=").encode()))
    assert [each.to_dict() for each in scenarios] == [load_scenario(DUEL).to_dict()] * 3


def test_those_who_join_come_last_unless_they_are_there_already():
    scenario = load_scenario(DUEL | {"combatants": [{"name": "Ogre"}]}, [{"name": "ogre"}, {"name": "Zoë"}])
    assert list(scenario.opening.combatants) == ["Ogre", "Zoë"]


def test_from_is_relative_to_the_scenario_and_other_keys_override_in_any_spelling(folder):
    guard = first(loaded(folder, {"From": "guards.json# dock-guard", "Wound Threshold": 9, "count": 3}))
    assert (guard.name, guard.soak, guard.wound_threshold, guard.count) == ("Dock Guard", 4, 9, 3)


def test_from_in_a_mapping_is_relative_to_the_working_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)
    data = {"game": "gurps", "combatants": [{"from": "drake.gcs"}, {"name": "Mark"}]}
    assert first(load_scenario(data)).hp == 24
    assert data["combatants"][0] == {"from": "drake.gcs"}


def test_a_loaded_scenario_needs_its_files_no_more(folder):
    saved = loaded(folder, {"from": "guards.json#Captain"}).to_dict()
    assert first(scenario_from_data(json.loads(json.dumps(saved)))).weapons[0].damage == 11


def test_a_weapon_and_armor_come_from_files_by_name_or_key(folder):
    weapons = [{"from": "Weapons.xml#ZAP", "critical": 1}, {"from": "starwars.csv#cleaver"}]
    hero = first(loaded(folder, {"name": "Hero", "weapons": weapons, "armour": {"from": "Armor.xml"}}))
    assert [(each.name, each.critical) for each in hero.weapons] == [("Café gun", 1), ("Cleaver", None)]
    assert hero.armor.soak == 1


def test_a_carried_weapon_needs_its_owner_only_where_they_differ(folder):
    def weapon(reference):
        return first(loaded(folder, {"name": "Hero", "weapons": [{"from": reference}]})).weapons[0]

    assert weapon("guards.json#Prod").name == "Prod"
    assert weapon("guards.json#Captain#Carbine").damage == 11
    with pytest.raises(AmbiguousInput, match="#Dock Guard#Carbine"):
        weapon("guards.json#Carbine")


def test_only_the_warnings_of_what_is_used_are_passed_on(folder):
    (warning,) = loaded(folder, {"from": "guards.json#Dock Guard"}).import_warnings
    assert warning.startswith("guards.json: Dock Guard: Prod:")
    chosen = loaded(folder, {"from": "guards.json#Dock Guard", "weapons": ["carbine"]})
    assert ([each.damage for each in first(chosen).weapons], chosen.import_warnings) == ([9], ())
    assert not loaded(folder, {"from": "guards.json#Captain", "skills": {"Brawl": 1}}).import_warnings


def test_a_combatant_comes_from_another_scenario_whose_name_holds_a_hash(folder):
    (folder / "party #2.toml").write_text(to_toml(DUEL), encoding="utf-8")
    assert first(loaded(folder, {"from": "party #2.toml#Zoë"}, game="counts")).weapons[0].name == "spear"


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("guards.json#Captian", 'guards.json: unknown combatant "Captian". Did you mean "Captain"?'),
        ("guards.json", 'holds more than one combatant. Add its name, such as "#Dock Guard"'),
        ("gaurds.json#Captain", 'Did you mean "guards.json"?'),
        ("Weapons.xml#ZAP", "holds no combatant"),
        ("drake.gcs", "is a file for GURPS 4e, not for Star Wars"),
        (7, 'should be "FILE" or "FILE#NAME"'),
    ],
)
def test_a_wrong_reference_says_where_and_what_to_do(folder, reference, message):
    with pytest.raises(InvalidInput) as raised:
        loaded(folder, {"name": "Boss", "from": reference})
    assert "scenario.toml: Boss: " in str(raised.value)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    "keys",
    [{" FROM": "guards.json"}, {"Weapons": [{"from": "Weapons.xml#ZAP"}]}, {"armor": {"from": "Armor.xml"}}],
)
def test_what_was_sent_may_not_name_a_file(folder, monkeypatch, keys):
    monkeypatch.chdir(folder)
    data = {"game": "starwars", "combatants": [{"name": "Hero", **keys}, {"name": "Mark"}]}
    for load in (lambda: scenario_from_data(data), lambda: parse_scenario("a.json", encoded(data))):
        with pytest.raises(InvalidInput, match='Hero: "from" names a file'):
            load()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("game = “besm”", "line 1.*curly quotes"),
        ('game = "besm"\nfrom = "C:\\Users"', "line 2.*backslash"),
        ('/* a\nb */ {"game": "besm" "x": 1,}', "line 2, column 22.*missing comma"),
        ('{"game": "besm", "game": "gurps"}', "given twice"),
        ("level = " + "9" * 5000, "too long"),
    ],
)
def test_bad_syntax_is_named(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        parse_scenario("a.toml", text.encode())


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("name = Hunter", 'Put "quotes" round'),
        ("stun = True", "small letters"),
        ("soak: 4", 'Put "=" after'),
        ("[[combatants]]\n[combatants]", "double brackets"),
        ('weapons = ["Weapon 2 "Cracker" (Flare)"]', "single quotes"),
    ],
)
def test_a_common_slip_in_toml_gets_its_fix(line, fix):
    with pytest.raises(InvalidInput, match=fix):
        parse_toml(f'game = "besm"\n{line}\n')


def test_toml_is_laid_out_like_the_examples():
    data = {
        "combatants": [{"name": 'A "B"', "at": (0, 1), "dr": {"left arm": 2}, "side": None}],
        "game": "gurps",
    }
    assert to_toml(data) == (
        'game = "gurps"\n\n[[combatants]]\nname = \'A "B"\'\nat = [0, 1]\ndr = { "left arm" = 2 }\n'
    )


def test_any_text_survives_being_written_as_toml():
    data = {"a\x1b.b": ["\x1b[0m \\e 'x' \"y\"\n\x7f", ""], "": {"": 1.5}}
    assert tomllib.loads(to_toml(data)) == data


def test_a_plain_scenario_loads_no_reader(tmp_path):
    (path := tmp_path / "duel.toml").write_text(to_toml(DUEL), encoding="utf-8")
    code = "import sys, fracas.formats.scenario_file as s; s.load_scenario(sys.argv[1]); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True, check=True)
    assert not {"fracas.formats.readers", "charset_normalizer", "defusedxml", "tomlkit"} & {
        *run.stdout.split()
    }
