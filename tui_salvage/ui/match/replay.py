"""The replay viewer."""

from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.geometry import clamp

from tui_salvage.engine import legal_actions
from tui_salvage.engine.audit import RuleBreakError, audit
from tui_salvage.printable import printable
from tui_salvage.saves.match import Match
from tui_salvage.session import Session
from tui_salvage.ui.keybar import Hint
from tui_salvage.ui.match.table_screen import TableScreen
from tui_salvage.ui.menus.menu import Dialog
from tui_salvage.ui.screen import Command
from tui_salvage.ui.table.frames import at_rest, frames, resting_frame
from tui_salvage.words.ending import verdict
from tui_salvage.words.names import Cast
from tui_salvage.words.previews import preview
from tui_salvage.words.prose import Line, tell_game

SPEEDS = (0.5, 1, 2, 4, 8)


class ReplayScreen(TableScreen):
    HELP_PAGE = "replay"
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
        Binding("v", "review"),
        Binding("p", "play_from_here"),
    ]

    def __init__(self, match: Match, at: int = 0) -> None:
        super().__init__(match.steps[:1], Cast.of(match.header.players))
        self.match = match
        self.steps = match.steps
        self.at = at
        """The step on the table; 0 is the set-up."""
        self.speed: float = 1
        self.playing = False
        self._round_starts: dict[int, int] = {}
        for number, step in enumerate(self.steps):
            self._round_starts.setdefault(step.state.round, number)

    def on_mount(self) -> None:
        self.go_to(self.at)

    def go_to(self, number: int) -> None:
        """Pause, with that step at rest on the table."""
        self.workers.cancel_group(self, "play")
        self.playing = False
        self.at = clamp(number, 0, len(self.steps) - 1)
        step = self.steps[self.at]
        self.table.journal.rewrite(tell_game(self.steps[: self.at + 1], self.cast))
        self.table.stage.caption = self._caption()
        before = self.steps[self.at - 1].state
        self.table.show(resting_frame(before, step, self.cast) if self.at else at_rest(step.state, self.cast))
        self._show_controls()

    def _caption(self) -> Line:
        step = self.steps[self.at]
        if step.action is None:
            return Line("The field is seeded. Step with the arrows, or play.")
        before = self.steps[self.at - 1].state
        if step.state.result:
            return Line(verdict(step.state, self.cast), before.turn, "major")
        if step.action not in legal_actions(before):
            return Line(printable(step.action), before.actor)
        choice = preview(before, step.action)
        return Line(f"{choice.label}: {choice.gist}.", before.actor)

    def _show_controls(self) -> None:
        motion = f"playing at {self.speed:g}x" if self.playing else f"paused, {self.speed:g}x"
        self.table.stage.status = f"{self.at}/{len(self.steps) - 1} {motion}"
        self.inspect(None)

    @property
    def is_at_rest(self) -> bool:
        return not self.playing

    def hints(self) -> list[Hint]:
        return [
            Hint("←", "back", "step(-1)"),
            Hint("→", "on", "step(1)"),
            Hint("Enter", "pause" if self.playing else "play", "play"),
            Hint("+-", "speed", "speed(1)"),
            Hint("↑↓", "round", "pick_round"),
            *[Hint("Home", "start", "start"), Hint("End", "end", "end")] * (self.size.width >= 90),
            Hint("v", "review", "review"),
            Hint("?", "help", "app.help"),
            Hint("Esc", "menu", "menu"),
        ]

    def commands(self) -> list[Command]:
        jump = Command("Jump to a round, the start or the end", "pick_round", "#")
        return [Command("Leave the replay", "dismiss"), *self.own_commands(), jump, *super().commands()]

    def own_commands(self) -> list[Command]:
        play_on = [Command("Play on from here", "play_from_here", "p")] if self.can_play_on else []
        return [
            Command("Review with the coach", "review", "v"),
            *play_on,
            Command("Next speed", "speed(1)", "+"),
        ]

    def action_review(self) -> None:
        try:
            audit(self.steps)
        except RuleBreakError as error:
            self.app.warn(f"The coach cannot review this game: the rules do not allow {error}")
        else:
            self.app.switch_screen(self.app.make_screen("review", self.match, self.at))

    @property
    def can_play_on(self) -> bool:
        return not self.steps[self.at].state.result

    def action_play_from_here(self) -> None:
        if self.can_play_on:
            self.app.play(lambda: Session.branch(self.match, self.at))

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

    @work(exclusive=True, group="round")
    async def action_pick_round(self) -> None:
        rounds = {"0": "Start", str(len(self.steps)): "End"}
        rounds |= {str(start): f"Round {round}" for round, start in self._round_starts.items() if start}
        if start := await self.app.push_screen_wait(Dialog("Jump to", "", rounds)):
            self.go_to(int(start))
