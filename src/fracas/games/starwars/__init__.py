"""Star Wars, the narrative dice game."""

from fracas.games.starwars.game import StarWars

GAME = StarWars()
