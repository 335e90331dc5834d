"""Reads the files of GCS, and spreadsheets of weapons."""

from fracas.formats.importers import Importers
from fracas.formats.sources import Syntax
from fracas.formats.spreadsheet.columns import Layout
from fracas.games.gurps.importers.other_tools import other_format

IMPORTERS = Importers(
    readers=dict.fromkeys((Syntax.XML, Syntax.JSON), (f"{__name__}.gcs.files",)),
    tools=("GCS",),
    reads="GCS sheets and equipment lists",
    suffixes=(".gcs", ".eqp"),
    other_format=other_format,
    spreadsheet=Layout(
        f"{__name__}.spreadsheet",
        ("damage", "resist"),
        ("range", "half_damage", "min_range", "max_range", "area", "reach", "cone_range", "cone_width"),
        damage="Dam, Dmg",
        damage_type="Type, Dmg Type, Dam Type",
        skill="Skill Level, Level, SL, Lvl",
        acc="Accuracy",
        range="Rng",
        half_damage="1/2D, ½D, Half D, Half Damage Range",
        min_range="Min, Minimum Range",
        max_range="Max, Maximum Range",
        rate_of_fire="RoF",
        shots="",
        recoil="Rcl",
        reach="",
        parry="",
        area="Radius",
        cone="",
        cone_range="Cone Length",
        cone_width="Width",
        dissipation="",
        resist="Resistance",
        effect="",
        ignores_dr="",
    ),
)
