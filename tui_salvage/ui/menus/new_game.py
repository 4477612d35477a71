"""Choosing who plays, in which seats, and with which seed and cards."""

import asyncio
import os
import shlex
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input, Label

from tui_salvage.ai.levels import DEFAULT_LEVEL, LEVELS, STYLES, level_and_style, styled
from tui_salvage.assets import CLASSIC, FORMATS
from tui_salvage.components import load_components
from tui_salvage.errors import SalvageError
from tui_salvage.record.games import read_record
from tui_salvage.record.rivals import Challenge, next_challenge
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.match import HUMAN
from tui_salvage.session.match import Session
from tui_salvage.session.new_game import MAX_SEED, new_deal, prepare_to_deal, seat_players, with_any_style
from tui_salvage.ui.form import FormScreen, Selector, Submit
from tui_salvage.ui.menus.rivals import RANDOM, LineUp
from tui_salvage.ui.screen import panel
from tui_salvage.ui.widgets.canvas import fit
from tui_salvage.words.names import listed
from tui_salvage.words.record import ALL_ROUNDER, challenge_line

_PLAYERS = {
    "you v AI": "You against the computer.",
    "two people": "Take turns at this keyboard.",
    "AI v AI": "Watch two computer players.",
}
_LEVELS = {name: level.about for name, level in LEVELS.items()}
_STYLES = {
    RANDOM: f"The deal picks {listed(list(STYLES), 'or')}.",
    ALL_ROUNDER: "Goes for whichever win is nearest.",
    **{name: style.about for name, style in STYLES.items()},
}
_RIVAL_ROWS = {
    "you v AI": (("level", "style"),),
    "two people": (),
    "AI v AI": (("west", "west-style"), ("east", "east-style")),
}
"""The ids of the rows that set each computer player's level and style."""
_OWN_CARDS = {"your Cards file": "It replaces the format. Empty the Cards row to pick one."}
_SEATS = {
    "first": "You move first, from the west camp, with the d6.",
    "second": "You move second, from the east camp, with the d8.",
    "random": "The seed decides who moves first.",
}


class NewGameScreen(FormScreen):
    # With priority, it also starts the game from a text field.
    BINDINGS = [
        Binding("enter", "submit", "start", priority=True),
        Binding("n", "take_challenge", "next to try", tooltip="Choose the next rival to try"),
    ]
    AUTO_FOCUS = "#level"
    help_page = "new-game"

    def __init__(self, wanted: Challenge | None = None) -> None:
        """It opens on the rival and format that are `wanted`, or else as the last game was set up."""
        super().__init__()
        self._wanted = wanted
        self.challenge: Challenge | None = None

    def compose(self) -> ComposeResult:
        with panel("New game", "form"):
            yield LineUp()
            yield Selector("Players", _PLAYERS, "you v AI")
            yield Selector("Level", _LEVELS, DEFAULT_LEVEL)
            yield Selector("Style", _STYLES, RANDOM)
            yield Selector("Seat", _SEATS, "first")
            for side in ("west", "east"):
                yield Selector(side.title(), _LEVELS, DEFAULT_LEVEL)
                yield Selector("Style", _STYLES, RANDOM, id=f"{side}-style")
            yield Selector("Format", FORMATS, CLASSIC)
            yield Selector("Format", _OWN_CARDS, next(iter(_OWN_CARDS)), id="own-cards")
            with Horizontal(classes="field"):
                yield Label("  Seed")
                yield Input(placeholder="a fair deal, or type a number (not rated)", compact=True, id="seed")
            with Horizontal(classes="field"):
                yield Label("  Cards")
                yield Input(
                    placeholder="the format's, or the path of a components file",
                    select_on_focus=False,
                    compact=True,
                    id="cards",
                )
            yield Submit("Start")

    def on_mount(self) -> None:
        self._choose(_rows_for(self._wanted) if self._wanted else self.app.settings.last_game)
        self.on_selector_changed()
        # Only once the form is drawn, which the loading would slow.
        self.call_after_refresh(self._get_ready)

    @work
    async def _get_ready(self) -> None:
        await asyncio.to_thread(prepare_to_deal)
        # Starting a game names a fault in the save folder.
        with suppress(SalvageError):
            record = await asyncio.to_thread(lambda: read_record(list_saves()))
            self.challenge = next_challenge(record.games)
            self.on_selector_changed()

    def on_selector_changed(self) -> None:
        players = self.value_of("players")
        shown = {"players", *(row for rows in _RIVAL_ROWS[players] for row in rows)}
        shown.add("own-cards" if self._cards_file() else "format")
        if players == "you v AI":
            shown.add("seat")
        for row in self.query(Selector):
            row.display = row.id in shown
        line_up, form = self.query_one(LineUp), self.query_one(".panel")
        line_up.rivals = self._rivals()
        line_up.ink = "west" if self.value_of("seat") == "second" else "east"
        line_up.display = bool(line_up.rivals)
        line_up.redraw()
        form.set_class(players == "AI v AI", "-crowded")
        form.border_subtitle = challenge_line(self.challenge) if self.challenge and "seat" in shown else None
        self.refresh_bindings()

    def _rivals(self) -> list[str]:
        """The computer players as chosen. A style may still be RANDOM."""
        chosen = [map(self.value_of, rows) for rows in _RIVAL_ROWS[self.value_of("players")]]
        return [styled(level, "" if style == ALL_ROUNDER else style) for level, style in chosen]

    def _cards_file(self) -> Path | None:
        return typed_path(self.query_one("#cards", Input).value)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "take_challenge":
            return self.challenge is not None and self.value_of("players") == "you v AI"
        return super().check_action(action, parameters)

    def action_take_challenge(self) -> None:
        assert self.challenge is not None
        self._choose(_rows_for(self.challenge))

    def _choose(self, values: Mapping[str, str]) -> None:
        for row in self.query(Selector):
            if (value := values.get(row.id or "", "")) in row.notes:
                row.choose(value)

    def on_input_changed(self, message: Input.Changed) -> None:
        self.on_selector_changed()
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
        self.app.change_settings(last_game={row.id: row.value for row in self.query(Selector)})
        self.app.play(lambda: self._start(seed))

    def _start(self, seed: int | None) -> Session:
        components = load_components(self._cards_file(), self.value_of("format"))
        deal = new_deal(components, seed)
        # Two rivals draw their styles apart.
        match [_resolve_style(rival, deal.seed + number) for number, rival in enumerate(self._rivals())]:
            case [rival]:
                players = seat_players(rival, self.value_of("seat"), deal.seed)
            case [west, east]:
                players = west, east
            case _:
                players = HUMAN, HUMAN
        return Session.dealt(players, deal, components)


def _rows_for(challenge: Challenge) -> dict[str, str]:
    level, style = level_and_style(challenge.rival)
    return {"players": "you v AI", "level": level, "style": style or ALL_ROUNDER, "format": challenge.format}


def _resolve_style(rival: str, seed: int) -> str:
    level, style = level_and_style(rival)
    return with_any_style(level, seed) if style == RANDOM else rival


def typed_seed(typed: str) -> int | None:
    """The seed that was typed, if one was."""
    text = typed.strip()
    if not text:
        return None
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
