"""Reads the actors of GURPS Game Aid, the GURPS system of Foundry VTT."""
