"""The screen that steps through the coach's lines of play for two actions."""

from collections.abc import Collection

from textual.binding import Binding
from textual.geometry import Region, clamp

from tui_salvage.ai.coach.contrast import Contrast
from tui_salvage.engine import Move, Step
from tui_salvage.ui.live.screen import LiveScreen
from tui_salvage.ui.pickers.base import OnOption
from tui_salvage.ui.screen import BACK_KEYS
from tui_salvage.ui.table.frames import at_rest
from tui_salvage.ui.table.stage import FULL_WIDTH, Act
from tui_salvage.ui.table.view import TableView
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.match.coaching import tell_line, with_odds
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.reasons import reason
from tui_salvage.words.names import Line, sentence

_INKS = ("good", "bad")


class LinesPanel(Act):
    """The panel for two lines of play. `side` is 0 for the better, 1 for the other; `at` is the step."""

    width = FULL_WIDTH

    def __init__(self, contrast: Contrast, cast: Cast) -> None:
        self.lines = contrast.examples()
        self.side = self.at = 0
        self._tabs = [sentence(with_odds(contrast.state, one)) for one in (contrast.better, contrast.worse)]
        self._reason = reason(contrast, cast)
        self._told = [tell_line(line, cast) for line in self.lines]

    @property
    def told(self) -> list[str]:
        return self._told[self.side]

    def lit(self) -> Collection[Subject]:
        action = self.lines[self.side].steps[max(1, self.at)].action
        return (OnMap(action.to),) if isinstance(action, Move) else ()

    def draw(self, canvas: Canvas) -> None:
        canvas.rule(0)
        status = f" step {self.at}/{len(self.told)} "
        canvas.right(canvas.width - 1, 0, (status, "accent"))
        x = 1
        for side, tab in enumerate(self._tabs):
            is_shown = side == self.side
            label = f"{'►' if is_shown else ' '}{fit(tab, (canvas.width - len(status)) // 2 - 5)} "
            end = canvas.put(x, 0, label, f"{_INKS[side]} bold reverse" if is_shown else _INKS[side])
            canvas.spot(Region(x, 0, end - x, 1), OnOption(side))
            x = end + 1
        is_one_of_many = self.lines[self.side].chance < 1
        how = ", for one way that the dice can fall" * is_one_of_many
        now = self.told[self.at - 1] if self.at else f"Step through the best play after this{how}."
        area = Region(1, 1, canvas.width - 2, canvas.height - 1)
        y = max(3, canvas.paragraph(area.shrink((0, 0, 2, 0)), now, "bold"))
        canvas.sentences(Region(1, y, area.width, area.bottom - y), self._reason, "muted")


class LinesScreen(LiveScreen[TableView]):
    help_page = "lines"
    BINDINGS = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)", "step", key_display="←→"),
        Binding("enter,space", "go_on"),
        Binding("down,up", "switch", "the other line", key_display="↑↓"),
        Binding("home", "step(-1000)"),
        Binding("end", "step(1000)"),
        Binding(BACK_KEYS, "dismiss", "back"),
        Binding("e", "dismiss"),
    ]

    def __init__(self, contrast: Contrast, cast: Cast) -> None:
        super().__init__(TableView([Step(None, (), contrast.state)], cast))
        self.panel = self.view.act = LinesPanel(contrast, cast)

    def on_mount(self) -> None:
        self._show(0, 0)

    def _show(self, side: int, at: int) -> None:
        panel = self.panel
        panel.side = side
        panel.at = clamp(at, 0, len(panel.told))
        steps = panel.lines[side].steps
        self.view.journal.rewrite(Line(panel.told[n], steps[n].state.actor) for n in range(panel.at))
        self.view.show(at_rest(steps[panel.at].state, self.view.cast))
        self.view.restage()

    def action_step(self, by: int) -> None:
        self._show(self.panel.side, self.panel.at + by)

    def action_switch(self) -> None:
        self._show(1 - self.panel.side, 0)

    def action_go_on(self) -> None:
        """Step on through the first line, then the second, then close, so that Enter alone will do."""
        if self.panel.at < len(self.panel.told):
            self.action_step(1)
        elif self.panel.side == 0:
            self.action_switch()
        else:
            self.dismiss()

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        if isinstance(message.target, OnOption):
            self._show(message.target.number, 0)
