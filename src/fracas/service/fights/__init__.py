"""Fights that last: kept in a file or in memory, and seen by the game master, a player or a shared screen."""
