import pytest

from fracas.core.errors import InvalidInput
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
        ("bat.json", FOUNDRY, "Foundry"),
        ("bats.json", [FOUNDRY, {"name": "Rat", "token": {}, "data": {"HP": {}}}], "Foundry"),
        ("mage.gca4", "Name,Damage", "GCA4"),
    ],
)
def test_another_tools_file_is_refused_by_name(name, content, tool):
    with pytest.raises(InvalidInput, match=f"^{name}: is .*{tool}.*does not read"):
        read(name, content)


def test_another_tools_record_costs_only_itself():
    result = read("a.json", [HYPERDRIVE, adversary()])
    assert [each["name"] for each in result.combatants] == ["Dock Guard"]
    assert warned(result, "Example is left out", "Hyperdrive")
