"""The order of turns, and what happens as each starts and ends."""
