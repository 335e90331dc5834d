"""An attack, in the book's order: the declaration, the aim, the roll and the damage."""
