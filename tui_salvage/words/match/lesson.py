"""The tutorial's script, as assets/tutorial.toml holds it."""

import msgspec.toml
from msgspec import Struct

from tui_salvage.assets import read_text
from tui_salvage.engine import Node, Seat

Luck = tuple[bool | int | str, ...]


class Remark(Struct, frozen=True, forbid_unknown_fields=True):
    heading: str
    text: str
    nodes: tuple[Node, ...] = ()
    mecha: tuple[Seat, ...] = ()


class Beat(Struct, frozen=True, forbid_unknown_fields=True):
    """One decision of the tutorial: the learner's if it has a task. `do` lists the accepted actions."""

    do: tuple[str, ...]
    say: tuple[Remark, ...] = ()
    task: str = ""
    luck: Luck = ()


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    set_up: Luck
    beats: tuple[Beat, ...]
    farewell: tuple[Remark, ...]


def load_lesson() -> Lesson:
    return msgspec.toml.decode(read_text("tutorial.toml"), type=Lesson)
