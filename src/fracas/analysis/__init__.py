"""Exact odds, simulation, comparison and design, from the rules that the games hold."""
