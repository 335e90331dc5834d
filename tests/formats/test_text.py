import codecs

import pytest

from fracas.core.errors import InvalidInput
from fracas.formats.text import decode, read_bytes
from tests.formats.samples import FILES, encoded, read

SAVINGS = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "big-endian UTF-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "in a Markdown fence": lambda text: f"```text\n{text}\n```\n".encode(),
    "a blank line first": lambda text: f"\n{text}".encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", FILES)
def test_a_file_reads_the_same_however_it_was_saved(name, saving):
    clean = read(name, FILES[name])
    assert clean.weapons or clean.combatants or clean.armor
    assert read(name, SAVINGS[saving](encoded(FILES[name]).decode())) == clean


def test_a_windows_quote_pasted_into_utf8_spoils_neither():
    assert decode("Épée, Hutt".encode() + b"\x92s") == "Épée, Hutt’s"


def test_whole_words_in_another_script_are_not_read_as_western():
    text = "Name,Level\nДлинный меч городской стражи,3\nТяжёлый арбалет охотника на драконов,5\n"
    assert decode(text.encode("cp1251")) == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04junk", "save the sheet as CSV"),
        (b"\x89PNG\0\0\0junk", "not a text file"),
        (b"\xff\xfea", "cut short"),
    ],
)
def test_what_is_not_text_is_named(content, cause):
    with pytest.raises(InvalidInput, match=cause):
        decode(content)


def test_a_missing_file_gets_a_suggestion(tmp_path):
    (tmp_path / "ambush.toml").touch()
    with pytest.raises(InvalidInput, match=r'Did you mean "ambush\.toml"'):
        read_bytes(tmp_path / "ambsh.toml")
