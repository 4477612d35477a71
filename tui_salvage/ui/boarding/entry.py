"""The way into a new job. This module, and with it the job's rules, loads only when it is taken."""

from typing import TYPE_CHECKING

from tui_salvage.boarding.sheet import Sheet
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.session.new_game import new_seed
from tui_salvage.ui.boarding.crew import CrewScreen

if TYPE_CHECKING:
    from tui_salvage.ui.app import SalvageApp


def begin(app: "SalvageApp", seed: int | None) -> None:
    """Make a crew, then board."""
    # A player's first wreck has no sentries, unless a seed asks for one particular wreck.
    depth = 1 if seed is None and "map" not in app.settings.tips_seen else 0
    seed = new_seed() if seed is None else seed

    def board(crew: tuple[Sheet, ...] | None) -> None:
        if crew:
            app.play(lambda: BoardingSession.new(seed, crew, depth))

    app.push_screen(CrewScreen(seed), board)
