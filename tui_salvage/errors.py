"""The one kind of error that a player is meant to read."""


class SalvageError(Exception):
    """Something outside the program went wrong. The message is one line that names the file and the cause."""
