"""This package reads scenario files, and holds what the games' importers share."""
