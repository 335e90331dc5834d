"""What a combatant or the game master can do besides attacking."""
