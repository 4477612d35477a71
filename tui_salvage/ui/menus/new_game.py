"""Choosing a rival, a seat and a seed."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, Label

from tui_salvage.ai.levels import DEFAULT_LEVEL, LEVELS
from tui_salvage.seating import MAX_SEED, new_seed, seat_players
from tui_salvage.ui.keybar import Hint, KeyBar
from tui_salvage.ui.menus.selector import Selector
from tui_salvage.ui.screen import BACK_KEYS, SalvageScreen

_SEATS = {
    "first": "You move first, from the west camp, with the d6.",
    "second": "You move second, from the east camp, with the d8.",
    "random": "The seed decides who moves first.",
}


class NewGameScreen(SalvageScreen[None]):
    AUTO_FOCUS = "#level"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
        Binding("enter", "start"),
        Binding(BACK_KEYS, "dismiss"),
    ]

    def compose(self) -> ComposeResult:
        with Vertical(classes="panel form") as panel:
            panel.border_title = "New game"
            yield Selector("Level", LEVELS, DEFAULT_LEVEL)
            yield Selector("Seat", _SEATS, "first")
            with Horizontal(classes="field"):
                yield Label("  Seed")
                digits = len(str(MAX_SEED)) - 1
                yield Input(placeholder="random", restrict=r"[0-9]*", max_length=digits, compact=True)
            yield Button("Start", variant="primary", compact=True)
        yield KeyBar(
            Hint("↑↓", "row"),
            Hint("←→", "change"),
            Hint("Enter", "start", "start"),
            Hint("Esc", "back", "dismiss"),
        )

    def action_start(self) -> None:
        level, seat = (self.query_one(f"#{name}", Selector).value for name in ("level", "seat"))
        typed = self.query_one(Input).value
        seed = int(typed) if typed else new_seed()
        self.app.start_game(seat_players(level, seat, seed), seed)

    def on_button_pressed(self) -> None:
        self.action_start()

    def on_input_submitted(self) -> None:
        self.action_start()
