"""Recognizes the files of GURPS tools that Fracas does not read."""

from pathlib import PurePath

from fracas.formats.sources import SourceFile


def other_format(source: SourceFile) -> str | None:
    is_gca4 = PurePath(source.name).suffix.lower() == ".gca4"
    return "a character of GURPS Character Assistant 4 (GCA4)" if is_gca4 else None
