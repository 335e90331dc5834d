"""Enforces the limit on nesting. A text is measured before it is parsed, so even a huge one fails fast."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

from fracas.core import limits

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Changes = NDArray[np.int8]
    """It gives the change of depth at each mark in a piece of text."""

_PIECE = 2**18
_WORTH_NUMPY = 2**16
"""A shorter text is measured in less time than it takes to import NumPy."""
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_DEPTH_CHANGE = bytes(1 if byte in b"[{" else 255 if byte in b"]}" else 0 for byte in range(256))
# Closing marks are optional, so that an unclosed text is passed once, and not once for each opening mark.
_TOML_TEXT = re.compile(
    r'"(?:""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|(?:[^"\\\n]++|\\.)*+"?)'
    r"|'(?:''(?:[^']++|'(?!''))*+'{0,5}|[^'\n]*+'?)|#[^\n]*+",
    re.DOTALL,
)
_XML_TEXT = re.compile(r"<!(?:--.*?(?:-->|\Z)|\[CDATA\[.*?(?:]]>|\Z))", re.DOTALL)
_LONG_DOTTED_KEY = re.compile(rf"\.(?:[ \t]*+[\w-]++[ \t]*+\.){{{limits.NESTING.most}}}")


def check_json(text: str) -> None:
    _check_brackets(text.replace("\\\\", "").replace('\\"', "") if "\\" in text else text)


def check_toml(text: str) -> None:
    # Setting the strings aside is the slow part, so the opening is tried alone first.
    for part in (text[:_PIECE], text if len(text) > _PIECE else ""):
        bare = _TOML_TEXT.sub("x", part)
        _check_brackets(bare)
        if key := _LONG_DOTTED_KEY.search(bare):
            limits.NESTING.check(key[0].count("."))


def check_xml(text: str) -> None:
    """It never finds more depth than there is, and the parser catches what it misses."""
    _check_depth(_tags(_XML_TEXT.sub("", text) if "<!" in text else text))


def _check_brackets(text: str) -> None:
    if len(text) >= _WORTH_NUMPY:
        _check_depth(_brackets(text))
        return
    unquoted = b"".join(text.encode().translate(None, _NOT_STRUCTURE).split(b'"')[::2])
    limits.NESTING.check(max(accumulate((1 if mark in b"[{" else -1 for mark in unquoted), initial=0)))


def _check_depth(pieces: Iterable[Changes]) -> None:
    depth = 0
    for changes in pieces:
        limits.NESTING.check(depth + int(changes.cumsum(dtype="int32").max(initial=0)))
        depth += int(changes.sum())


def _brackets(text: str) -> Iterator[Changes]:
    import numpy as np

    in_string = False
    for start in range(0, len(text), _PIECE):
        if marks := text[start : start + _PIECE].encode().translate(None, _NOT_STRUCTURE):
            quoted = np.logical_xor.accumulate(np.frombuffer(marks, np.uint8) == ord('"')) ^ in_string
            in_string = bool(quoted[-1])
            yield np.frombuffer(marks.translate(_DEPTH_CHANGE), np.int8) * ~quoted


def _tags(text: str) -> Iterator[Changes]:
    import numpy as np

    for start in range(0, len(text), _PIECE):
        marks = np.frombuffer(text[start : start + _PIECE + 1].encode("ascii", errors="replace"), np.uint8)
        this, following = marks[:-1], marks[1:]
        opens = (this == ord("<")) & (following >= ord("A"))
        closes = (this == ord("<")) & (following == ord("/")) | (this == ord("/")) & (following == ord(">"))
        yield opens.view(np.int8) - closes.view(np.int8)
