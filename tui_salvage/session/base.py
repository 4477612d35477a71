"""The base of every game in play: its steps, each of which is saved before it counts."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Generic, Protocol, Self

from msgspec import Struct

from tui_salvage.core.step import StateT, StepT
from tui_salvage.saves.files import under_free_name
from tui_salvage.saves.log import encode
from tui_salvage.saves.writer import Kept, Writer


class Logbook(Protocol):
    """Where a game's records go: a save of its own, or its campaign's."""

    path: Path

    def append(self, payload: bytes) -> None: ...

    def keep(self) -> Kept | None: ...

    def close(self) -> None: ...


class SavedGame(Generic[StepT, StateT]):
    """A game in play. It holds its save against other processes until it is closed."""

    days_left = ""
    """The campaign's days left, in words, if this game is one of its contracts."""

    def __init__(self, steps: list[StepT], writer: Logbook) -> None:
        self.steps = steps
        self.path = writer.path
        self._writer = writer

    @property
    def state(self) -> StateT:
        state: StateT = self.steps[-1].state
        return state

    @property
    def is_over(self) -> bool:
        raise NotImplementedError

    @property
    def needs_rival(self) -> bool:
        """Whether resuming this game will take a `rival`."""
        return False

    @property
    def result_to_share(self) -> str:
        """The result of a finished daily challenge, as text to share. Empty for any other game."""
        return ""

    @property
    def is_contract(self) -> bool:
        """Whether this game is part of a campaign. Its own seed then starts no game like it."""
        return not isinstance(self._writer, Writer)

    def keep(self) -> Kept | None:
        """Copy the game to a new save, once, if its own has lost some of it. Raises WriteError."""
        return self._writer.keep()

    def safe_path(self) -> Path:
        """The save that holds all that was played here. Raises WriteError if none can be made."""
        return kept.path if (kept := self.keep()) else self.path

    def _add(self, step: StepT, record: Struct) -> None:
        """Save a step, and then add it. After WriteError, nothing has changed."""
        self._writer.append(encode(record))
        self.steps.append(step)

    def close(self) -> None:
        self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def create_save(path: Path, payloads: Iterable[bytes]) -> Writer:
    """Start a save at this path or, if it is taken, at the first free one like it."""
    return under_free_name(path, partial(Writer.create, payloads=list(payloads)))
