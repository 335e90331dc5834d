"""The saved fights, the game master's table, and the players' view of it."""
