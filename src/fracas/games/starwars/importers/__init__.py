"""Reads the files of OggDude's generator, Hyperdrive and SW Adversaries, and spreadsheets of weapons."""

from fracas.formats.importers import Importers
from fracas.formats.sources import Syntax
from fracas.formats.spreadsheet.columns import Layout

IMPORTERS = Importers(
    readers={
        Syntax.XML: (f"{__name__}.oggdude", f"{__name__}.oggdude_character"),
        Syntax.JSON: (f"{__name__}.hyperdrive", f"{__name__}.adversaries"),
    },
    tools=("OggDude", "Hyperdrive", "SW Adversaries"),
    reads="OggDude's characters and data, Hyperdrive, SW Adversaries",
    spreadsheet=Layout(
        f"{__name__}.spreadsheet",
        ("damage",),
        skill="Skill Key",
        damage="Dam, Dmg, Base Damage",
        critical="Crit, Critical Rating, Crit Rating",
        range="Rng, Range Band",
        qualities="Special, Specials, Spec, Quals, Quality, Special Qualities",
        scale="",
        price="Cost",
        rarity="",
        encumbrance="Encum, Enc",
    ),
)
