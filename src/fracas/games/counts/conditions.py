"""The game's conditions."""

from fracas.core.conditions import ConditionTrait
from fracas.games.counts.traits.hooks import REGISTRY


class CountsCondition(ConditionTrait):
    registry = REGISTRY


class FacesMettle(CountsCondition):
    """It has just taken Pain, which calls for Test Your Mettle."""

    name = "test_mettle"
    words = "faces Test Your Mettle"
    matters_to_target = False
