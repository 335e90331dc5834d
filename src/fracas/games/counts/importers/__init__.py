"""Reads spreadsheets of weapons."""

from fracas.formats.importers import Importers
from fracas.formats.spreadsheet.columns import Layout

IMPORTERS = Importers(
    spreadsheet=Layout(
        f"{__name__}.spreadsheet",
        ("scale", "effort", "type"),
        type="",
        scale="Size",
        effort="Effort Range",
        reach="",
        properties="Property",
    ),
)
