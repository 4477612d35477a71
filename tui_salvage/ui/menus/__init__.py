"""The title screen, and the lists and dialogs around a game."""
