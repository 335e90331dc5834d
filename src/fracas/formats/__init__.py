"""Scenario files, text decoding, and one reader for each outside format."""
