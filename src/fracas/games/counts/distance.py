"""The four distances at which two combatants can stand."""

from fracas.core.fight import Fight
from fracas.core.spec import LenientEnum


class Distance(LenientEnum):
    ARMS_REACH = "arm's reach"
    SPEARS_REACH = "spear's reach"
    BOWSHOT = "bowshot"
    FLIGHT = "flight"

    @classmethod
    def _missing_(cls, value: object) -> "Distance | None":
        # The apostrophe is awkward to type in a shell.
        bare = {"armsreach": cls.ARMS_REACH, "spearsreach": cls.SPEARS_REACH}
        return bare.get("".join(filter(str.isalnum, str(value))).lower()) or super()._missing_(value)

    @property
    def band(self) -> int:
        """How a fight stores it: 0 for Arm's Reach, and one more for each distance beyond."""
        return _NEAREST_FIRST.index(self)


_NEAREST_FIRST = tuple(Distance)
ARMS_REACH, SPEARS_REACH, BOWSHOT, FLIGHT = range(4)


def band_between(fight: Fight, one: str, other: str) -> int:
    return min(max(int(fight.distance(one, other)), ARMS_REACH), FLIGHT)


def at_band(band: int) -> Distance:
    return _NEAREST_FIRST[band]


def band_name(band: int) -> str:
    return " ".join(word.capitalize() for word in at_band(band).split())
