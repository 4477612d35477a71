"""The coach: hints, grades and the review of a game."""
