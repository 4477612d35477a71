"""Reads and checks a player's own components file."""
