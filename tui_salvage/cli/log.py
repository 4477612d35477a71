"""Prints the log of any kind of game as prose."""

from collections.abc import Iterable

from tui_salvage.words.prose import Line


def print_log(heading: str, lines: Iterable[Line], is_over: bool) -> None:
    print(heading)
    for line in lines:
        print(line.text if line.weight == "heading" else f"  {line.text}")
    if not is_over:
        print("The game is unfinished.")
