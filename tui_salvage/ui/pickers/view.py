"""A table at which a person makes decisions, by keys or by pointer."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from textual import events
from textual.binding import Binding

from tui_salvage.engine import Action, State, Step
from tui_salvage.engine.state import Phase
from tui_salvage.ui.live.screen import SKIP_LABELS
from tui_salvage.ui.pickers.base import OnOption, Picker
from tui_salvage.ui.pickers.cards import CardPicker
from tui_salvage.ui.pickers.dice import DicePicker
from tui_salvage.ui.pickers.ways import ListPicker
from tui_salvage.ui.screen import BACK_KEYS, KeyLabel
from tui_salvage.ui.table.frames import at_rest
from tui_salvage.ui.table.stage import DIRECTIONS, Direction
from tui_salvage.ui.table.view import TableView
from tui_salvage.words.match.inspection import OnMap
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.prose import tell_game

T = TypeVar("T")

_PICKERS: dict[Phase, Callable[[State, Cast, Action], Picker[Action]]] = {
    "move": ListPicker,
    "site": ListPicker,
    "fight": DicePicker,
    "attack": DicePicker,
    "defend": DicePicker,
    "install": CardPicker,
}
_COMMIT_KEYS = ("enter", "space")


class PlayView(TableView):
    BINDINGS = [
        *(Binding(way, f"steer('{way}')") for way in DIRECTIONS),
        *(Binding(str(digit), f"jump({digit})") for digit in range(1, 9)),
        Binding(",".join(_COMMIT_KEYS), "confirm"),
        Binding("t", "throw_once", "once", tooltip="Throw once, and choose again"),
        Binding(BACK_KEYS, "go_back", "back"),
    ]
    can_throw_once = True

    def __init__(self, steps: Sequence[Step], cast: Cast) -> None:
        super().__init__(steps, cast)
        self._set_picker(None)
        self._answer: asyncio.Future[Any] | None = None
        self.is_fighting_on = False
        """Whether the last answer was a load to be thrown until a miss or the win."""
        self.is_pausing = True
        """Whether to ask before any further throw at a mob, even a certain one."""

    def _set_picker(self, picker: Picker[Any] | None) -> None:
        self.picker = self.act = picker
        self.is_at_rest, self.inspector = picker is not None, None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "go_back":
            return bool(self.picker and self.picker.can_go_back)
        if action == "throw_once":
            return bool(self.picker and self.picker.can_throw_once and self.can_throw_once)
        return super().check_action(action, parameters)

    def key_label(self, binding: Binding) -> KeyLabel | None:
        is_crowded = self.picker and self.picker.targets and self.picker.can_throw_once
        labels = {"tab": KeyLabel("" if is_crowded else "inspect")} if self.picker else SKIP_LABELS
        return super().key_label(binding) or labels.get(binding.key)

    # For the flow of a game to await

    async def ask(self, picker: Picker[T]) -> T:
        """Show a question, and wait for the player's answer."""
        self._answer = asyncio.get_running_loop().create_future()
        self.playback.skip.clear()
        self.offer(picker)
        answer: T = await self._answer
        return answer

    def offer(self, picker: Picker[Any]) -> None:
        """Show this picker for the open question, in place of the current one."""
        self._set_picker(picker)
        self.restage()
        self.guard.show_decision()

    def start_from(self, steps: Sequence[Step]) -> None:
        """Drop the open question, and show the table as it is after these steps."""
        self._set_picker(None)
        self.is_fighting_on, self.is_pausing = False, True
        self.journal.rewrite(tell_game(steps, self.cast))
        self.show(at_rest(steps[-1].state, self.cast))
        self.show_remark()

    def picker_for(self, state: State, start: Action) -> Picker[Action]:
        """The picker for this decision, with its cursor on `start`."""
        return _PICKERS[state.phase](state, self.cast, start)

    async def play_out(self, before: State, step: Step, pace: float) -> None:
        self._set_picker(None)
        self.restage()
        await self.show_step(before, step, pace)
        if step.state.turn != before.turn:
            self.playback.skip.clear()

    # Keys and the pointer

    def takes_key(self, event: events.Key) -> bool:
        return self.is_stray(event, _COMMIT_KEYS)

    def action_steer(self, direction: Direction) -> None:
        if self.picker:
            self.picker.steer(direction)
            self.restage()

    def action_jump(self, digit: int) -> None:
        if self.picker and (number := self.picker.option_of(digit)) is not None:
            self.picker.jump(number)
            self.restage()

    def action_confirm(self) -> None:
        self.commit(self._confirm)

    def _confirm(self) -> None:
        if self.picker and (answer := self.picker.confirm()) is not None:
            self._give(answer, self.picker.fights_on)
        else:
            self.restage()

    def action_throw_once(self) -> None:
        if self.picker:
            action = self.picker.action if isinstance(self.picker, DicePicker) else self.picker.confirm()
            self._give(action, fights_on=False, is_pausing=True)

    def _give(self, answer: object, fights_on: bool, is_pausing: bool = False) -> None:
        # A press that the guard held back can come due after the game has been left.
        if self._answer and not self._answer.done():
            self._set_picker(None)
            self.is_fighting_on, self.is_pausing = fights_on, is_pausing
            self._answer.set_result(answer)

    def action_go_back(self) -> None:
        if self.picker:
            self.offer(self.picker.go_back())

    def _option_at(self, target: object) -> int | None:
        if self.picker and isinstance(target, OnMap) and target.node in self.picker.targets:
            return self.picker.targets.index(target.node)
        return target.number if isinstance(target, OnOption) else None

    def point_at(self, target: object) -> None:
        if self._option_at(target) is not None:
            self.guard.other_key()
        if self.picker and (number := self._option_at(target)) is not None and number < self.picker.options:
            self.picker.cursor = number
            self.restage()

    def takes_click(self, target: object) -> bool:
        number = self._option_at(target)
        if not self.is_at_rest or (self.picker and number == self.picker.cursor):
            self.action_confirm()
            return True
        # Where the terminal reports no hovering, the first click shows what the option means.
        self.point_at(target)
        return number is not None
