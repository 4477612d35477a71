"""Who sits where in a new game, and with which seed."""

import secrets

from tui_salvage.engine import Seeded
from tui_salvage.saves.records import HUMAN

MAX_SEED = 2**63 - 1
SEATINGS = ("first", "second", "random")


def new_seed() -> int:
    """Short enough to read off the screen and type in again."""
    return secrets.randbelow(1_000_000)


def seat_players(rival: str, seating: str, seed: int, player: str = HUMAN) -> tuple[str, str]:
    """A random seat follows from the seed, so that the seed alone repeats the game."""
    if seating == "random":
        seating = Seeded(f"{seed}/seating").pick(SEATINGS[:2])
    return (player, rival) if seating == "first" else (rival, player)
