"""Traits that are rows of data: a user's homebrew, and most of the games' own.

The grammar is here, and is the same in every game. Each game gives its own `Vocabulary`.
"""
