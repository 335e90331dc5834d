"""Parses XML into plain data. An element becomes a table or its text, and a repeated one a list."""

import re
from typing import Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from fracas.core import limits
from fracas.core.errors import InvalidInput, LimitExceeded
from fracas.formats import nesting

_BARE_AMPERSAND = re.compile(r"&(?![#\w]{1,40};)")


def parse_xml(text: str) -> tuple[str, Any]:
    """Return the root's name and content. Attributes are dropped, because no reader needs one."""
    nesting.check_xml(text)
    builder = _Builder()
    parser = XMLParser(target=builder)
    try:
        parser.feed(_BARE_AMPERSAND.sub("&amp;", text.lstrip()))
        parser.close()
    except DefusedXmlException:
        raise LimitExceeded(
            "over the limit on XML entity expansion, which is none at all. Remove the <!DOCTYPE> block."
        ) from None
    except ParseError as error:
        raise InvalidInput(f"is not valid XML: {error}. Look there for an unclosed tag.") from None
    ((root, content),) = builder.open[0].items()
    return root, content


class _Builder:
    def __init__(self) -> None:
        self.open: list[dict[str, Any]] = [{}]
        self.pieces: list[str] = []

    def start(self, tag: str, attributes: object) -> None:
        limits.NESTING.check(len(self.open))
        self.open.append({})
        self.pieces.clear()

    def data(self, text: str) -> None:
        self.pieces.append(text)

    def end(self, tag: str) -> None:
        content = self.open.pop() or "".join(self.pieces).strip()
        self.pieces.clear()
        parent, name = self.open[-1], tag.rpartition("}")[2]
        if name not in parent:
            parent[name] = content
        elif isinstance(parent[name], list):
            parent[name].append(content)
        else:
            parent[name] = [parent[name], content]

    def close(self) -> None:
        pass
