"""Qualities and talents. One that is defined in any file here, as a class or in TOML, joins the game."""
