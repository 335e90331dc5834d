"""An attack, in the book's order: `action`, `aim`, `roll` and `damage`."""
