import pytest

from fracas.core.errors import InvalidInput
from fracas.formats.imports import read_files
from tests.formats.samples import adversary, read, warned

HYPERDRIVE = {
    "Name": "Example",
    "Characteristics": {"Brawn": 3, "Agility": 4},
    "Soak": 4,
    "Wounds": 18,
    "Skills": [{"Key": "RANGLT", "skill": "Ranged - Light", "value": 2}],
}
FOUNDRY = {"name": "Bat", "type": "character", "img": "bat.png", "system": {"attributes": {}}}


@pytest.mark.parametrize(
    ("name", "content", "tool"),
    [
        ("hero.json", HYPERDRIVE, "Hyperdrive"),
        ("bat.json", FOUNDRY, "Foundry"),
        ("bats.json", [FOUNDRY, {"name": "Rat", "token": {}, "data": {"HP": {}}}], "Foundry"),
        ("mage.gca5", '<gca5 xmlns="gca5"><character/></gca5>', "GCA5"),
        ("mage.gca4", "Name,Damage", "GCA4"),
        ("hero.xml", "<Character><Characteristics/></Character>", "character of OggDude"),
        ("foe.xml", "<Adversary><Name>Thug</Name></Adversary>", "adversary of OggDude"),
    ],
)
def test_another_tools_file_is_refused_by_name(name, content, tool):
    with pytest.raises(InvalidInput, match=f"^{name}: is .*{tool}.*does not read"):
        read(name, content)


def test_another_tools_record_costs_only_itself():
    result = read("a.json", [HYPERDRIVE, adversary()])
    assert [each["name"] for each in result.combatants] == ["Dock Guard"]
    assert warned(result, "Example is left out", "Hyperdrive")


@pytest.mark.parametrize(
    ("file", "tool"),
    [
        ("hyperdrive/mandalorian-warrior.json", "Hyperdrive"),
        ("foundry-gurps/bestiary_sample.json", "Foundry"),
        ("foundry-gurps/corporal.json", "Foundry"),
        ("gca5/gargoyle.gca5", "GCA5"),
    ],
)
def test_real_files_of_other_tools(real_data, file, tool):
    with pytest.raises(InvalidInput, match=tool):
        read_files([real_data / file])
