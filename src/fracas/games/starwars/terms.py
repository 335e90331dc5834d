"""The book's fixed words: characteristics, kinds of combatant, tracks and range bands."""

from fracas.core.display import Track
from fracas.core.spec import LenientEnum

WOUNDS, STRAIN, HULL, SYSTEM = "wounds", "strain", "hull", "system"
TRACKS = (
    Track(WOUNDS, "wound", "wounds"),
    Track(STRAIN, "strain", "strain"),
    Track(HULL, "hull trauma", "hull trauma"),
    Track(SYSTEM, "system strain", "system strain"),
)

PLANETARY_POINT = 10
"""The personal points in one planetary point."""


class Characteristic(LenientEnum):
    BRAWN = "brawn"
    AGILITY = "agility"
    INTELLECT = "intellect"
    CUNNING = "cunning"
    WILLPOWER = "willpower"
    PRESENCE = "presence"


class CombatantType(LenientEnum):
    PC = "pc"
    NEMESIS = "nemesis"
    RIVAL = "rival"
    MINION = "minion"
    VEHICLE = "vehicle"


class Scale(LenientEnum):
    PERSONAL = "personal"
    PLANETARY = "planetary"


class Zone(LenientEnum):
    FORE = "fore"
    AFT = "aft"
    PORT = "port"
    STARBOARD = "starboard"


class Seat(LenientEnum):
    PILOT = "pilot"
    GUNNER = "gunner"
    ENGINEER = "engineer"


class Wear(LenientEnum):
    """The steps by which an item is damaged."""

    UNDAMAGED = "undamaged"
    MINOR = "minor"
    MODERATE = "moderate"
    MAJOR = "major"
    DESTROYED = "destroyed"


WEAR_STEPS = tuple(Wear)

# A distance is one number for both scales. Every personal band lies within planetary Close.
ENGAGED, SHORT, MEDIUM, LONG, EXTREME = range(5)
FARTHEST = 2 * EXTREME


class Range(LenientEnum):
    ENGAGED = "engaged"
    CLOSE = "close"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"
    EXTREME = "extreme"

    def distance(self, scale: Scale) -> int:
        """Return it as a distance. Those who are Close stand at personal short range."""
        if self is Range.CLOSE:
            return SHORT
        band = BANDS.index(self)
        return EXTREME + band if band and scale is Scale.PLANETARY else band


BANDS = (Range.ENGAGED, Range.SHORT, Range.MEDIUM, Range.LONG, Range.EXTREME)


def band_of(distance: int, scale: Scale) -> int:
    """Return a distance as a band of that scale, where Close counts as the nearest."""
    return max(ENGAGED, distance - EXTREME) if scale is Scale.PLANETARY else distance


def band_text(distance: int, scale: Scale) -> str:
    if distance > EXTREME:
        return f"planetary {BANDS[distance - EXTREME]}"
    return str(Range.CLOSE if distance and scale is Scale.PLANETARY else BANDS[distance])
