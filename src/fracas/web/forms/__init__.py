"""Forms made from the games' models, so that a new field or a new game needs no page of its own."""
