import pytest

from fracas.core import limits
from fracas.core.errors import InvalidInput, LimitExceeded
from fracas.formats.documents import parse_json, parse_toml
from fracas.formats.imports import read_files
from fracas.formats.scenario_file import load_scenario, scenario_from_data
from fracas.formats.xml_document import parse_xml
from tests.formats.samples import parse_scenario, read

NESTED = {
    "JSON": (parse_json, lambda depth: "[" * depth + "]" * depth),
    "XML": (parse_xml, lambda depth: "<a>" * depth + "</a>" * depth),
    "TOML arrays": (parse_toml, lambda depth: "a = " + "[" * depth + "]" * depth),
    "TOML dotted keys": (parse_toml, lambda depth: "a" + '."b"' * depth + " = 1"),
}


@pytest.mark.parametrize("syntax", NESTED)
def test_nesting_is_refused_just_past_the_limit(syntax):
    parse, nested = NESTED[syntax]
    assert parse(nested(64))
    for depth in (65, 50_000):
        with pytest.raises(LimitExceeded, match="nesting"):
            parse(nested(depth))


def test_brackets_in_text_and_comments_are_not_nesting():
    many = "[" * 100
    assert parse_json(f'["\\\\", "\\"{many}"]') == ["\\", f'"{many}']
    assert parse_toml(f'# {many}\na = \'{many}\'\nb = """\n"{many}"""') == {"a": many, "b": f'"{many}'}


def test_tags_in_comments_and_character_data_are_not_nesting():
    many = "<br>" * 100
    assert parse_xml(f"<a><!--{many}-->{'<b/>' * 100}<c><![CDATA[{many}]]></c></a>")[1]["c"] == many


def test_a_long_string_hides_its_brackets_to_its_end():
    assert len(parse_json(f'["{"[" * 600_000}"]')[0]) == 600_000


def test_data_that_holds_itself_is_refused():
    data = {"game": "counts"}
    data["combatants"] = [data, data]
    for load in (load_scenario, scenario_from_data):
        with pytest.raises(LimitExceeded, match="nesting"):
            load(data)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (path := tmp_path / "huge.json").open("wb") as file:
        file.truncate(limits.FILE_BYTES.most + 1)
    for load in (
        lambda: read_files([path]),
        lambda: load_scenario(path),
        lambda: read("a", path.read_bytes()),
    ):
        with pytest.raises(LimitExceeded, match="bytes in a file"):
            load()


@pytest.mark.parametrize("entity", ['"ha ha ha"', 'SYSTEM "other.xml"'])
def test_xml_entities_are_never_expanded(entity):
    with pytest.raises(LimitExceeded, match="entity expansion"):
        read("Weapons.xml", f"<!DOCTYPE Weapons [<!ENTITY e {entity}>]><Weapons>&e;</Weapons>")


@pytest.mark.parametrize(
    ("opening", "combatant"), [("", "\n[[combatants]]"), ('{"combatants": [', "{}, ")], ids=["TOML", "JSON"]
)
def test_combatants_are_counted_before_the_file_is_parsed(opening, combatant):
    with pytest.raises(LimitExceeded, match="combatants"):
        parse_scenario("crowd", f"{opening}{combatant * 501} broken".encode())
    with pytest.raises(InvalidInput, match="is not valid"):
        parse_scenario("crowd", f"{opening}{combatant * 500} broken".encode())
