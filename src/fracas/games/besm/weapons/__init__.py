"""How a weapon is written, built and priced."""
