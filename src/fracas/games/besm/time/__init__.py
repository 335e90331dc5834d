"""The order of turns, and what falls due."""
