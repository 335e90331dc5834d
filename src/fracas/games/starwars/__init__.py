"""Star Wars, the narrative dice game."""
