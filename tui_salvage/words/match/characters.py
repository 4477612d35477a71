"""Who the rivals are. assets/characters.toml holds a character for each level and style."""

from collections.abc import Mapping
from functools import cache

import msgspec.toml
from msgspec import Struct

from tui_salvage.assets import read_text


class Character(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    """The call sign."""
    about: str


class _Crew(Struct):
    characters: dict[str, Character]


@cache
def _characters() -> Mapping[str, Character]:
    return msgspec.toml.decode(read_text("characters.toml"), type=_Crew).characters


def character(player: str) -> Character | None:
    """The character of a player such as `pilot:hunter`. A person, `random` and an outside bot have none."""
    return _characters().get(player)
