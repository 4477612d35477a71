"""The controls of a replay, for any kind of game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from textual import events, work
from textual.binding import Binding
from textual.geometry import clamp
from textual.message import Message

from tui_salvage.ui.dialogs import Dialog
from tui_salvage.ui.live.screen import GameView, LiveScreen
from tui_salvage.ui.screen import MATCH_REFERENCE, Command, KeyLabel
from tui_salvage.ui.widgets.menu import Menu
from tui_salvage.ui.widgets.rows import cycled

SPEEDS = (0.5, 1, 2, 4, 8)
_ROOM_FOR_EVERY_KEY = 100


class ReplayView(GameView, can_focus=True):
    """A view that a replay can step through."""

    help_page = "replay"
    reference: tuple[Command, ...] = MATCH_REFERENCE
    rounds: Sequence[int]
    """The round after each step."""
    at = 0
    """The step in view; 0 is the set-up."""
    can_play = True

    @dataclass
    class Jump(Message):
        """A message that asks the replay to pause on a step."""

        step: int

    def rest(self) -> None:
        """Show the step in view, finished, with the log up to it."""
        raise NotImplementedError

    async def play_step(self, pace: float) -> None:
        """Animate the step in view, starting from the one before."""
        raise NotImplementedError

    def show_status(self, status: str) -> None:
        raise NotImplementedError


class ReplayScreen(LiveScreen[ReplayView]):
    BINDINGS = [
        Binding("left", "step(-1)", "back"),
        Binding("right", "step(1)", "on"),
        Binding("enter,space", "play", "play"),
        Binding("plus,equals_sign", "speed(1)", "speed", key_display="+-", tooltip="Next speed"),
        Binding("minus", "speed(-1)"),
        Binding("up", "turn_round(-1)"),
        Binding("down", "turn_round(1)", "round", key_display="↑↓"),
        Binding("number_sign,r", "pick_round", tooltip="Jump to a round, the start or the end"),
        Binding("home", "step(-1000000)", "start"),
        Binding("end", "step(1000000)", "end"),
    ]

    speed: float = 1

    def __init__(self, view: ReplayView) -> None:
        super().__init__(view)
        self.help_page, self.reference = view.help_page, view.reference

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("play", "speed") or self.view.can_play

    def on_replay_view_jump(self, message: ReplayView.Jump) -> None:
        self.go_to(message.step)

    def on_mount(self) -> None:
        self.go_to(self.view.at)

    @property
    def last(self) -> int:
        return len(self.view.rounds) - 1

    @property
    def _round_starts(self) -> dict[int, int]:
        return {round: self.view.rounds.index(round) for round in dict.fromkeys(self.view.rounds)}

    @property
    def playing(self) -> bool:
        return not self.view.is_at_rest

    def go_to(self, number: int) -> None:
        """Jump to a step, and pause there."""
        self.workers.cancel_group(self, "play")
        self.view.is_at_rest = True
        self.view.at = clamp(number, 0, self.last)
        self.view.rest()
        self._show_controls()

    def _show_controls(self) -> None:
        motion = f"playing at {self.speed:g}x" if self.playing else f"paused, {self.speed:g}x"
        self.view.show_status(f"{self.view.at}/{self.last} {motion}")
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
        self.go_to(self.view.at + by)

    def action_turn_round(self, by: int) -> None:
        starts = self._round_starts.values()
        if by > 0:
            self.go_to(min((start for start in starts if start > self.view.at), default=self.last))
        else:
            self.go_to(max((start for start in starts if start < self.view.at), default=0))

    def action_speed(self, by: int) -> None:
        self.speed = cycled(SPEEDS, self.speed, by)
        self._show_controls()

    def action_play(self) -> None:
        if self.playing:
            self.go_to(self.view.at)
            return
        if self.view.at == self.last:
            self.go_to(0)
        self.view.is_at_rest = False
        self._play_on()

    @work(exclusive=True, group="play")
    async def _play_on(self) -> None:
        while self.view.at < self.last:
            self.view.at += 1
            self._show_controls()
            await self.view.play_step(1 / self.speed)
        self.go_to(self.view.at)

    @work(exclusive=True, group="round")
    async def action_pick_round(self) -> None:
        if start := await self.answer_from(RoundDialog(self._round_starts, self.last)):
            self.go_to(int(start))


class RoundDialog(Dialog):
    """A dialog to pick a round, from a list or by typing its number. It returns a step's number."""

    def __init__(self, starts: Mapping[int, int], last: int) -> None:
        """Offer the rounds in `starts`, which has the first step of each."""
        rounds = {str(start): f"Round {round}" for round, start in starts.items() if start}
        super().__init__(
            "Jump to", "Choose, or type a round.", {"0": "Start", str(last + 1): "End", **rounds}
        )
        self.starts, self.end = starts, last + 1
        self._typed = ""

    def on_key(self, event: events.Key) -> None:
        if not (event.character and event.character.isdecimal()):
            self._typed = ""
            return
        # One digit more than the last round has starts another number.
        is_full = len(self._typed) >= max(2, len(str(max(self.starts))))
        self._typed = event.character if is_full else self._typed + event.character
        wanted = int(self._typed)
        step = min((start for round, start in self.starts.items() if round >= wanted), default=self.end)
        self.query_one(Menu).point_to(str(step))
