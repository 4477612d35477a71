"""What every screen with a table on it shares: the table, and the inspector."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui_salvage.engine import State, Step
from tui_salvage.ui.keyed_screen import BACK_KEYS, KeyLabel
from tui_salvage.ui.live.screen import LiveScreen
from tui_salvage.ui.match.table.frames import at_rest, frames
from tui_salvage.ui.match.table.inspector import Inspector
from tui_salvage.ui.match.table.stage import DIRECTIONS, Act
from tui_salvage.ui.match.table.table import Table
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.prose import tell_game
from tui_salvage.words.match.remarks import standing_remark

_DONE_KEYS = ("enter", "space", "tab", *BACK_KEYS.split(","))


class TableScreen(LiveScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab,i", "inspect", tooltip="Inspect the table")]

    def __init__(self, steps: Sequence[Step], cast: Cast) -> None:
        super().__init__()
        self.cast = cast
        self.components = steps[0].state.components
        self.table = Table(at_rest(steps[-1].state, cast), cast, tell_game(steps, cast))
        self.journal = self.table.journal
        self.inspector: Inspector | None = None

    def compose(self) -> ComposeResult:
        yield self.table
        yield KeyBar()

    async def show_step(self, before: State, step: Step, pace: float) -> None:
        self.table.stage.caption = None
        await self.playback.play(frames(before, step, self.cast), pace, self.table.show)
        self.show_remark()

    def show_remark(self) -> None:
        is_wanted = self.app.settings.remarks == "on"
        self.table.quote(standing_remark(self.steps_so_far, self.cast) if is_wanted else None)

    def on_screen_resume(self) -> None:
        self.show_remark()

    # What each kind of screen says for itself

    @property
    def steps_so_far(self) -> Sequence[Step]:
        """The game up to what the table shows. A screen that gives none has no remarks."""
        return ()

    @property
    def act(self) -> Act | None:
        """What has the stage, when the inspector has not."""
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.is_at_rest if action == "inspect" else super().check_action(action, parameters)

    def key_label(self, binding: Binding) -> KeyLabel:
        if self.inspector:  # It shows its own keys alone, because any other closes it first.
            return self.inspector.key_labels().get(binding.key, KeyLabel())
        return super().key_label(binding)

    # Showing, and the inspector

    def restage(self) -> None:
        self.table.give_stage(self.inspector or self.act)
        self.refresh_bindings()

    def inspect(self, subject: Subject | None) -> None:
        wanted = subject is not None and self.is_at_rest
        self.inspector = Inspector(self.table.frame.state, self.cast, subject) if subject and wanted else None
        self.restage()

    def action_inspect(self) -> None:
        in_hand = self.act.lit() if self.act else ()
        start = next(iter(in_hand), OnMap(self.table.frame.state.mover.at))
        self.inspect(None if self.inspector else start)

    def on_key(self, event: events.Key) -> None:
        if self.inspector and event.key in DIRECTIONS:
            self.inspector.steer(DIRECTIONS[event.key])
            self.restage()
        elif self.inspector and event.key not in ("question_mark", "f1"):
            self.inspect(None)
            if event.key not in _DONE_KEYS:
                return
        elif not self.takes_key(event):
            return
        event.stop()
        event.prevent_default()

    def takes_key(self, event: events.Key) -> bool:
        """Deal with a key here, and keep it from the bindings."""
        return False

    def on_picture_pointed(self, message: Picture.Pointed) -> None:
        if not self.inspector:
            self.point_at(message.target)
        elif isinstance(message.target, Subject):
            self.inspect(message.target)

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        subject = message.target if isinstance(message.target, Subject) else None
        if self.inspector:
            self.inspect(None if subject == self.inspector.subject else subject)
        elif message.button != 1 or not self.takes_click(message.target):
            self.inspect(subject)

    def point_at(self, target: object) -> None:
        pass

    def takes_click(self, target: object) -> bool:
        return False
