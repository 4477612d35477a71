"""Choosing who plays, in which seats, and with which seed and cards."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Label

from tui_salvage.ai.levels import DEFAULT_LEVEL, LEVELS
from tui_salvage.components.file import load_components
from tui_salvage.errors import SalvageError
from tui_salvage.saves.match.records import HUMAN
from tui_salvage.session.match import Session
from tui_salvage.session.new_game import MAX_SEED, new_seed, seat_players
from tui_salvage.ui.widgets.canvas import fit
from tui_salvage.ui.widgets.form import FormScreen, Selector, Submit
from tui_salvage.ui.widgets.keybar import KeyBar

_PLAYERS = {
    "you v AI": "You against the computer.",
    "two people": "Take turns at this keyboard.",
    "AI v AI": "Watch two computer players.",
}
_LEVELS = {name: level.about for name, level in LEVELS.items()}
_ROWS = {"you v AI": ("level", "seat"), "two people": (), "AI v AI": ("west", "east")}
_SEATS = {
    "first": "You move first, from the west camp, with the d6.",
    "second": "You move second, from the east camp, with the d8.",
    "random": "The seed decides who moves first.",
}


class NewGameScreen(FormScreen):
    # With priority, it also starts the game from a text field.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "start", priority=True)]
    AUTO_FOCUS = "#level"
    HELP_PAGE = "new-game"

    def __init__(self, level: str = DEFAULT_LEVEL) -> None:
        super().__init__()
        self.level = level

    def compose(self) -> ComposeResult:
        with Vertical(classes="panel form") as panel:
            panel.border_title = "New game"
            yield Selector("Players", _PLAYERS, "you v AI")
            yield Selector("Level", _LEVELS, self.level)
            yield Selector("Seat", _SEATS, "first")
            yield Selector("West", _LEVELS, DEFAULT_LEVEL)
            yield Selector("East", _LEVELS, DEFAULT_LEVEL)
            with Horizontal(classes="field"):
                yield Label("  Seed")
                yield Input(placeholder="random", compact=True, id="seed")
            with Horizontal(classes="field"):
                yield Label("  Cards")
                yield Input(
                    placeholder="built-in, or the path of a components file",
                    select_on_focus=False,
                    compact=True,
                    id="cards",
                )
            yield Submit("Start")
        yield KeyBar()

    def on_mount(self) -> None:
        self.on_selector_changed()

    def on_selector_changed(self) -> None:
        for row in self.query(Selector).exclude("#players"):
            row.display = row.id in _ROWS[self.value_of("players")]

    def on_input_changed(self, message: Input.Changed) -> None:
        # After a paste, Textual leaves a long path's file name out of sight.
        field = message.input
        if field.cursor_at_end:
            field.call_after_refresh(lambda: field.scroll_to(field.max_scroll_x, animate=False, force=True))

    def action_submit(self) -> None:
        try:
            seed = typed_seed(self.query_one("#seed", Input).value)
        except SalvageError as error:
            self.query_one("#seed").focus()
            self.app.report(error)
            return
        players = {
            "you v AI": seat_players(self.value_of("level"), self.value_of("seat"), seed),
            "two people": (HUMAN, HUMAN),
            "AI v AI": (self.value_of("west"), self.value_of("east")),
        }[self.value_of("players")]
        path = typed_path(self.query_one("#cards", Input).value)
        self.app.play(lambda: Session.new(players, seed, load_components(path)))


def typed_seed(typed: str) -> int:
    """The seed that was typed, or a new one if none was."""
    text = typed.strip()
    if not text:
        return new_seed()
    if not text.isdecimal() or len(text) > len(str(MAX_SEED)) or int(text) > MAX_SEED:
        raise SalvageError(f"'{fit(text, 40)}' is not a seed. A seed is a whole number from 0 to {MAX_SEED}.")
    return int(text)


def typed_path(typed: str) -> Path | None:
    """The path that was typed or dragged in, with `~`, quotes and backslashes read as a shell would."""
    text = typed.strip()
    if os.name == "nt":
        # A backslash separates folders there.
        text = text.strip("'\"")
    elif text.startswith(("'", '"')) or "\\" in text:
        with suppress(ValueError):
            text = " ".join(shlex.split(text))
    # Path.expanduser raises on an unknown user, where "cannot read" says more.
    return Path(os.path.expanduser(text)) if text else None  # noqa: PTH111
