"""The Count game: Effort, Reach and a clock in place of turns."""
