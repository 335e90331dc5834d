"""Parses outside files as far as their syntax, and finds their companions.

A companion is a second file, such as a list of weapons, in which a file's records look things up.
"""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from fnmatch import fnmatchcase
from pathlib import Path, PurePath
from typing import Any

from fracas.core.errors import FracasError, InvalidInput, Message
from fracas.core.names import truncate
from fracas.formats.documents import JSON_OPENINGS, parse_json, parse_toml
from fracas.formats.text import decode, read_bytes

_FOLDERS_UP = 2

Index = dict[str, Any]


class Syntax(Enum):
    XML = "XML"
    JSON = "JSON"
    TOML = "TOML"
    CSV = "CSV"


@dataclass(frozen=True, eq=False)
class SourceFile:
    name: str
    syntax: Syntax
    data: Any
    root: str = ""
    """This is the name of an XML file's outermost element."""
    folder: Path | None = None
    """Its companions are looked for in this folder. An upload has none."""


def missing_weapon(name: str, file_name: str) -> str:
    """Return the warning for a weapon that no companion lists."""
    return Message(
        f'its weapon "{truncate(name)}" is left out, as it is in no {file_name}.',
        typed="Give that file too, or put it in this folder or the one above.",
        on_page="Import that file too, and the weapon is added.",
    )


def open_source(path: Path) -> SourceFile:
    return parse_source(path.name, read_bytes(path), path.parent)


def parse_source(name: str, content: bytes, folder: Path | None = None) -> SourceFile:
    """The content decides, since files get renamed. The suffix only settles what it leaves open."""
    text, suffix = decode(content), PurePath(name).suffix.lower()
    opening = text.lstrip()[:2]
    if not opening:
        raise InvalidInput("is empty. Export it again.")
    if suffix == ".toml":
        return SourceFile(name, Syntax.TOML, parse_toml(text), folder=folder)
    if suffix in (".csv", ".tsv") or not opening.startswith(("<", "[", *JSON_OPENINGS)):
        return SourceFile(name, Syntax.CSV, text, folder=folder)
    if opening.startswith("<"):
        from fracas.formats.xml_document import parse_xml

        root, data = parse_xml(text)
        return SourceFile(name, Syntax.XML, data, root, folder)
    return SourceFile(name, Syntax.JSON, parse_json(text), folder=folder)


class CompanionFiles:
    """It holds the files of one import. Each is opened and indexed once, however many files use it."""

    def __init__(self, given: Iterable[SourceFile] = ()) -> None:
        self._given = list(given)
        self._nearby: dict[tuple[Path, str], list[SourceFile | FracasError]] = {}
        self._indexes: dict[tuple[SourceFile, object], Index] = {}

    def catalogue(
        self,
        source: SourceFile,
        file_name: str,
        index: Callable[[SourceFile], Index],
        warn: Callable[[str], None],
        subfolders: Sequence[str] = (),
    ) -> ChainMap[str, Any]:
        """Return what `index` finds in the files given, and then in those of that name near `source`.

        A tool may keep its lists in `subfolders` of the folders that are near. A name such as
        `Species/*.xml` stands for all the files that it matches.
        """
        companions = [each for each in self._given if each.syntax is source.syntax]
        for found in self._near(source, file_name, subfolders):
            if isinstance(found, SourceFile):
                companions.append(found)
            else:
                warn(f"the {file_name} near it is not used: {found}")
        for each in companions:
            if (each, index) not in self._indexes:
                self._indexes[each, index] = index(each)
        return ChainMap(*filter(None, (self._indexes[each, index] for each in companions)))

    def _near(
        self, source: SourceFile, file_name: str, subfolders: Sequence[str]
    ) -> Iterator[SourceFile | FracasError]:
        if source.folder is None:
            return
        home = source.folder.resolve()
        near = [home, *home.parents[:_FOLDERS_UP]]
        for folder in (each / inner for each in near for inner in ("", *subfolders)):
            if (folder, file_name) not in self._nearby:
                self._nearby[folder, file_name] = list(_opened_in(folder, file_name))
            yield from self._nearby[folder, file_name]


def _opened_in(folder: Path, file_name: str) -> Iterator[SourceFile | FracasError]:
    inner, _, pattern = file_name.rpartition("/")
    try:
        named = (
            each for each in (folder / inner).iterdir() if fnmatchcase(each.name.lower(), pattern.lower())
        )
        paths = sorted(filter(Path.is_file, named))
    except OSError:
        return
    for path in paths:
        try:
            yield open_source(path)
        except FracasError as error:
            yield InvalidInput(f"{path.name}: {error}") if inner else error
