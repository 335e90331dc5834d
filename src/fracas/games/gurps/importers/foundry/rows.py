"""Game Aid's lists, and the markup in its text."""

import html
import re
from collections.abc import Iterator

from fracas.core.names import clean_text
from fracas.formats.fields import Fields, number_in

_LABELLED_FORMULA = re.compile(r"""\[ ?(?:"([^"\]]*)"|'([^\]]*)')[^\]]*\]""")
_PAGE = re.compile(r"\(?\[ ?PDF:[^\]]*\]\)?")
_LINE_BREAK = re.compile(r"<br ?/?>|</p>|</div>|\n", re.IGNORECASE)


def walk(parent: Fields, *keys: str) -> Iterator[Fields]:
    """A list is a table with numbered keys. A row holds others under `contains`, or `collapsed` if it is
    shut.
    """
    for key in keys:
        listed = parent.value(key)
        rows = parent.tables(key) if isinstance(listed, list) else _values(parent.table(key))
        for row in rows:
            if not row.flag("disabled"):
                yield row
                yield from walk(row, "contains", "collapsed")


def _values(table: Fields) -> list[Fields]:
    return [row for key in sorted(table) for row in table.tables(key)]


def is_container(row: Fields) -> bool:
    return bool(row.value("contains") or row.value("collapsed"))


def text_of(row: Fields, *keys: str) -> str:
    """As the sheet shows it: a formula such as `["Bloodlust (12)" CR:12]` is only its label."""
    written = row.value(*keys)
    if isinstance(written, str):
        row = Fields({keys[0]: _LINE_BREAK.sub("; ", written)}, row.warn)
    text = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", row.text(*keys)))
    text = _LABELLED_FORMULA.sub(lambda found: found[1] or found[2] or "", text)
    return clean_text(_PAGE.sub("", text)).strip(" ;,")


def level_of(row: Fields) -> int | None:
    """`import` is the level from the character's own file. `level` is calculated, and may be stale."""
    levels = (number_in(row.text(key)) for key in ("import", "level"))
    return next((int(each) for each in levels if each), None)
