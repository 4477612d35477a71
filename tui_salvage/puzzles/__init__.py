"""Puzzles: those that ship, those made of a player's mistakes, and which comes next."""
