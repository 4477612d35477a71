"""However a command ends, what was played stays saved, and the player is told if it is in a new save."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from tui_salvage.saves.errors import WriteError
from tui_salvage.session.base import SavedGame


def tell_if_kept(game: SavedGame[Any, Any]) -> None:
    """Say so if the game's save has lost some of it. Raises WriteError if no other could be made."""
    try:
        kept = game.keep()
    except WriteError as error:
        cause = f"it has lost moves that were played here, and no copy could be made ({error.cause})"
        raise WriteError(game.path, cause) from error
    if kept:
        print(kept, file=sys.stderr)


@contextmanager
def keeping(game: SavedGame[Any, Any]) -> Iterator[None]:
    """Keep the game when the block ends, or before a hang-up or SIGTERM ends the process."""

    def stop(number: int, _frame: FrameType | None) -> None:
        try:
            tell_if_kept(game)
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    endings = [signal.SIGTERM]
    if sys.platform != "win32":
        endings.append(signal.SIGHUP)
    # One that is ignored, as under nohup, stays so.
    heeded = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, stop)
    try:
        yield
    finally:
        try:
            game.close()
            tell_if_kept(game)
        finally:
            for number in heeded:
                signal.signal(number, signal.SIG_DFL)
