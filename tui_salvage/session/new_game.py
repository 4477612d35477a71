"""What a new game starts from: who sits where, the seed, and a campaign's difficulty."""

import secrets
from typing import Literal, NamedTuple

from tui_salvage.core.chance import Seeded
from tui_salvage.saves.match.records import HUMAN

MAX_SEED = 2**63 - 1
SEATINGS = ("first", "second", "random")
DIFFICULTIES = ("easy", "normal", "hard")
DEFAULT_DIFFICULTY = "normal"


class NewGame(NamedTuple):
    """A game that the player has still to make choices for, so that it has no save yet."""

    kind: Literal["job", "campaign"]
    seed: int | None = None


def new_seed() -> int:
    """Short enough to read off the screen and type in again."""
    return secrets.randbelow(1_000_000)


def seat_players(rival: str, seating: str, seed: int, player: str = HUMAN) -> tuple[str, str]:
    """A random seat follows from the seed, so that the seed alone repeats the game."""
    if seating == "random":
        seating = Seeded(f"{seed}/seating").pick(SEATINGS[:2])
    return (player, rival) if seating == "first" else (rival, player)
