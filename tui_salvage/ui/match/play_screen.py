"""A table at which a person makes decisions, by keys or by pointer."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType

from tui_salvage.engine import Action, State, Step
from tui_salvage.engine.state import Phase
from tui_salvage.ui.keyed_screen import KeyLabel
from tui_salvage.ui.live.screen import SKIP_LABELS
from tui_salvage.ui.match.card_picker import CardPicker
from tui_salvage.ui.match.dice_picker import DicePicker
from tui_salvage.ui.match.list_picker import ListPicker
from tui_salvage.ui.match.picker import Option, Picker
from tui_salvage.ui.match.table.stage import DIRECTIONS, Direction
from tui_salvage.ui.match.table_screen import TableScreen
from tui_salvage.ui.routes import lines_screen
from tui_salvage.words.match.inspection import OnMap
from tui_salvage.words.match.names import Cast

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


class PlayScreen(TableScreen):
    HELP_PAGE = "game"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(way, f"steer('{way}')") for way in DIRECTIONS),
        *(Binding(str(digit), f"jump({digit})") for digit in range(1, 9)),
        Binding(",".join(_COMMIT_KEYS), "confirm"),
        Binding("t", "throw_once", "once", tooltip="Throw once, and choose again"),
        Binding("e", "explain", "explain", tooltip="Step through the coach's lines"),
    ]

    def __init__(self, steps: Sequence[Step], cast: Cast) -> None:
        super().__init__(steps, cast)
        self.picker: Picker[Any] | None = None
        self._answer: asyncio.Future[Any] | None = None
        self.is_fighting_on = False
        """Whether the last answer was a load to be thrown until a miss or the win."""

    @property
    def act(self) -> Picker[Any] | None:
        return self.picker

    @property
    def is_at_rest(self) -> bool:
        return self.picker is not None

    @property
    def _can_throw_once(self) -> bool:
        return self.picker is not None and self.picker.fights_on

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "explain":
            return self.picker is not None and self.picker.can_explain
        return self._can_throw_once if action == "throw_once" else super().check_action(action, parameters)

    def key_labels(self) -> Mapping[str, KeyLabel]:
        return {"tab": KeyLabel("inspect"), **self.picker.key_labels()} if self.picker else SKIP_LABELS

    # For the flow of a game to await

    async def ask(self, picker: Picker[T]) -> T:
        self._answer = asyncio.get_running_loop().create_future()
        self.playback.skip.clear()
        self.offer(picker)
        answer: T = await self._answer
        return answer

    def offer(self, picker: Picker[Any]) -> None:
        """Put the question that is being asked in this form."""
        self.picker, self.inspector = picker, None
        self.restage()
        self.guard.show_decision()

    def picker_for(self, state: State, start: Action) -> Picker[Action]:
        """The picker for this decision, with its cursor on `start`."""
        return _PICKERS[state.phase](state, self.cast, start)

    async def play_out(self, before: State, step: Step, pace: float) -> None:
        self.picker = self.inspector = None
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
        if isinstance(self.picker, DicePicker):
            self._give(self.picker.action, fights_on=False)

    def action_explain(self) -> None:
        if self.picker and (contrast := self.picker.contrast()):
            self.app.push_screen(lines_screen(contrast, self.cast))

    def _give(self, answer: object, fights_on: bool) -> None:
        # A press that the guard held back can come due after the game has been left.
        if self._answer and not self._answer.done():
            self.picker, self.is_fighting_on = None, fights_on
            self._answer.set_result(answer)

    def action_menu(self) -> None:
        if self.picker and (earlier := self.picker.go_back()):
            self.offer(earlier)
        else:
            super().action_menu()

    def _option_at(self, target: object) -> int | None:
        if self.picker and isinstance(target, OnMap) and target.node in self.picker.targets:
            return self.picker.targets.index(target.node)
        return target.number if isinstance(target, Option) else None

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
