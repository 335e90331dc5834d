"""Traits. A class or a TOML row anywhere in this folder joins the game by being defined."""
