"""The search for the best choice. Each game that has a question of its own has a module here."""
