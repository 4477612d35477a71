"""The ways into a job. This module, and with it the job's rules, loads only when one is taken."""

from typing import TYPE_CHECKING

from tui_salvage.boarding.sheet import Sheet
from tui_salvage.job_session import JobSession, NewJob
from tui_salvage.saves.job import Job
from tui_salvage.seating import new_seed
from tui_salvage.ui.job.crew import CrewScreen
from tui_salvage.ui.job.replay import JobReplayScreen
from tui_salvage.ui.job.screen import JobScreen

if TYPE_CHECKING:
    from tui_salvage.ui.app import SalvageApp


def begin(app: "SalvageApp", job: NewJob) -> None:
    """Make a crew, then board."""
    seed = new_seed() if job.seed is None else job.seed
    # A player's first wreck has no sentries, unless a seed asks for one particular wreck.
    depth = 1 if job.seed is None and not app.settings.tips_seen else 0

    def board(crew: tuple[Sheet, ...] | None) -> None:
        if crew:
            app.play(lambda: JobSession.new(seed, crew, depth))

    app.push_screen(CrewScreen(seed), board)


def open_job(app: "SalvageApp", opening: JobSession | Job | NewJob | None) -> None:
    """With None, a new job."""
    if isinstance(opening, JobSession | Job):
        app.push_screen(JobScreen(opening) if isinstance(opening, JobSession) else JobReplayScreen(opening))
    else:
        begin(app, opening or NewJob())
