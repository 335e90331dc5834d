"""Recognizes the files of GURPS tools that Fracas does not read."""

from pathlib import PurePath

from fracas.formats.fields import key_of
from fracas.formats.sources import SourceFile, Syntax


def other_format(source: SourceFile) -> str | None:
    if PurePath(source.name).suffix.lower() == ".gca4":
        return "a character of GURPS Character Assistant (GCA4)"
    if source.syntax is Syntax.XML and key_of(source.root) == "gca5":
        return "a character of GURPS Character Assistant (GCA5)"
    return None
