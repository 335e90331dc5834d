"""The Force: its points, committed dice and powers."""
