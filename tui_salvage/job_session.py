"""A boarding job in play: the rules and the save. The screens and plain mode both drive this."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from tui_salvage.assets import builtin_catalogue, builtin_components
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.rules import Step, decide, new_job
from tui_salvage.boarding.sheet import Sheet
from tui_salvage.boarding.state import State
from tui_salvage.engine import game_dice
from tui_salvage.saved_game import Logbook, SavedGame, create_save, reopening, settle_seed
from tui_salvage.saves.folder import path_for
from tui_salvage.saves.history import fold_as
from tui_salvage.saves.job import Job, encode_job, record_of
from tui_salvage.saves.outlines import JobHeader


class JobSession(SavedGame[Step, State]):
    def __init__(self, job: Job, writer: Logbook) -> None:
        super().__init__(job.steps, writer)
        self.header = job.header

    @classmethod
    def new(cls, seed: int | None = None, crew: Sequence[Sheet] = (), depth: int = 0) -> Self:
        """Set up a job and save it; by default with the quick crew. Raises WriteError."""
        header = JobHeader(settle_seed(seed), datetime.now(UTC))
        mods = list(builtin_components().mods)
        job = Job(header, [new_job(builtin_catalogue(), mods, header.seed, crew, depth)])
        return cls(job, create_save(path_for(header), encode_job(job)))

    @classmethod
    def resume(cls, path: Path) -> Self:
        """Go on from the last whole record. Raises SaveError if the save is bad or already open."""
        with reopening(path) as writer:
            return cls(fold_as(Job, path, writer.log), writer)

    @property
    def is_over(self) -> bool:
        return self.state.is_over

    @property
    def game(self) -> Job:
        return Job(self.header, self.steps)

    def play(self, action: Action) -> Step:
        """Play an action and save it. After IllegalActionError or WriteError, nothing has changed."""
        step = decide(self.state, action, game_dice(self.header.seed, len(self.steps)))
        self._add(step, record_of(step))
        return step
