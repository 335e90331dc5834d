"""Reads the files of OggDude's generator and SW Adversaries, and spreadsheets of weapons."""

from fracas.formats.importers import Importers
from fracas.formats.sources import Syntax
from fracas.formats.spreadsheet.columns import Layout
from fracas.games.starwars.importers.other_tools import other_format

IMPORTERS = Importers(
    readers={Syntax.XML: (f"{__name__}.oggdude",), Syntax.JSON: (f"{__name__}.adversaries",)},
    tools=("OggDude", "SW Adversaries"),
    reads="OggDude's weapons, armor and vehicles, SW Adversaries",
    other_format=other_format,
    spreadsheet=Layout(
        f"{__name__}.spreadsheet",
        ("damage",),
        skill="Skill Key",
        damage="Dam, Dmg, Base Damage",
        critical="Crit, Critical Rating, Crit Rating",
        range="Rng, Range Band",
        qualities="Special, Specials, Spec, Quals, Quality, Special Qualities",
        scale="",
    ),
)
