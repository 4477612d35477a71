"""The title screen."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from tui_salvage.assets import read_text
from tui_salvage.errors import SalvageError
from tui_salvage.saves.folder import Summary, Unreadable, has_saves, latest_unfinished
from tui_salvage.session.daily import daily_session
from tui_salvage.ui.screen import Command, KeyLabel, SalvageScreen
from tui_salvage.ui.widgets.art import Art, art
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.menu import Menu
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.saves import way_back

_TUTORIAL = "app.show('tutorial')"
_SAVES_AT_START = 20
"""How many saves are read before the first paint. Any others are read after it."""


class Figure(Picture):
    """A piece of art, centred on the bottom edge."""

    def __init__(self, figure: Art, ink: str, id: str) -> None:
        super().__init__(id=id)
        self.figure, self.ink = figure, ink

    def draw(self, canvas: Canvas) -> None:
        x, y = (canvas.width - self.figure.width) // 2, canvas.height - self.figure.height
        self.figure.draw(canvas, x, y, self.ink)


class TitleScreen(SalvageScreen[None]):
    help_page = "title"
    labels = {"f2": KeyLabel("commands")}
    unfinished: Summary | Unreadable | None = None
    _has_saves = False
    _saves_to_read: int | None = _SAVES_AT_START

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "dismiss"

    def compose(self) -> ComposeResult:
        yield Static(read_text("art/logo.txt").rstrip(), markup=False, id="logo")
        yield Static("Two mecha. One wreck. One way off before the sun goes.", id="tagline")
        with Horizontal():
            yield Figure(art("mecha/west"), "west", "west")
            yield Menu({})
            yield Figure(art("mecha/east"), "east", "east")
        yield Figure(art("title/wreck"), "line", "wreck")

    def commands(self) -> list[Command]:
        return [*self._ways_to_play(), *super().commands()]

    def _ways_to_play(self) -> list[Command]:
        commands = [
            Command("New game", "app.show('new')"),
            Command("Campaign", "app.start('campaign')"),
            Command("Boarding job", "app.start('job')"),
            Command("Daily challenge", "daily"),
            Command("Puzzles", "app.puzzles"),
            Command("Saved games", "app.show('saves')"),
            Command("Record of play", "app.show('record')"),
            Command("Tutorial", _TUTORIAL),
        ]
        if self.unfinished:
            return [Command(way_back(self.unfinished), "continue"), *commands]
        if not self.app.settings.tutorial_done and not self._has_saves:
            return [Command("Learn to play in 5 minutes", _TUTORIAL), *commands[:-1]]
        return commands

    def on_screen_resume(self) -> None:
        if not self.is_active:
            return
        among, self._saves_to_read = self._saves_to_read, None
        self.unfinished = None
        try:
            self._has_saves = has_saves()
            self.unfinished = latest_unfinished(among=among)
            if among and not self.unfinished:
                self.app.call_after_refresh(self.on_screen_resume)
        except SalvageError as error:
            self.app.warn(error)
        labels = {command.action: command.title for command in self._ways_to_play()}
        labels["app.read('rules')"] = "Rules"
        labels["app.show('components')"] = "Components"
        labels["app.show('settings')"] = "Settings"
        self.query_one(Menu).offer({**labels, "app.quit": "Quit"})

    def action_daily(self) -> None:
        self.app.play(daily_session)

    def action_continue(self) -> None:
        if self.unfinished:
            self.app.open_save(self.unfinished.path, "play")

    async def on_option_list_option_selected(self, message: Menu.OptionSelected) -> None:
        await self.run_action(str(message.option_id))
