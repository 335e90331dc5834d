"""This package holds what the games' design searches share, and a search that suits any game."""
