"""The way into a new job. This module, and with it the job's rules, loads only when it is taken."""

from typing import TYPE_CHECKING

from tui_salvage.boarding.sheet import Sheet
from tui_salvage.job_session import JobSession
from tui_salvage.seating import new_seed
from tui_salvage.ui.job.crew import CrewScreen

if TYPE_CHECKING:
    from tui_salvage.ui.app import SalvageApp


def begin(app: "SalvageApp", asked_seed: int | None) -> None:
    """Make a crew, then board."""
    seed = new_seed() if asked_seed is None else asked_seed
    # A player's first wreck has no sentries, unless a seed asks for one particular wreck.
    depth = 1 if asked_seed is None and not app.settings.tips_seen else 0

    def board(crew: tuple[Sheet, ...] | None) -> None:
        if crew:
            app.play(lambda: JobSession.new(seed, crew, depth))

    app.push_screen(CrewScreen(seed), board)
