"""GURPS 4e: areas, cones and explosions on a map, and the fight around them."""

from fracas.games.gurps.game import Gurps

GAME = Gurps()
