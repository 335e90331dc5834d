"""The data files of OggDude's character generator and of SW Adversaries."""
