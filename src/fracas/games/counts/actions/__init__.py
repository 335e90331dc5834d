"""What combatants and the game master can do in a fight."""
