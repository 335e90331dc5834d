"""Any input gives a result or a FracasError, and whatever is imported can be pasted into a scenario."""

import copy
import json
import tomllib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas.core.errors import FracasError
from fracas.formats.scenario_file import load_scenario, scenario_from_data, to_toml
from tests.formats import samples
from tests.formats.samples import FILES, element, encoded, parse_scenario, read

quick = settings(max_examples=40, derandomize=True, deadline=None)

WORDS = [
    "",
    "-",
    "+2",
    "-1",
    "1e999",
    "²",
    "9" * 5000,
    "x" * 5000,
    "ﷺ" * 1500,
    "Cone",
    "2d cut",
    "x3/x4",
    "@a@",
    "#",
]
texts = st.sampled_from(WORDS) | st.text(max_size=12)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)
GEAR = {
    "description": "Gun",
    "equipped": True,
    "calc": {"extended_weight": "90 lb"},
    "replacements": {"a": "b"},
    "modifiers": [{"name": "Area Effect", "levels": 2}, {"name": "Fragmentation", "levels": 1}],
    "weapons": [
        {
            "id": "W",
            "shots": "6(3i)",
            "rate_of_fire": "3",
            "recoil": "2",
            "damage": {"base": "2d", "type": "pi"},
        },
        {"id": "w", "reach": "C,1", "parry": "0", "calc": {"level": 9, "parry": "7", "block": "8"}},
    ],
}
JSON_FILES = [
    [samples.adversary(weapons=["Carbine"], abilities=["Droid"], gear=["Vest"]), samples.CARBINE],
    [samples.adversary(type="Rival", skills={"Melee": 1}, derived={"defence": [1, 1]}, talents=["Parry 1"])],
    [{"name": "Barge", "derived": {"hull": 9, "defence": {"aft": 1}}, "weapons": [samples.CARBINE]}],
    samples.sheet(equipment=[GEAR]),
    {"version": 5, "rows": [GEAR]},
    {"game": "counts", "combatants": [{"name": "A", "weapons": ["spear"]}], "weapons": [{"name": "bow"}]},
]
SCENARIO = {
    "game": "starwars",
    "combatants": [
        {"from": "guards.json", "weapons": ["Carbine", {"from": "Weapons.xml#ZAP"}]},
        {"name": "Mark", "armor": {"from": "Armor.xml#Vest"}},
    ],
    "attack": {"range": "short"},
}


def slots(data):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from slots(data[key])


@st.composite
def mangled(draw, data):
    data = copy.deepcopy(data)
    places = list(slots(data))
    for _ in range(draw(st.integers(1, 3))):
        holder, key = places[draw(st.integers(0, len(places) - 1))]
        holder[key] = draw(values)
    return data


@st.composite
def spliced(draw, content):
    start = draw(st.integers(0, len(content)))
    patch = draw(st.binary(max_size=6) | texts.map(str.encode) | st.sampled_from([b'"', b"<", b",", b"\n"]))
    return content[:start] + patch + content[start + draw(st.integers(0, 12)) :]


def survives(name, content):
    try:
        result = read(name, content)
    except FracasError as error:
        str(error).encode()
        return
    json.dumps([str(result), result.to_dict()], allow_nan=False, ensure_ascii=False).encode()
    armed = [{"name": "Holder", "weapons": [each]} for each in result.weapons]
    for combatant in (
        *result.combatants,
        *armed,
        *({"name": "Wearer", "armor": each} for each in result.armor),
    ):
        scenario = {"game": result.game, "combatants": [{"name": "Somebody else"}, combatant]}
        parse_scenario("pasted.toml", to_toml(scenario).encode())


@pytest.mark.parametrize("name", FILES)
@quick
@given(data=st.data())
def test_damaged_files(name, data):
    survives(name, data.draw(spliced(encoded(FILES[name]))))


@pytest.mark.parametrize("file", JSON_FILES)
@quick
@given(data=st.data())
def test_json_with_any_value_anywhere(file, data):
    survives("a.json", json.dumps(data.draw(mangled(file))))


@quick
@given(mangled(samples.ION_CANNON))
def test_xml_with_any_value_anywhere(weapon):
    survives("Weapons.xml", element("Weapons", {"Weapon": weapon}))


@quick
@given(st.binary(max_size=40) | values.map(json.dumps).map(str.encode))
def test_anything_at_all(content):
    survives("a", content)
    with suppress(FracasError):
        parse_scenario("a", content)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for name, content in FILES.items():
        (folder / name).write_bytes(encoded(content))
    return folder


@quick
@given(mangled(SCENARIO), spliced(to_toml(SCENARIO).encode()))
def test_scenarios(folder, data, toml):
    for content in (json.dumps(data).encode(), toml):
        (folder / "scenario").write_bytes(content)
        with suppress(FracasError):
            load_scenario(folder / "scenario")
    with suppress(FracasError):
        scenario_from_data(data)


@quick
@given(
    st.dictionaries(
        st.text(),
        st.recursive(
            st.text() | st.integers() | st.booleans(),
            lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner, min_size=1),
            max_leaves=6,
        ),
    )
)
def test_toml_reads_back_as_it_was_written(data):
    assert tomllib.loads(to_toml(data)) == data
