"""The two tables of criticals, and how one is rolled, suffered and healed."""
