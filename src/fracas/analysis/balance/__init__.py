"""This package searches for the changes to an encounter that give one side a chosen chance to win."""
