"""The odds of an action: exact, or sampled where that is too much work."""
