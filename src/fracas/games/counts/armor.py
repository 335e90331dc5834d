"""Armor gives Protection, and shields give Defense. Both have Bulk."""

from typing import NamedTuple

from fracas.core.errors import InvalidInput
from fracas.core.names import look_up, name_key, stat_line
from fracas.core.spec import Name, Rank, Spec


class Armor(NamedTuple):
    name: str
    protection: int
    bulk: int


class Shield(NamedTuple):
    name: str
    bonus: int
    bulk: int
    needs_shieldwork: bool = False
    """Whether it contributes only when it is used for Shieldwork."""


_STANDARD = {"none": 0, "padded": 1, "leather": 2, "mail": 3, "partial plate": 4, "plate": 6}
ARMORS = {name: Armor(name, bulk, bulk) for name, bulk in _STANDARD.items()}
SHIELDS = {
    "buckler": Shield("buckler", bonus=0, bulk=0, needs_shieldwork=True),
    "targe": Shield("targe", bonus=1, bulk=2),
    "round": Shield("round", bonus=2, bulk=3),
    "kite": Shield("kite", bonus=3, bulk=4),
}


class ArmorTable(Spec):
    """Armor that is not of standard make. Of Protection and Bulk, one left out equals the other."""

    name: Name | None = None
    """If it is from the table, that armor gives whatever is left out."""
    protection: Rank | None = None
    bulk: Rank | None = None


class ShieldTable(Spec):
    """An exceptional shield."""

    name: Name
    """The shield from the table that it is a version of."""
    bonus: Rank | None = None
    """Its Defense Bonus."""
    bulk: Rank | None = None


def read_armor(given: object) -> Armor:
    if isinstance(given, str):
        return look_up(
            "armor", stat_line(given).lower().removesuffix(" armor").removesuffix(" armour"), ARMORS
        )
    table = ArmorTable.read(given)
    stated = table.model_dump(exclude_none=True)
    standard = next(
        (armor for name, armor in ARMORS.items() if name_key(name) == name_key(table.name or "")), None
    )
    if standard:
        return standard._replace(**stated)
    figure = stated.get("protection", table.bulk)
    if figure is None:
        raise InvalidInput(f"give its protection and bulk, or name one of: {', '.join(ARMORS)}.")
    return Armor("special armor", figure, figure)._replace(**stated)


def read_shield(given: object) -> Shield | None:
    if isinstance(given, str) and name_key(given) == "none":
        return None
    if isinstance(given, bool | int):
        raise InvalidInput(f"say which it is: {', '.join(SHIELDS)} or none.")
    table = ShieldTable.read({"name": stat_line(given)} if isinstance(given, str) else given)
    standard = look_up("shield", table.name.lower().removesuffix(" shield"), SHIELDS)
    return standard._replace(**table.model_dump(exclude={"name"}, exclude_none=True))
