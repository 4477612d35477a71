"""Keeps text from outside, such as a file's name, from being obeyed by the terminal."""

import unicodedata

_UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")


def printable(text: object) -> str:
    """The text on one line, with control codes spelled out."""
    shown = str(text)
    if shown.isprintable():
        return shown
    return "".join(ascii(char)[1:-1] if unicodedata.category(char) in _UNSAFE else char for char in shown)
