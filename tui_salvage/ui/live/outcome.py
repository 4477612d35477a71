"""The base of screens that open by themselves when a game ends. Their menus ignore a held key."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from tui_salvage.engine.state import Ending
from tui_salvage.ui.live.guard import CommitGuard
from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.ui.widgets.art import ENDING_FRAMES, art
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.menu import Menu
from tui_salvage.ui.widgets.picture import Picture

Leave = Callable[[], None]
"""A callback that returns from a contract to its campaign."""

Ways = Mapping[str, Callable[[], object]]
"""What each choice of a menu does, by its label."""
ONWARD = "On with the campaign"


Tableau = Literal[Ending, "haul", "cores"]
"""An ending's picture: "cells" is a launch, "count" the sun going out. "cores" and "haul" show neither."""


class Finale(Picture):
    """An ending's picture, which plays once."""

    DEFAULT_CSS = "Finale { height: 10; }"

    scene = ENDING_FRAMES

    def __init__(self, ending: Tableau, ink: str, pace: float) -> None:
        super().__init__()
        self.ending, self.ink, self.pace = ending, ink, pace

    def on_mount(self) -> None:
        if self.pace:
            self.scene = 1
            self.set_interval(0.45 * self.pace, self.next_scene, repeat=ENDING_FRAMES - 2)

    def next_scene(self, by: int = 1) -> None:
        self.scene = min(ENDING_FRAMES, self.scene + by)
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        self.draw_scene(canvas, canvas.width)

    def draw_scene(self, canvas: Canvas, width: int) -> None:
        """Draw the picture in the middle of the first `width` columns."""
        picture = art(f"endings/{self.ending}-{self.scene}")
        picture.draw(canvas, (width - picture.width) // 2, 0, self.ink)


class OutcomeScreen(SalvageScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self.guard = CommitGuard(self.app.inputs.clock)

    def menu(self, ways: Ways) -> Menu:
        """The menu of these ways on, and of the way to the title screen."""
        self._ways = {**ways, "Title screen": self.app.action_go_home}
        return Menu({label: label for label in self._ways})

    def go_to(self, choice: str) -> None:
        self._ways[choice]()

    def on_key(self) -> None:
        for finale in self.query(Finale):
            finale.next_scene(ENDING_FRAMES)

    def on_screen_resume(self) -> None:
        self.guard.show_decision()

    def on_option_list_option_highlighted(self) -> None:
        self.guard.other_key()

    def on_option_list_option_selected(self, message: Menu.OptionSelected) -> None:
        self.action_choose(str(message.option_id))

    def action_choose(self, choice: str) -> None:
        self.guard.press(partial(self.call_next, self.go_to, choice))
