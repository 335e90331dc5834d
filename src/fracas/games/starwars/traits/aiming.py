"""The talents that change an Aim."""

from fracas.core.traits import UNRANKED
from fracas.games.starwars.traits.hooks import Talent


class CallEm(Talent):
    """Its called shots have no Setback."""

    name = "Call 'Em"
    legal_ranks = UNRANKED
