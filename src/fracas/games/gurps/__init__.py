"""GURPS 4e: areas, cones and explosions on a map, and the fight around them."""
