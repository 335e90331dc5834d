"""What the symbols of a roll can buy, and who decides."""
