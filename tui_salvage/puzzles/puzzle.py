"""A position with a right answer."""

from functools import cache
from hashlib import blake2b
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from tui_salvage.ai.coach.grades import Theme
from tui_salvage.assets import CLASSIC, builtin_components, read_text
from tui_salvage.engine import State
from tui_salvage.engine.position import from_position

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


class Puzzle(Struct, frozen=True, omit_defaults=True):
    position: dict[str, Any]
    best: str
    """By the coach that made the puzzle. Today's coach judges the answers."""
    theme: Theme
    difficulty: Difficulty | None = None
    """None for a mistake of the player's own."""
    lead: float = 0
    """How far rollouts put `best` ahead of every other action."""
    played: str = ""
    """What the player did at the time."""
    format: str = CLASSIC

    @property
    def key(self) -> str:
        """It follows from the position alone, so progress outlasts a change to the shipped set."""
        return blake2b(msgspec.json.encode(self.position, order="sorted"), digest_size=8).hexdigest()

    def state(self) -> State:
        """Raises PositionError."""
        return from_position(self.position, builtin_components(self.format))


@cache
def shipped_puzzles() -> list[Puzzle]:
    """From easy to hard."""
    return msgspec.json.Decoder(Puzzle).decode_lines(read_text("puzzles.jsonl"))
