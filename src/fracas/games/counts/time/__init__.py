"""The clock, and what resolves on each Count."""
