"""The game's conditions."""

from fracas.games.counts.traits.hooks import CountsCondition


class FacesMettle(CountsCondition):
    """It has just taken Pain, which calls for Test Your Mettle."""

    name = "test_mettle"
    words = "faces Test Your Mettle"
    matters_to_target = False
