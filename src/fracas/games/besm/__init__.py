"""BESM 4e: weapons built from enhancements and limiters, and fights with them."""

from fracas.games.besm.game import Besm

GAME = Besm()
