"""Who the rivals are. assets/characters.toml holds a character for each level and style."""

from functools import cache
from typing import Literal

import msgspec.toml
from msgspec import Struct

from tui_salvage.ai.levels import level_and_style
from tui_salvage.assets import read_text

Moment = Literal[
    "start", "attack", "won_clash", "lost_clash", "took_cell", "lost_cell", "found_cell", "near_win",
    "struck", "was_struck", "collapsed", "hunt", "banked", "concede",
    "won", "won_by_cells", "won_by_raid", "won_by_count", "lost",
]  # fmt: skip
_Lines = dict[Moment, tuple[str, ...]]


class Character(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    """The call sign."""
    about: str
    lines: _Lines


class _Crew(Struct):
    levels: dict[str, _Lines]
    characters: dict[str, Character]


@cache
def _crew() -> _Crew:
    return msgspec.toml.decode(read_text("characters.toml"), type=_Crew)


def character(player: str) -> Character | None:
    """The character of a player such as `pilot:hunter`. A person, `random` and an outside bot have none."""
    return _crew().characters.get(player)


def lines_for(rival: str, moment: Moment) -> tuple[str, ...]:
    """What a rival may say at this moment: its own lines, and those of its level."""
    level, _ = level_and_style(rival)
    return _crew().characters[rival].lines.get(moment, ()) + _crew().levels[level].get(moment, ())
