"""Reads the characters of GURPS Character Assistant 5."""
