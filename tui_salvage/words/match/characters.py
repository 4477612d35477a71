"""The rivals' characters, one for each level and style, from assets/characters.toml."""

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


class _CharactersFile(Struct):
    levels: dict[str, _Lines]
    characters: dict[str, Character]


@cache
def _load() -> _CharactersFile:
    return msgspec.toml.decode(read_text("characters.toml"), type=_CharactersFile)


def character(player: str) -> Character | None:
    """The character of a player such as `pilot:hunter`. A person, `random` and an outside bot have none."""
    return _load().characters.get(player)


def lines_for(rival: str, moment: Moment) -> tuple[str, ...]:
    """What a rival may say at this moment: its own lines, and those of its level."""
    level, _ = level_and_style(rival)
    return _load().characters[rival].lines.get(moment, ()) + _load().levels[level].get(moment, ())
