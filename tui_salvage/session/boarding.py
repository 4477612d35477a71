"""A boarding job in play: the rules and the save. The screens and plain mode both drive this."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import ClassVar, Literal, Self

from tui_salvage.assets import builtin_catalogue
from tui_salvage.boarding.catalogue import Sheet
from tui_salvage.boarding.crew import CrewError
from tui_salvage.boarding.debrief import debrief, next_crew
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.rules import Step, decide, new_job
from tui_salvage.boarding.state import State
from tui_salvage.core.chance import Seeded, game_dice
from tui_salvage.errors import SalvageError
from tui_salvage.saves.boarding import Boarding, record_of
from tui_salvage.saves.folder import path_for
from tui_salvage.saves.history import fold_as
from tui_salvage.saves.log import encode
from tui_salvage.saves.outlines import BoardingHeader
from tui_salvage.saves.writer import Writer, closed_on_failure
from tui_salvage.session.base import Logbook, SavedGame, create_save
from tui_salvage.session.new_game import settle_seed


class BoardingSession(SavedGame[Step, State]):
    kind: ClassVar[Literal["job"]] = "job"

    def __init__(self, job: Boarding, writer: Logbook) -> None:
        super().__init__(job.steps, writer)
        self.header, self._earlier_steps = job.header, job.earlier_steps

    @classmethod
    def new(cls, seed: int | None = None, crew: Sequence[Sheet] = (), depth: int = 0) -> Self:
        """Set up a job and save it; by default with the quick crew. Raises WriteError."""
        header = BoardingHeader(settle_seed(seed), datetime.now(UTC))
        opening = new_job(builtin_catalogue(), header.seed, crew, depth)
        writer = create_save(path_for(header), [encode(header), encode(record_of(opening))])
        return cls(Boarding(header, [opening]), writer)

    @classmethod
    def after(cls, job: Boarding, seed: int | None = None) -> Self:
        """Start a new job with the crew of a finished one."""
        luck = Seeded(f"{job.header.seed}/next crew")
        try:
            return cls.new(seed, next_crew(builtin_catalogue(), debrief(job.steps), luck))
        except (KeyError, CrewError) as error:
            raise SalvageError(f"that crew cannot board with today's gear and classes: {error}") from error

    @classmethod
    def resume(cls, path: Path) -> Self:
        """Reopen a saved job at its last whole record. Raises SaveError if it is bad or already open."""
        with closed_on_failure(Writer.open(path)) as writer:
            return cls(fold_as(Boarding, path, writer.log), writer)

    @property
    def is_over(self) -> bool:
        return self.state.is_over

    @property
    def game(self) -> Boarding:
        return Boarding(self.header, self.steps, earlier_steps=self._earlier_steps)

    def play(self, action: Action) -> Step:
        """Play an action and save it. After IllegalActionError or WriteError, nothing has changed."""
        step = decide(self.state, action, game_dice(self.header.seed, len(self.steps)))
        self._add(step, record_of(step))
        return step
