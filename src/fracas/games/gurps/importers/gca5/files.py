"""Recognizes a GCA5 file, which may hold several characters."""

from pathlib import PurePath

from fracas.core.errors import InvalidInput
from fracas.formats.entries import Reading
from fracas.formats.fields import Fields, key_of, tidy
from fracas.formats.sources import CompanionFiles, SourceFile


def recognizes(source: SourceFile) -> bool:
    return key_of(source.root) == "gca5"


def read(source: SourceFile, companion_files: CompanionFiles) -> Reading:
    # Every XML file is tried here, and only one of GCA should load GURPS.
    from fracas.games.gurps.importers.gca5.character import read_character

    reading = Reading("gurps")
    characters = Fields(source.data, reading.warnings.append).tables("character")
    if not characters:
        raise InvalidInput("is a file of GCA5 that holds no character. Save the character again.")
    reading.entries = [read_character(each.data, tidy(PurePath(source.name).stem)) for each in characters]
    return reading
