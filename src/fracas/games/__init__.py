"""The four games. Each registers itself through the `fracas.games` entry point."""
