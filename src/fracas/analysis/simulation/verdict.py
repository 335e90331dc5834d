"""Names how hard a fight is for the party. The scale is Fracas's own, and docs/analysis.md states it."""

from fractions import Fraction

from fracas.core.errors import in_field
from fracas.core.fight import Fight
from fracas.core.names import match, name_key

_NAMES_OF_A_PARTY = ("party", "theparty", "players", "pcs", "heroes")
_HALF = Fraction(1, 2)


def party_of(fight: Fight, side: str | None) -> str:
    """Return the side that was named, or else one that is called like a party, or else the first."""
    sides = list(dict.fromkeys(each.side for each in fight.combatants.values()))
    if side is None:
        return next((each for each in sides if name_key(each) in _NAMES_OF_A_PARTY), sides[0])
    with in_field("side"):
        return match("side", str(side), sides)


def verdict_word(wins: Fraction, draws: Fraction, timed_out: Fraction, someone_down: Fraction) -> str:
    if timed_out >= _HALF:
        return "stalemate"
    # Two equal sides that often draw are still even.
    percent = 100 * (wins + draws / 2)
    if percent >= 90:
        return "costly" if someone_down >= _HALF else "easy"
    if percent > 60:
        return "favourable"
    if percent >= 40:
        return "even"
    return "hard" if percent > 10 else "hopeless"
