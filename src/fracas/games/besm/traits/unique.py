"""Unique changes the Level, and leaves the rest to the game master."""

from fracas.core.traits import ANY_RANK, Status
from fracas.games.besm.traits.hooks import Enhancement, Limiter


class Unique(Enhancement):
    """Some ability that no other enhancement gives, at a rank that the game master sets."""

    name = "Unique"
    legal_ranks = ANY_RANK
    detail_hint = "what it does"
    repeats = True
    status = Status.REMINDER
    left_to_gm = "what it does"


class UniqueLimiter(Limiter):
    """Some drawback that no other limiter gives. Write Unique after the semicolon, or with a plus sign."""

    name = "Unique Limiter"
    legal_ranks = ANY_RANK
    repeats = True
    detail_hint = "the drawback"
    status = Status.REMINDER
    left_to_gm = "what the drawback does"
