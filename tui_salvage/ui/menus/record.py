"""The record of play: its pages on games, ratings and skill."""

import asyncio
from pathlib import Path
from threading import Event

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region

from tui_salvage.errors import SalvageError
from tui_salvage.record.games import Record, read_record
from tui_salvage.record.rivals import RATINGS, ratings
from tui_salvage.record.skill import Note, Skill, costliest, given_away, read_skill
from tui_salvage.saves.folder import list_saves
from tui_salvage.ui.form import FormScreen, Selector
from tui_salvage.ui.menus.new_game import NewGameScreen
from tui_salvage.ui.menus.rivals import RivalsBoard
from tui_salvage.ui.screen import KeyLabel
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.chart import draw_column
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words import record as words
from tui_salvage.words.names import counted, sentence
from tui_salvage.words.record import (
    ABOUT_SKILL,
    NO_SKILL_YET,
    THEME_NAMES,
    skill_line,
    ungraded_line,
    weakness_line,
)

_TABLE_WIDTH = 34
_CHART_TOP = 12
_AXIS = 7


class RecordSheet(Picture):
    """The results of the rated games, or of the others."""

    record = Record([], [])

    def draw(self, canvas: Canvas) -> None:
        games, abandoned = self.record
        if not games:
            canvas.put(2, 0, "No finished games of this kind yet.", "muted")
            canvas.put(2, 1, words.abandoned_line(abandoned))
            return
        tables, right = words.record_tables(games), canvas.width // 2 + 1
        self._draw_table(canvas, 2, 0, "Level", tables["Level"])
        self._draw_table(canvas, right, 0, "Seat", tables["Seat"])
        self._draw_table(canvas, right, 4, "Ending", tables["Ending"])
        canvas.put(2, _CHART_TOP - 3, words.streak_line(games))
        canvas.put(2, _CHART_TOP - 2, words.abandoned_line(abandoned))
        if games[0].kind != "standard":
            return
        canvas.rule(_CHART_TOP - 1, (words.rating_line(games), "accent bold"))
        height = min(20, canvas.height - _CHART_TOP - 1)
        self._draw_ratings(canvas, Region(_AXIS, _CHART_TOP, canvas.width - _AXIS - 15, height))

    def _draw_table(self, canvas: Canvas, x: int, y: int, title: str, rows: list[words.Row]) -> None:
        for number, (heading, *figures) in enumerate([(title, *words.COLUMNS), *rows]):
            ink = "accent bold" if number == 0 else "bold" if heading == "All" else ""
            canvas.put(x, y + number, heading, ink)
            for column, figure in enumerate(reversed(figures)):
                canvas.right(x + _TABLE_WIDTH - 7 * column, y + number, (figure, ink))

    def _draw_ratings(self, canvas: Canvas, area: Region) -> None:
        """Chart the rating, oldest game first. The levels that lie in range are marked on the right."""
        history = ratings(self.record.games)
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
    help_page = "record"
    labels = {"right": KeyLabel("page"), "down": KeyLabel()}
    BINDINGS = [
        Binding("n", "challenge", "play the next rival", tooltip="Play the next rival"),
        Binding("p", "practise", "puzzles on it", tooltip="Puzzles on what costs me most"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.record, self.skill = Record([], []), Skill()
        self._stop = Event()

    def compose(self) -> ComposeResult:
        try:
            saves = list_saves()
            self.record, self.skill = read_record(saves), read_skill(saves)
        except SalvageError as error:
            self.app.warn(error)
        parts = {"rivals": words.ABOUT_THE_BOARD, "skill": ABOUT_SKILL, **words.PARTS}
        yield Selector("Record", parts, "rivals")
        yield RivalsBoard(self.record)
        yield SkillSheet(self.skill)
        yield RecordSheet()

    def on_mount(self) -> None:
        self.on_selector_changed()

    def on_unmount(self) -> None:
        self._stop.set()

    def on_selector_changed(self) -> None:
        page, sheet = self.value_of("record"), self.query_one(RecordSheet)
        self.query_one(RivalsBoard).display = page == "rivals"
        self.query_one(SkillSheet).display = page == "skill"
        sheet.display = page in words.PARTS
        sheet.record = self.record.part(is_rated=page == "rated")
        sheet.redraw()
        self._stop.set()
        if page == "skill":
            self._stop = Event()
            self._catch_up(self._stop)
        self.refresh_bindings()

    @work(group="grade")
    async def _catch_up(self, stop: Event) -> None:
        """Grade the games that have no note, the newest first, until the page is turned."""
        for save in self.skill.ungraded:
            try:
                note = await asyncio.to_thread(self._grade, save.path, stop)
            except SalvageError as error:
                self.app.warn(f"The grades cannot be kept: {error}")
                return
            if stop.is_set():
                return
            self.skill.settle(save, note)
            self.query_one(SkillSheet).redraw()
            self.refresh_bindings()

    def _grade(self, path: Path, stop: Event) -> Note | None:
        from tui_salvage.session.grading import grade_save  # NumPy loads only if it is needed.

        return grade_save(path, stop)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "practise":
            return self.value_of("record") == "skill" and bool(costliest(self.skill.notes))
        return super().check_action(action, parameters)

    async def action_practise(self) -> None:
        await self.run_action(f"app.puzzles('{costliest(self.skill.notes)[0][0]}')")

    def action_challenge(self) -> None:
        challenge = self.query_one(RivalsBoard).challenge
        self.app.pop_screen()
        self.app.push_screen(NewGameScreen(challenge))


_COST_AXIS, _WIDEST_COLUMN, _THEMES, _BAR = 8, 5, 4, 30


class SkillSheet(Picture):
    def __init__(self, skill: Skill) -> None:
        super().__init__()
        self.skill = skill

    def draw(self, canvas: Canvas) -> None:
        notes, ungraded = self.skill.notes, self.skill.ungraded
        if ungraded:
            canvas.put(2, canvas.height - 1, f"{ungraded_line(len(ungraded))} The coach is at work.", "muted")
        if not notes:
            canvas.put(2, 0, "" if ungraded else NO_SKILL_YET, "muted")
            return
        canvas.put(2, 0, skill_line(notes), "bold")
        chart = Region(_COST_AXIS, 2, canvas.width - _COST_AXIS - 2, min(16, canvas.height - _THEMES - 7))
        self._draw_games(canvas, chart)
        canvas.put(2, chart.bottom + 2, weakness_line(notes), "accent bold")
        themes = costliest(notes)[:_THEMES]
        for y, (theme, cost) in enumerate(themes, start=chart.bottom + 3):
            canvas.put(4, y, sentence(THEME_NAMES[theme]))
            canvas.right(31, y, (f"{cost:.0%}", ""))
            canvas.put(32, y, "█" * max(1, round(_BAR * cost / themes[0][1])), "bad")

    def _draw_games(self, canvas: Canvas, area: Region) -> None:
        """Chart each game's mistakes, the oldest first. With too many games, neighbours share a column."""
        notes = self.skill.notes
        columns = min(len(notes), area.width)
        costs = [
            given_away(notes[x * len(notes) // columns : (x + 1) * len(notes) // columns])
            for x in range(columns)
        ]
        high, width = max(0.01, *costs), min(_WIDEST_COLUMN, area.width // columns)
        canvas.right(area.x - 1, area.y, (f"{high:.1%}", "muted"))
        canvas.right(area.x - 1, area.bottom - 1, ("0%", "muted"))
        for number, cost in enumerate(costs):
            for x in range(max(1, width - 1)):
                draw_column(canvas, area, number * width + x, cost / high, "west")
        caption = counted(len(notes), "game") + ", the oldest first" * (len(notes) > 1)
        canvas.put(area.x, area.bottom, caption, "muted")
