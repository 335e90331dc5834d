import json

import pytest

import fracas
from fracas.core.errors import InvalidInput
from fracas.formats.imports import read_files, read_uploads
from tests.formats.samples import CARBINE, FILES, adversary, encoded, parse_scenario, read, warned


def test_an_import_opens_with_one_sentence_and_lists_what_was_read():
    lines = str(read("a.json", [adversary()], b_json=[CARBINE])).splitlines()
    assert lines[0].startswith("Read 1 combatant and 1 weapon for Star Wars")
    assert lines[1:] == ["", "Combatants", "  Dock Guard: Carbine", "", "Weapons", "  Carbine"]


@pytest.mark.parametrize("name", FILES)
def test_a_saved_import_reads_back_as_itself(name):
    result = read(name, FILES[name])
    again = read("saved.json", json.dumps(result.to_dict()))
    assert (again.weapons, again.combatants, again.armor) == (result.weapons, result.combatants, result.armor)


def test_the_content_tells_the_format_and_not_the_name():
    assert read("download.txt", FILES["drake.gcs"]).combatants[0]["name"] == "Drake"


def test_a_folder_is_read_whole_and_one_bad_file_costs_only_itself(tmp_path):
    for name, content in (FILES | {"broken.json": "[{"}).items():
        (tmp_path / name).write_bytes(encoded(content))
    result = read_files([tmp_path])
    assert (result.game, len(result.combatants), len(result.weapons), len(result.armor)) == (None, 3, 10, 1)
    assert warned(result, "broken.json: is not valid JSON")


def test_a_companion_is_found_above_a_file_but_never_for_an_upload(tmp_path, monkeypatch):
    (tmp_path / "Vehicles").mkdir()
    (tmp_path / "WEAPONS.XML").write_bytes(encoded(FILES["Weapons.xml"]))
    (path := tmp_path / "Vehicles" / "Skiff.xml").write_bytes(encoded(FILES["Skiff.xml"]))
    monkeypatch.chdir(tmp_path)
    found = read_files([path])
    assert (found.combatants[0]["weapons"][0]["name"], found.weapons) == ("Ion cannon", ())
    assert warned(read(str(path), path.read_bytes()), "Skiff", '"ION"', "Give that file too")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "is empty"),
        ("<Recipes/>", "no format"),
        ('{"a": 1}', "no format"),
        ("<Weapons><a>", "not valid XML"),
    ],
)
def test_an_unreadable_file_is_refused_by_name(content, cause):
    with pytest.raises(InvalidInput, match=f"^odd.dat: .*{cause}"):
        read("odd.dat", content)


def test_names_stay_as_typed_less_what_a_terminal_would_obey():
    names = ["[bold]", "<script>", "=1+1", "👩\u200d🔧", "\x1b[32mA\x07B\ud800"]
    result = read("a.json", json.dumps([CARBINE | {"name": name} for name in names]))
    assert [weapon["name"] for weapon in result.weapons] == [*names[:4], "AB\ufffd"]


def test_json_that_was_edited_by_hand_may_have_comments_and_last_commas():
    text = """// "Mine
    [{"name": "a//b, ]", /* was 8 */ "damage": 9, "skill": "Melee", // sharp
    },]"""
    assert read("mine.json", text).weapons == ({"name": "a//b, ]", "skill": "Melee", "damage": 9},)


def test_each_line_of_the_toml_pastes_into_a_scenario():
    found = read_uploads({name: encoded(FILES[name]) for name in ("Weapons.xml", "Armor.xml", "guards.json")})
    text = found.to_toml()
    gun, _, vest = (line for line in text.splitlines() if line.startswith("  {"))
    hero = f'[[combatants]]\nname = "Hero"\nweapons = [{gun}]\narmor = {vest.rstrip(",")}\n'
    scenario = f'game = "starwars"\n{hero}{text[text.index("[[combatants]]") :]}'
    pasted, guard = parse_scenario("pasted.toml", scenario.encode()).opening.combatants.values()
    assert (pasted.weapon().name, pasted.sheet.armor.name, guard.name) == ("Café gun", "Vest", "Hutt’s Guard")


@pytest.mark.parametrize(
    ("overrides", "assumed"),
    [
        ({}, ["Gives no soak", "Knife: gives both"]),
        ({"soak": 3}, ["Knife: gives both"]),
        ({"weapons": ["Knife"], "Soak": 3}, ["Knife: gives both"]),
        ({"weapons": ["Carbine"]}, ["Gives no soak"]),
        ({"assumptions": ["It is mine."]}, ["It is mine."]),
    ],
)
def test_an_assumption_goes_once_the_scenario_gives_that_figure(tmp_path, overrides, assumed):
    knife = {
        "name": "Knife",
        "skill": "Melee",
        "damage": 3,
        "plus-damage": 1,
        "critical": 3,
        "range": "Engaged",
    }
    record = adversary(derived={"wounds": 6}, weapons=[CARBINE, knife])
    (tmp_path / "guards.json").write_bytes(encoded([record]))
    guard = {"from": f"{tmp_path / 'guards.json'}#Dock Guard", **overrides}
    checked = fracas.check({"game": "starwars", "combatants": [guard, {"name": "Other"}]})
    assert len(checked.traits) == len(assumed)
    assert all(each.trait.startswith(words) for each, words in zip(checked.traits, assumed, strict=True))
