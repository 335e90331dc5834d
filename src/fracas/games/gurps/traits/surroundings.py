"""Traits that say where a combatant is."""

from fracas.games.gurps.traits.hooks import CharacterTrait


class Flying(CharacterTrait):
    """It is in the air, so an area or a cone that misses it scatters by the margin squared."""

    name = "Flying"
    squares_scatter = True


class Underwater(CharacterTrait):
    """It is under water, so an area or a cone that misses it scatters by the margin squared."""

    name = "Underwater"
    squares_scatter = True
