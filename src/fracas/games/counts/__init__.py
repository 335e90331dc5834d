"""The Count game: Effort, Reach and a clock in place of turns."""

from fracas.games.counts.game import Counts

GAME = Counts()
