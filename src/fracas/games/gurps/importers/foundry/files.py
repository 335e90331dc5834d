"""Recognizes one actor, or a list of them."""

from __future__ import annotations

from pathlib import PurePath
from typing import TYPE_CHECKING

from fracas.core.names import truncate
from fracas.formats.fields import quietly, tidy
from fracas.formats.sources import CompanionFiles, SourceFile

if TYPE_CHECKING:
    from fracas.formats.entries import Reading


def _records(source: SourceFile) -> list[object]:
    return source.data if isinstance(source.data, list) else [source.data]


def is_actor(record: object) -> bool:
    system = quietly(record).table("system", "data")
    return system.table("attributes").has("DX") and system.has("HP", "hitlocations", "basicspeed")


def recognizes(source: SourceFile) -> bool:
    return any(map(is_actor, _records(source)))


def read(source: SourceFile, companion_files: CompanionFiles) -> Reading:
    # Every JSON file is tried here, and only one with an actor should load GURPS.
    from fracas.formats.entries import Reading
    from fracas.games.gurps.importers.foundry.actor import read_actor

    reading = Reading("gurps")
    for position, record in enumerate(_records(source), start=1):
        if is_actor(record):
            reading.entries.append(read_actor(record))
        else:
            name = truncate(quietly(record).text("name") or f"Record {position}")
            reading.warnings.append(f"{name} is left out, as it is no GURPS actor.")
    if len(reading.entries) == 1:
        reading.entries[0].aliases = (tidy(PurePath(source.name).stem),)
    return reading
