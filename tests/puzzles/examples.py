from msgspec.structs import replace

from tests.tables import table
from tui_salvage.engine.position import to_position
from tui_salvage.puzzles import Puzzle

ONE_FROM_LAUNCH = table(
    {"at": "Y2", "cells": ["green", "blue"]}, {"at": "Y4", "scrap": ["resin"] * 2}, round=20
)
LAUNCH = Puzzle(to_position(ONE_FROM_LAUNCH), "move Y3", "race-for-a-cell", "easy")


def alike(count, **changes):
    """So many puzzles that differ only in their round."""
    return [replace(LAUNCH, position=LAUNCH.position | {"round": 1 + n}, **changes) for n in range(count)]
