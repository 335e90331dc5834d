import json
import os

import pytest

from fracas import FracasError
from fracas.service.pages.library import COMBATANT, WEAPON, read_files
from fracas.service.pages.search import search_items
from fracas.web.library import Library
from fracas.web.messages import worded
from tests.formats.samples import (
    CARBINE,
    ION_CANNON,
    adversary,
    encoded,
    oggdude,
    oggdude_vehicle,
    oggdude_weapon,
    qualities,
)

ARMORY = b"Name,Level,Enhancements,Limiters\nSling,2,Range 2,\nRange finder,1,,\n"
CLUBS = b"Name,Level,Enhancements\nClub,1,"


def names(library):
    return sorted(item.name for item in library.imported)


def test_imports_outlast_the_server_and_a_file_replaces_its_own(tmp_path):
    Library(tmp_path).add(read_files({"armory.csv": ARMORY}).items)
    library = Library(tmp_path)
    assert [item.name for item in search_items(library.imported, "range")] == ["Range finder", "Sling"]
    library.add(read_files({"armory.csv": ARMORY.replace(b"Sling", b"Bow")}).items)
    assert [item.name for item in library.items("besm", WEAPON)][:2] == ["Bow", "Range finder"]
    assert len(library.imported) == 2


def test_files_read_together_replace_only_what_each_gave(tmp_path):
    library = Library(tmp_path)
    library.add(read_files({"a.csv": ARMORY, "b.csv": CLUBS}).items)
    library.add(read_files({"a.csv": ARMORY, "c.csv": CLUBS.replace(b"Club", b"Mace")}).items)
    assert names(library) == ["Club", "Mace", "Range finder", "Sling"]
    assert [item.name for item in search_items(library.imported, "c.csv")] == ["Mace"]


def test_the_examples_are_on_offer_with_no_import(tmp_path):
    assert "Oni" in [item.name for item in Library(tmp_path).items("besm", COMBATANT)]


def test_two_servers_on_one_folder_keep_each_others_imports(tmp_path):
    one, other = Library(tmp_path), Library(tmp_path)
    one.add(read_files({"a.csv": ARMORY}).items)
    other.add(read_files({"b.csv": CLUBS}).items)
    assert names(Library(tmp_path)) == ["Club", "Range finder", "Sling"]


def test_format_1_is_read_and_written(tmp_path):
    spear = {"game": "counts", "kind": "weapon", "name": "spear", "about": "", "origin": "", "entry": "spear"}
    file, stored = tmp_path / "imports.json", {"format": 1, "items": [spear]}
    file.write_text(json.dumps(stored))
    library = Library(tmp_path)
    assert names(library) == ["spear"]
    library.add([])
    assert json.loads(file.read_text()) == stored


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is damaged"),
        (b'{"format": 1, "items": [{"ga', "is damaged"),
        (b'{"format": 1, "items": [{"game": 3}]}', "is damaged"),
        (b'{"items": []}', "is damaged"),
        (b"[]", "is damaged"),
        (b"\xff\xfe\xfd", "is damaged"),
        (b'{"format": 2, "items": "laid out anew"}', "newer Fracas, in format 2"),
    ],
)
def test_a_file_that_cannot_be_read_is_reported_and_left_as_it_is(tmp_path, content, cause):
    file = tmp_path / "imports.json"
    file.write_bytes(content)
    library = Library(tmp_path)
    assert str(file) in library.read_error
    assert cause in library.read_error
    for change in (library.clear, lambda: library.add(read_files({"b.csv": CLUBS}).items)):
        with pytest.raises(FracasError, match=cause):
            change()
    assert file.read_bytes() == content


def test_a_full_disk_loses_nothing_and_leaves_nothing_behind(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    library = Library(tmp_path)
    library.add(read_files({"b.csv": CLUBS}).items)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FracasError, match="cannot be saved: No space left"):
        library.add(read_files({"a.csv": ARMORY}).items)
    assert names(library) == names(Library(tmp_path)) == ["Club"]
    assert [file.name for file in tmp_path.iterdir()] == ["imports.json"]


GUARDS = {"guards.json": encoded([adversary(weapons=["carbine", "Harpoon"]), adversary(weapons=["Carbine"])])}
SKIFF = {"Skiff.xml": encoded(oggdude_vehicle({"Key": "ION", "Qualities": qualities(LINKED=1)}))}
# Each list has a Carbine, and the later one takes that name among the weapons offered.
LISTS = (
    {"weapons.json": encoded([CARBINE])},
    {"Weapons.xml": encoded(oggdude(ION_CANNON, oggdude_weapon(Name="Carbine")))},
)


@pytest.mark.parametrize("uploads", [(*LISTS, GUARDS, SKIFF), (GUARDS, SKIFF, *LISTS)], ids=["first", "last"])
def test_foes_are_armed_whether_the_weapon_lists_come_first_or_last(tmp_path, uploads):
    for files in uploads:
        Library(tmp_path).add(read_files(files).items)
    library = Library(tmp_path)
    foes = {item.name: item.entry for item in library.imported if item.kind == COMBATANT}
    assert {name: [(each["name"], each["damage"]) for each in foes[name]["weapons"]] for name in foes} == {
        "Dock Guard": [("Carbine", 9)],
        "Dock Guard (2)": [("Carbine", 9)],
        "Skiff": [("Ion cannon", 6)],
    }
    assert foes["Skiff"]["weapons"][0]["qualities"] == ["Ion", "Limited Ammo 2", "Linked 1"]
    assert (foes["Dock Guard"]["notes"], foes["Skiff"].get("notes")) == (["Weapon: Harpoon"], None)
    assert {item.kind for item in library.imported} == {COMBATANT, WEAPON}


def test_only_a_weapon_that_no_earlier_list_has_is_warned_of(tmp_path):
    (library := Library(tmp_path)).add(read_files(LISTS[0]).items)
    missing = [each for each in read_files(GUARDS, None, library.weapon_lists).warnings if "left out" in each]
    assert [worded(each) for each in missing] == [
        'Dock Guard: its weapon "Harpoon" is left out, as it is in no weapons.json. '
        "Import that file too, and the weapon is added."
    ]


def test_a_file_that_cannot_be_read_is_told_apart_from_other_warnings():
    found = read_files({"armory.csv": ARMORY + b"Bolas,1,Nonsense,\n", "old.gcs": b"<character/>"})
    assert [each.partition(":")[0] for each in found.unread] == ["old.gcs"]
    assert len(found.warnings) > 1
    assert not read_files({"armory.csv": ARMORY}).unread
