"""Reads characters that are pasted as text, and spreadsheets of weapons."""

from fracas.formats.importers import Importers
from fracas.formats.spreadsheet.columns import Layout

IMPORTERS = Importers(
    text_readers=(f"{__name__}.character_text",),
    reads="BESM characters as text",
    spreadsheet=Layout(
        f"{__name__}.spreadsheet",
        ("level",),
        level="Lvl, Lv, Weapon Level",
        effective_level="Effective, Eff Level, Eff Lvl, Effective Lvl",
        enhancements="Enhancement, Enh",
        limiters="Limiter, Lim",
        points="Pts, Point Cost, Weapon Cost",
        item_cost="Item Points",
    ),
)
