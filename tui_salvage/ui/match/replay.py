"""The replay viewer."""

from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.geometry import clamp

from tui_salvage.saves.match import Match
from tui_salvage.ui.keybar import Hint
from tui_salvage.ui.match.table_screen import TableScreen
from tui_salvage.ui.menus.menu import Dialog
from tui_salvage.ui.screen import BACK_KEYS
from tui_salvage.ui.table.frames import Frame, frames, resting_frame
from tui_salvage.words.ending import verdict
from tui_salvage.words.names import Cast
from tui_salvage.words.previews import preview
from tui_salvage.words.prose import Line, tell_game

SPEEDS = (0.5, 1, 2, 4, 8)


class ReplayScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("up", "turn_round(-1)"),
        Binding("down", "turn_round(1)"),
        Binding("home", "start"),
        Binding("end", "end"),
        Binding("space,enter", "play"),
        Binding("plus,equals_sign", "speed(1)"),
        Binding("minus", "speed(-1)"),
        Binding("r,number_sign", "pick_round"),
        Binding(BACK_KEYS, "menu"),
    ]

    def __init__(self, match: Match) -> None:
        super().__init__(match.steps[:1], Cast.of(match.header.players))
        self.steps = match.steps
        self.at = 0
        """The step on the table; 0 is the set-up."""
        self.speed: float = 1
        self.playing = False
        self._round_starts: dict[int, int] = {}
        for number, step in enumerate(self.steps):
            self._round_starts.setdefault(step.state.round, number)

    def on_mount(self) -> None:
        self.go_to(0)

    def go_to(self, number: int) -> None:
        """Pause, with that step at rest on the table."""
        self.workers.cancel_group(self, "play")
        self.playing = False
        self.at = clamp(number, 0, len(self.steps) - 1)
        step = self.steps[self.at]
        self.table.journal.rewrite(tell_game(self.steps[: self.at + 1], self.cast))
        self.table.give_stage(None, self._caption())
        self.table.show(
            resting_frame(self.steps[self.at - 1].state, step, self.cast) if self.at else Frame(step.state)
        )
        self._show_controls()

    def _caption(self) -> Line:
        step = self.steps[self.at]
        if step.action is None:
            return Line("The field is seeded. Step with the arrows, or play.")
        before = self.steps[self.at - 1].state
        if step.state.result:
            return Line(verdict(step.state, self.cast), before.turn, "major")
        choice = preview(before, step.action)
        return Line(f"{choice.label}: {choice.gist}.", before.actor)

    def _show_controls(self) -> None:
        self.table.stage.status = (
            f"{'►' if self.playing else '║'} {self.speed:g}x  {self.at}/{len(self.steps) - 1}"
        )
        self.table.stage.redraw()
        self.keybar.show(
            [
                Hint("←", "back", "step(-1)"),
                Hint("→", "on", "step(1)"),
                Hint("Enter", "pause" if self.playing else "play", "play"),
                Hint("+-", "speed", "speed(1)"),
                Hint("↑↓", "round", "pick_round"),
                Hint("Home", "start", "start"),
                Hint("End", "end", "end"),
                Hint("Esc", "menu", "menu"),
            ]
        )

    def action_step(self, by: int) -> None:
        self.go_to(self.at + by)

    def action_start(self) -> None:
        self.go_to(0)

    def action_end(self) -> None:
        self.go_to(len(self.steps) - 1)

    def action_turn_round(self, by: int) -> None:
        starts = self._round_starts.values()
        if by > 0:
            self.go_to(min((start for start in starts if start > self.at), default=len(self.steps)))
        else:
            self.go_to(max((start for start in starts if start < self.at), default=0))

    def action_speed(self, by: int) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + by) % len(SPEEDS)]
        self._show_controls()

    def action_play(self) -> None:
        if self.playing:
            self.go_to(self.at)
            return
        if self.at == len(self.steps) - 1:
            self.go_to(0)
        self.playing = True
        self._play_on()

    @work(exclusive=True, group="play")
    async def _play_on(self) -> None:
        while self.at < len(self.steps) - 1:
            before, self.at = self.steps[self.at].state, self.at + 1
            self._show_controls()
            await self.playback.play(frames(before, self.steps[self.at], self.cast), 1 / self.speed)
        self.go_to(self.at)

    @work(exclusive=True, group="menu")
    async def action_pick_round(self) -> None:
        rounds = {str(start): f"Round {round}" for round, start in self._round_starts.items()}
        if start := await self.app.push_screen_wait(Dialog("Jump to", "", rounds)):
            self.go_to(int(start))

    @work(exclusive=True, group="menu")
    async def action_menu(self) -> None:
        options = {"leave": "Leave the replay", "round": "Jump to a round", "log": "Full log", "back": "Back"}
        match await self.app.push_screen_wait(Dialog("Replay", "", options)):
            case "leave":
                self.dismiss()
            case "round":
                self.action_pick_round()
            case "log":
                self.action_log()
