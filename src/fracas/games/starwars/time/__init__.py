"""The order of play, and what happens later."""
