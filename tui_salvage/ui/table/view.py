"""The view of a match that every screen shares: animation, looking ahead and the inspector."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region, Size, clamp

from tui_salvage.engine import State, Step
from tui_salvage.engine.board import CAMPS, LANES, SEATS
from tui_salvage.ui.live.screen import GameView
from tui_salvage.ui.screen import BACK_KEYS, KeyLabel
from tui_salvage.ui.table.board import Board
from tui_salvage.ui.table.dashboard import Dashboard
from tui_salvage.ui.table.floor_plan import floor_plan
from tui_salvage.ui.table.frames import Frame, at_rest, frames
from tui_salvage.ui.table.header import Header
from tui_salvage.ui.table.log import TurnLog
from tui_salvage.ui.table.overlay import LegendBar
from tui_salvage.ui.table.stage import DIRECTIONS, FULL_WIDTH, ROOMY_STAGE, Act, Direction, Stage
from tui_salvage.ui.widgets.canvas import Canvas, fit, wrap
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.match import inspection
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.prose import tell_game
from tui_salvage.words.match.remarks import standing_remark
from tui_salvage.words.names import Line

_DONE_KEYS = ("enter", "space", "tab", *BACK_KEYS.split(","))
_AHEAD_KEY = "a"
_ROOM_FOR_ONE_MORE_KEY = 100
_KEYS_BESIDE_LEGEND = ("enter", _AHEAD_KEY, "escape")
_ROOM_FOR_KEYS_AND_LEGEND = 170


_ROUTE_FACTS = 4
"""The most route facts that a node has. They are dropped, from the last, to make room for its rule."""


class Inspector(Act):
    """A panel that explains the thing under its cursor. The arrows move over the map and the dashboards."""

    width = FULL_WIDTH
    labels = {"right": KeyLabel("look at nodes, dice and mods", "←↑↓→"), "enter": KeyLabel("done")}

    def __init__(self, state: State, cast: Cast, subject: inspection.Subject) -> None:
        self.state, self.cast, self.subject = state, cast, subject
        self._rows: list[list[inspection.Subject]] = [
            list(map(inspection.OnMap, (CAMPS[0], *lane, CAMPS[1]))) for lane in LANES
        ]
        self._rows += [inspection.holdings(state, seat) for seat in SEATS] + [[inspection.Races()]]
        self._row = 1

    def steer(self, direction: Direction) -> None:
        if self.subject not in self._rows[self._row]:
            self._row = next(number for number, row in enumerate(self._rows) if self.subject in row)
        column = self._rows[self._row].index(self.subject) + {"left": -1, "right": 1}.get(direction, 0)
        self._row = (self._row + {"up": -1, "down": 1}.get(direction, 0)) % len(self._rows)
        row = self._rows[self._row]
        self.subject = row[clamp(column, 0, len(row) - 1)]

    def lit(self) -> Collection[inspection.Subject]:
        return (self.subject,)

    def draw(self, canvas: Canvas) -> None:
        width, roomy = canvas.width - 2, canvas.height >= ROOMY_STAGE
        y = 1 + roomy
        for left_out in range(_ROUTE_FACTS):
            heading, paragraphs = inspection.inspect(self.state, self.subject, self.cast, left_out)
            rows = sum(len(wrap(text, width)) for text in paragraphs)
            if y + rows <= canvas.height:
                break
        canvas.rule(0, (fit(f"Inspect: {heading}", canvas.width - 4), "accent bold"))
        gap = y + rows + len(paragraphs) - 1 <= canvas.height and roomy
        for number, text in enumerate(paragraphs):
            ink = "bold" if number < len(paragraphs) - 1 else ""
            y = canvas.paragraph(Region(1, y, width, canvas.height - y), text, ink) + gap


class TableView(GameView, can_focus=True):
    """The panes of a match: the header, the board, both dashboards, the stage and the log."""

    BINDINGS = [
        Binding("tab,i", "inspect", tooltip="Inspect the table"),
        Binding(_AHEAD_KEY, "look_ahead", tooltip="Look ahead: reach, and what is left to seed"),
    ]

    def __init__(self, steps: Sequence[Step], cast: Cast) -> None:
        super().__init__()
        frame = at_rest(steps[-1].state, cast)
        self.board = Board(frame, cast)
        self.stage = Stage(frame, cast)
        self._dashboards = [Dashboard(frame, cast, seat) for seat in SEATS]
        self.header = Header(frame, cast)
        self.journal = TurnLog(tell_game(steps, cast))
        self.header.log_lines = self.journal.lines
        self._panes = (self.header, self.board, *self._dashboards, self.stage)
        self.cast, self.components = cast, steps[0].state.box_in_play
        self.history: Callable[[], Sequence[Step]] = tuple
        """Returns the steps up to the one on show. Without it there are no remarks."""
        self.act: Act | None = None
        """What the stage shows while the inspector is closed."""
        self.inspector: Inspector | None = None
        self.overlay = self.board.overlay
        self.footer = LegendBar(self.overlay)
        self._headline: Line | None = None

    def compose(self) -> ComposeResult:
        yield from self._panes
        yield self.journal

    @property
    def frame(self) -> Frame:
        return self.board.frame

    def show(self, frame: Frame) -> None:
        if told := [line for line in frame.lines if line.weight in ("plain", "major")]:
            self.stage.caption = told[-1]
        if frame.lines:
            self.journal.add(frame.lines)
        self.header.log_lines = self.journal.lines
        for pane in self._panes:
            pane.show(frame)

    def pane_regions(self, size: Size) -> list[Region]:
        act = self.stage.act
        return list(floor_plan(size, act.width, act.height) if act else floor_plan(size, 0))

    async def show_step(self, before: State, step: Step, pace: float) -> None:
        self.stage.caption = None
        await self.playback.play(frames(before, step, self.cast), pace, self._show_frame)
        self.footer.redraw()
        self.show_remark()

    def _show_frame(self, frame: Frame) -> None:
        """Show a frame, keeping the last big moment's headline until the player's next key or click."""
        self._headline = None if frame.state.result else frame.headline or self._headline
        if self._headline and not (frame.alerts or frame.is_midway):
            frame = replace(frame, alerts=(self._headline,))
        self.show(frame)

    def show_remark(self) -> None:
        is_wanted = self.app.settings.remarks == "on"
        self.header.quote(standing_remark(self.history(), self.cast) if is_wanted else None)

    def resume(self) -> None:
        super().resume()
        self.show_remark()

    # The footer

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "inspect" or self.is_at_rest

    def key_label(self, binding: Binding) -> KeyLabel | None:
        if (
            self.overlay.is_on
            and self.size.width < _ROOM_FOR_KEYS_AND_LEGEND
            and binding.key not in _KEYS_BESIDE_LEGEND
        ):
            return KeyLabel()
        if binding.key == _AHEAD_KEY:
            return self._ahead_label()
        if self.inspector:  # It shows its own keys alone, because any other closes it first.
            return self.inspector.key_labels().get(binding.key, KeyLabel())
        return self.act.key_labels().get(binding.key) if self.act else None

    def _ahead_label(self) -> KeyLabel:
        if not self.is_at_rest:
            return KeyLabel()
        has_room = self.size.width >= _ROOM_FOR_ONE_MORE_KEY or bool(self.act and self.act.targets)
        return KeyLabel("hide" if self.overlay.is_on else "ahead" * has_room)

    def on_resize(self) -> None:
        self.refresh_bindings()

    # Looking ahead

    def action_look_ahead(self) -> None:
        self.overlay.is_on = not self.overlay.is_on
        self.board.redraw()
        self.restage()

    # Showing, and the inspector

    def restage(self) -> None:
        """Draw the stage and the footer again, after a change to the act or the inspector."""
        subject = self.inspector.subject if self.inspector else None
        if (
            node := subject.node if isinstance(subject, inspection.OnMap) else None
        ) != self.overlay.inspected:
            self.overlay.inspected = node
            self.board.redraw()
        act = self.stage.act = self.inspector or self.act
        self.arrange_panes()
        self.stage.redraw()
        lit = act.lit() if act else ()
        self.board.mark(lit, act.digits if act else {})
        self.header.light(tuple(one for one in lit if one == inspection.Races()))
        held = [
            one for one in lit if isinstance(one, inspection.Mecha | inspection.HeldDie | inspection.HeldMod)
        ]
        for dashboard in self._dashboards:
            dashboard.light(tuple(one for one in held if one.seat == dashboard.seat))
        self.footer.redraw()
        self.refresh_bindings()

    def inspect(self, subject: inspection.Subject | None) -> None:
        self.inspector = (
            Inspector(self.frame.state, self.cast, subject) if subject and self.is_at_rest else None
        )
        self.restage()

    def action_inspect(self) -> None:
        in_hand = self.act.lit() if self.act else ()
        start = next(iter(in_hand), inspection.OnMap(self.frame.state.mover.at))
        self.inspect(None if self.inspector else start)

    def on_key(self, event: events.Key) -> None:
        self._headline = None
        if self.frame.scene or self.frame.clash:
            self.playback.skip.set()
        if self.inspector and event.key in DIRECTIONS:
            self.inspector.steer(DIRECTIONS[event.key])
            self.restage()
        elif self.inspector and event.key not in ("question_mark", "f1", _AHEAD_KEY):
            self.inspect(None)
            if event.key not in _DONE_KEYS:
                return
        elif not self.takes_key(event):
            return
        event.stop()
        event.prevent_default()

    def takes_key(self, event: events.Key) -> bool:
        """A hook to handle a key. Returning True keeps it from the bindings."""
        return False

    def on_picture_pointed(self, message: Picture.Pointed) -> None:
        if not self.inspector:
            self.point_at(message.target)
        elif isinstance(message.target, inspection.Subject):
            self.inspect(message.target)

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        self._headline = None
        subject = message.target if isinstance(message.target, inspection.Subject) else None
        if self.inspector:
            self.inspect(None if subject == self.inspector.subject else subject)
        elif message.button != 1 or not self.takes_click(message.target):
            self.inspect(subject)

    def point_at(self, target: object) -> None:
        """A hook for the pointer moving onto a target."""

    def takes_click(self, target: object) -> bool:
        """A hook to handle a click. Returning True keeps it from the inspector."""
        return False
