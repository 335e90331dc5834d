"""The map: distances, cover, and what an area reaches."""
