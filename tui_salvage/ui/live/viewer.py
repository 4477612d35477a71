"""The controls of a replay, for any kind of game."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.geometry import clamp

from tui_salvage.ui.keyed_screen import KeyLabel
from tui_salvage.ui.live.rounds import RoundDialog
from tui_salvage.ui.live.screen import LiveScreen
from tui_salvage.ui.screen import Command

SPEEDS = (0.5, 1, 2, 4, 8)
_ROOM_FOR_EVERY_KEY = 100


class Viewer(LiveScreen):
    HELP_PAGE = "replay"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "back"),
        Binding("right", "step(1)", "on"),
        Binding("enter,space", "play", "play"),
        Binding("plus,equals_sign", "speed(1)", "speed", key_display="+-", tooltip="Next speed"),
        Binding("minus", "speed(-1)"),
        Binding("up", "turn_round(-1)"),
        Binding("down", "turn_round(1)", "round", key_display="↑↓"),
        Binding("number_sign,r", "pick_round", tooltip="Jump to a round, the start or the end"),
        Binding("home", "start", "start"),
        Binding("end", "end", "end"),
    ]

    rounds: Sequence[int]
    """The round after each step."""
    at = 0
    """The step in view; 0 is the set-up."""
    speed: float = 1
    playing = False

    def rest(self) -> None:
        """Show the step in view, finished, with the log up to it."""
        raise NotImplementedError

    async def play_step(self, pace: float) -> None:
        """Play the step in view out, from the one before."""
        raise NotImplementedError

    def show_status(self, status: str) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.go_to(self.at)

    @property
    def last(self) -> int:
        return len(self.rounds) - 1

    @property
    def _round_starts(self) -> dict[int, int]:
        return {round: self.rounds.index(round) for round in dict.fromkeys(self.rounds)}

    @property
    def is_at_rest(self) -> bool:
        return not self.playing

    def go_to(self, number: int) -> None:
        """Pause on that step."""
        self.workers.cancel_group(self, "play")
        self.playing = False
        self.at = clamp(number, 0, self.last)
        self.rest()
        self._show_controls()

    def _show_controls(self) -> None:
        motion = f"playing at {self.speed:g}x" if self.playing else f"paused, {self.speed:g}x"
        self.show_status(f"{self.at}/{self.last} {motion}")
        self.refresh_bindings()

    def key_labels(self) -> Mapping[str, KeyLabel]:
        labels = {"enter": KeyLabel("pause")} if self.playing else {}
        if self.size.width < _ROOM_FOR_EVERY_KEY:
            labels |= {"home": KeyLabel(), "end": KeyLabel()}
        return labels

    def on_resize(self) -> None:
        self.refresh_bindings()

    def commands(self) -> list[Command]:
        return [Command("Leave the replay", "dismiss"), *super().commands()]

    def action_step(self, by: int) -> None:
        self.go_to(self.at + by)

    def action_start(self) -> None:
        self.go_to(0)

    def action_end(self) -> None:
        self.go_to(self.last)

    def action_turn_round(self, by: int) -> None:
        starts = self._round_starts.values()
        if by > 0:
            self.go_to(min((start for start in starts if start > self.at), default=self.last))
        else:
            self.go_to(max((start for start in starts if start < self.at), default=0))

    def action_speed(self, by: int) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + by) % len(SPEEDS)]
        self._show_controls()

    def action_play(self) -> None:
        if self.playing:
            self.go_to(self.at)
            return
        if self.at == self.last:
            self.go_to(0)
        self.playing = True
        self._play_on()

    @work(exclusive=True, group="play")
    async def _play_on(self) -> None:
        while self.at < self.last:
            self.at += 1
            self._show_controls()
            await self.play_step(1 / self.speed)
        self.go_to(self.at)

    @work(exclusive=True, group="round")
    async def action_pick_round(self) -> None:
        if start := await self.answer_from(RoundDialog(self._round_starts, self.last)):
            self.go_to(int(start))
