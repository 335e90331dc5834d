"""What a simulated fighter does."""
