"""Scripts for the upkeep of the project. They are not installed with the game."""
