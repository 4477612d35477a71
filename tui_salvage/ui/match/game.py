"""The game in play: asks each side for its decision, saves it, and plays it out."""

import asyncio
from typing import ClassVar

from textual import events, work
from textual.binding import Binding, BindingType

from tui_salvage.ai import pilot
from tui_salvage.engine import Action, Seeded, Step
from tui_salvage.printable import printable
from tui_salvage.saves.errors import WriteError
from tui_salvage.session import Session
from tui_salvage.ui.guard import CommitGuard
from tui_salvage.ui.keybar import Hint
from tui_salvage.ui.match.card_picker import CardPicker
from tui_salvage.ui.match.dice_picker import DicePicker
from tui_salvage.ui.match.ending import EndingScreen
from tui_salvage.ui.match.list_picker import ListPicker
from tui_salvage.ui.match.picker import Direction, Option, Picker
from tui_salvage.ui.match.table_screen import TableScreen
from tui_salvage.ui.menus.menu import Dialog
from tui_salvage.ui.picture import Picture
from tui_salvage.ui.screen import BACK_KEYS
from tui_salvage.ui.table.frames import Frame, frames
from tui_salvage.words.ending import verdict
from tui_salvage.words.names import Cast
from tui_salvage.words.prose import Line

_PICKERS = {
    "move": ListPicker,
    "site": ListPicker,
    "fight": DicePicker,
    "attack": DicePicker,
    "defend": DicePicker,
    "install": CardPicker,
}
_COMMIT_KEYS = ("enter", "space")


class GameScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(way, f"steer('{way}')") for way in ("up", "down", "left", "right")),
        *(Binding(str(number + 1), f"jump({number})") for number in range(8)),
        Binding(",".join(_COMMIT_KEYS), "confirm"),
        Binding(BACK_KEYS, "menu"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session.steps, Cast.of(session.header.players))
        self.session = session
        self.guard = CommitGuard()
        self.picker: Picker | None = None
        self._is_over = False
        self._decisions: asyncio.Queue[Action] = asyncio.Queue()

    def on_mount(self) -> None:
        self.run_game()

    def on_unmount(self) -> None:
        self.session.close()

    # The flow of the game

    @work(exclusive=True, group="game")
    async def run_game(self) -> None:
        session = self.session
        while not session.state.result:
            before = session.state
            self._offer(None)
            action = await (self._ask() if session.human_to_act else asyncio.to_thread(session.think))
            await self.playback.in_view.wait()
            if (step := await self._save(action)) is None:
                self.app.go_home()
                return
            await self.playback.play(frames(before, step, self.cast), self.app.pace)
            if step.state.turn != before.turn:
                self.playback.skip.clear()
        self.table.give_stage(None, Line(verdict(session.state, self.cast), weight="major"))
        self.table.show(Frame(session.state))
        self._is_over = True
        self._show_choice()
        await self.playback.in_view.wait()
        self.action_ending()

    async def _ask(self) -> Action:
        state = self.session.state
        self.playback.skip.clear()
        self._offer(_PICKERS[state.phase](state, self.cast, pilot.choose(state, Seeded("suggestion"))))
        self.guard.unveil()
        return await self._decisions.get()

    async def _save(self, action: Action) -> Step | None:
        """Play the action once it can be saved; None if the player gives up on that."""
        while True:
            try:
                return self.session.play(action)
            except WriteError as error:
                text = f"{printable(error)}\n\nThis decision has not been played. All before it are saved."
                options = {"retry": "Try again", "leave": "Leave the game"}
                if await self.app.push_screen_wait(Dialog("Cannot save", text, options)) == "leave":
                    return None

    def _offer(self, picker: Picker | None) -> None:
        if picker or self.picker:
            self.picker = picker
            self.table.give_stage(picker)
        self._show_choice()

    def _show_choice(self) -> None:
        picker = self.picker
        targets = picker.targets if picker else ()
        self.table.board.aim(targets, targets[picker.cursor] if picker and targets else None)
        self.table.stage.redraw()
        hints = (
            picker.hints() if picker else [Hint("Enter", "result" if self._is_over else "skip", "confirm")]
        )
        self.keybar.show([*hints, Hint("l", "log", "log"), Hint("Esc", "menu", "menu")])

    # Input

    def on_key(self, event: events.Key) -> None:
        if event.key in _COMMIT_KEYS:
            return
        self.guard.other_key()
        if event.key in BACK_KEYS.split(","):
            return
        if self.picker is None and not self._is_over:
            self.playback.skip.set()
            event.stop()
            event.prevent_default()
        elif self.guard.is_typed_ahead() and event.is_printable:
            event.stop()
            event.prevent_default()

    def action_steer(self, direction: Direction) -> None:
        if self.picker:
            self.picker.steer(direction)
            self._show_choice()

    def action_jump(self, number: int) -> None:
        if self.picker and number < self.picker.options:
            self.picker.jump(number)
            self._show_choice()

    def action_confirm(self) -> None:
        self.guard.press(self._confirm if self.picker else None)
        if self._is_over:
            self.action_ending()
        elif self.picker is None:
            self.playback.skip.set()

    def _confirm(self) -> None:
        if self.picker and (action := self.picker.confirm()):
            self._offer(None)
            self._decisions.put_nowait(action)
        else:
            self._show_choice()

    def _option_for(self, target: object) -> int | None:
        if isinstance(target, Option):
            return target.number
        return self.picker.targets.index(target) if self.picker and target in self.picker.targets else None

    def on_picture_pointed(self, message: Picture.Pointed) -> None:
        if self.picker and (number := self._option_for(message.target)) is not None:
            self.guard.other_key()
            if self.picker:
                self.picker.cursor = number
                self._show_choice()

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        number = self._option_for(message.target)
        if self.picker is None or number == self.picker.cursor:
            self.action_confirm()
        elif number is not None:
            # Where the terminal reports no hovering, the first click shows what the option means.
            self.on_picture_pointed(Picture.Pointed(message.target))

    def action_ending(self) -> None:
        self.app.push_screen(EndingScreen(self.session))

    @work(exclusive=True, group="menu")
    async def action_menu(self) -> None:
        if self.picker and self.picker.go_back():
            self._show_choice()
            return
        options = {"back": "Back to the game", "log": "Full log", "title": "Title screen", "quit": "Quit"}
        saved = f"Saved as {printable(self.session.path.stem)}, seed {self.session.header.seed}."
        match await self.app.push_screen_wait(Dialog("Menu", saved, options)):
            case "log":
                self.action_log()
            case "title":
                self.app.go_home()
            case "quit":
                self.app.exit()
        self.guard.unveil()
