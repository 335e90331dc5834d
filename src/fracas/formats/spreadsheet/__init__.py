"""Tables of weapons, saved as CSV."""
