"""The pages. They hold no rule and name no game."""
