"""Reads the files of GCS, GCA5 and Foundry VTT, and spreadsheets of weapons."""

from fracas.formats.importers import Importers
from fracas.formats.sources import Syntax
from fracas.formats.spreadsheet.columns import Layout
from fracas.games.gurps.importers.foundry.files import is_actor
from fracas.games.gurps.importers.other_tools import other_format

IMPORTERS = Importers(
    readers={
        Syntax.XML: (f"{__name__}.gcs.files", f"{__name__}.gca5.files"),
        Syntax.JSON: (f"{__name__}.foundry.files", f"{__name__}.gcs.files"),
    },
    tools=("GCS", "GCA5", "Foundry VTT"),
    reads="GCS sheets and equipment lists, GCA5 characters, Foundry's GURPS actors",
    suffixes=(".gcs", ".eqp", ".gca5"),
    other_format=other_format,
    reads_foundry_record=is_actor,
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
        price="Cost",
        weight="Wt",
        tech_level="TL",
        min_st="ST, Min ST",
    ),
)
