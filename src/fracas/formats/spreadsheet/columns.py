"""The headings of each game's weapon table. The module named after the game reads its rows."""

from collections.abc import Collection, Iterator
from itertools import islice

from fracas.core.names import nearest, truncate
from fracas.formats.fields import key_of
from fracas.formats.spreadsheet.grid import heading_key

_EVERY_GAME = {
    "name": "Weapon, Weapon Name, Weapons, Attack",
    "notes": "Note, Description, Comment, Comments",
}
_MOST_COLUMNS_TO_SUGGEST_FOR = 100


class Layout:
    def __init__(self, needs: tuple[str, ...], **headings: str) -> None:
        """Each keyword is a field, with its other headings. A table must have one of `needs`."""
        self.needs = needs
        self.fields = {
            key_of(heading): field
            for field, others in (_EVERY_GAME | headings).items()
            for heading in filter(None, (field, *others.split(",")))
        }

    def is_header(self, cells: list[str]) -> bool:
        fields = {self.fields.get(heading_key(cell)) for cell in cells}
        return "name" in fields and not fields.isdisjoint(self.needs) and not any(map(str.isdigit, cells))

    def near_misses(self, unknown: list[str], taken: Collection[str | None]) -> Iterator[str]:
        missing = [heading for heading, field in self.fields.items() if field not in taken]
        for heading in islice(unknown, _MOST_COLUMNS_TO_SUGGEST_FOR):
            if meant := nearest(heading_key(heading), missing, likeness=85):
                field = self.fields[meant].replace("_", " ").title()
                yield f'the column "{truncate(heading)}" is kept as a note. Did you mean "{field}"?'


LAYOUTS = {
    "starwars": Layout(
        ("damage",),
        skill="Skill Key",
        damage="Dam, Dmg, Base Damage",
        critical="Crit, Critical Rating, Crit Rating",
        range="Rng, Range Band",
        qualities="Special, Specials, Spec, Quals, Quality, Special Qualities",
        scale="",
    ),
    "besm": Layout(
        ("level",),
        level="Lvl, Lv, Weapon Level",
        effective_level="Effective, Eff Level, Eff Lvl, Effective Lvl",
        enhancements="Enhancement, Enh",
        limiters="Limiter, Lim",
        points="Pts, Point Cost, Weapon Cost",
        item_cost="Item Points",
    ),
    "gurps": Layout(
        ("damage", "resist"),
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
    "counts": Layout(("scale", "effort", "type"), type="", scale="Size", effort="Effort Range", reach=""),
}
