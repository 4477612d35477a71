"""What a new game starts from: who sits where, the seed, and a campaign's difficulty."""

import secrets
from typing import Literal, NamedTuple

from tui_salvage.ai.levels import STYLES, styled
from tui_salvage.assets import builtin_components
from tui_salvage.core.chance import Seeded
from tui_salvage.engine import Components
from tui_salvage.errors import SalvageError
from tui_salvage.saves.match import HUMAN

MAX_SEED = 2**63 - 1
SEATINGS = ("first", "second", "random")
DIFFICULTIES = ("easy", "normal", "hard")
DEFAULT_DIFFICULTY = "normal"


class NewGame(NamedTuple):
    """A request for a job or campaign that the player has still to set up, so it has no save yet."""

    kind: Literal["job", "campaign"]
    seed: int | None = None


def new_seed() -> int:
    """A random seed, short enough to read off the screen and type in again."""
    return secrets.randbelow(1_000_000)


def settle_seed(seed: int | None) -> int:
    if seed is None:
        return new_seed()
    if not 0 <= seed <= MAX_SEED:
        raise SalvageError(f"a seed is a whole number from 0 to {MAX_SEED}")
    return seed


class Deal(NamedTuple):
    seed: int
    is_known: bool
    """Whether the player could have seen it before."""


def new_deal(components: Components, seed: int | None) -> Deal:
    """The raw deal of a given seed, or else a fair one."""
    if seed is not None:
        return Deal(settle_seed(seed), is_known=True)
    return fair_deal(components, secrets.token_hex(8))


def fair_deal(components: Components, key: str) -> Deal:
    """A deal that favours neither seat. The same key gives the same deal, on any machine."""
    from tui_salvage.ai.coach.judgements import fair_seed  # NumPy loads only if it is needed.

    return Deal(fair_seed(components, key), is_known=False)


def prepare_to_deal() -> None:
    """Load what a fair deal needs, so that dealing one takes no wait. A thread may call this."""
    fair_deal(builtin_components(), "warm-up")


def with_any_style(level: str, seed: int) -> str:
    """A rival's name: this level, with a style that is picked by the seed."""
    return styled(level, Seeded(f"{seed}/style").pick(list(STYLES)))


def seat_players(rival: str, seating: str, seed: int, player: str = HUMAN) -> tuple[str, str]:
    """The players by seat. A random seat follows from the seed, so that the seed alone repeats the game."""
    if seating == "random":
        seating = Seeded(f"{seed}/seating").pick(SEATINGS[:2])
    return (player, rival) if seating == "first" else (rival, player)
