"""The record of play."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.geometry import Region

from tui_salvage.errors import SalvageError
from tui_salvage.record import RATINGS, Game, games_played, ratings
from tui_salvage.saves.folder import list_saves
from tui_salvage.ui.keyed_screen import KeyLabel
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.chart import draw_column
from tui_salvage.ui.widgets.form import FormScreen, Selector
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.record import COLUMNS, KINDS, Row, rating_line, record_tables, streak_line

_TABLE_WIDTH = 34
_CHART_TOP = 11
_AXIS = 7


class RecordSheet(Picture):
    games: Sequence[Game] = ()

    def draw(self, canvas: Canvas) -> None:
        if not self.games:
            canvas.put(2, 1, "No finished games of this kind yet.", "muted")
            return
        tables, right = record_tables(self.games), canvas.width // 2 + 1
        self._draw_table(canvas, 2, 0, "Level", tables["Level"])
        self._draw_table(canvas, right, 0, "Seat", tables["Seat"])
        self._draw_table(canvas, right, 4, "Ending", tables["Ending"])
        canvas.put(2, _CHART_TOP - 2, streak_line(self.games))
        canvas.rule(_CHART_TOP - 1, (rating_line(self.games), "accent bold"))
        height = min(20, canvas.height - _CHART_TOP - 1)
        self._draw_ratings(canvas, Region(_AXIS, _CHART_TOP, canvas.width - _AXIS - 15, height))

    def _draw_table(self, canvas: Canvas, x: int, y: int, title: str, rows: list[Row]) -> None:
        for number, (heading, *figures) in enumerate([(title, *COLUMNS), *rows]):
            ink = "accent bold" if number == 0 else "bold" if heading == "All" else ""
            canvas.put(x, y + number, heading, ink)
            for column, figure in enumerate(reversed(figures)):
                canvas.right(x + _TABLE_WIDTH - 7 * column, y + number, (figure, ink))

    def _draw_ratings(self, canvas: Canvas, area: Region) -> None:
        """The first game is on the left. The levels that lie in range are marked on the right."""
        history = ratings(self.games)
        low, high = round(min(history) - 30, -1), round(max(history) + 30, -1)
        canvas.right(area.x - 1, area.y, (f"{high:.0f}", "muted"))
        canvas.right(area.x - 1, area.bottom - 1, (f"{low:.0f}", "muted"))
        for x in range(area.width):
            rating = history[round(x * (len(history) - 1) / max(1, area.width - 1))]
            draw_column(canvas, area, x, (rating - low) / (high - low), "west")
        for level, rating in RATINGS.items():
            if low <= rating < high:
                y = area.bottom - 1 - int((rating - low) / (high - low) * area.height)
                canvas.put(area.right + 1, y, f"{level} {rating}", "muted")
        canvas.put(area.x, area.bottom, "start", "muted")
        canvas.right(area.right, area.bottom, (f"game {len(history) - 1}", "muted"))


class RecordScreen(FormScreen):
    HELP_PAGE = "record"

    def key_labels(self) -> Mapping[str, KeyLabel]:
        return {"right": KeyLabel("kind of game"), "down": KeyLabel()}

    def compose(self) -> ComposeResult:
        self.played: list[Game] = []
        try:
            self.played = games_played(list_saves())
        except SalvageError as error:
            self.app.warn(error)
        first = next((kind for kind in KINDS if any(game.kind == kind for game in self.played)), "standard")
        yield Selector("Games", {str(kind): meaning for kind, meaning in KINDS.items()}, first)
        yield RecordSheet()
        yield KeyBar()

    def on_mount(self) -> None:
        self.on_selector_changed()

    def on_selector_changed(self) -> None:
        sheet = self.query_one(RecordSheet)
        sheet.games = [game for game in self.played if game.kind == self.value_of("games")]
        sheet.redraw()
