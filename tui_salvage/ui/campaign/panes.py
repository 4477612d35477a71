"""The parts of a turnaround's screen, among them the line that explains each term once."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from textual.binding import Binding
from textual.geometry import Region

from tui_salvage.boarding.catalogue import Item, slots_for
from tui_salvage.boarding.crew import CREW_SIZE
from tui_salvage.campaign.contracts import CORES
from tui_salvage.campaign.state import State
from tui_salvage.choices.campaign import crew
from tui_salvage.choices.campaign.desk import TABS, Desk
from tui_salvage.choices.campaign.page import Choice, Page, Table
from tui_salvage.ui.boarding.goods import GoodsTable
from tui_salvage.ui.campaign import diagram
from tui_salvage.ui.shell import Shell
from tui_salvage.ui.widgets.canvas import Canvas, Span, first_that_fits, fit, wrap
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.ui.widgets.rows import Rows
from tui_salvage.words.campaign.names import date, days_left, explanation, new_terms
from tui_salvage.words.campaign.standing import launch_lacks, launch_line
from tui_salvage.words.names import sentence

_GAP = 2
_LEAD = re.compile(r"[^.:]{1,28}:")


class Tab(NamedTuple):
    name: str


class _DeskPane(Picture):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    @property
    def state(self) -> State:
        return self.desk.session.state


class Masthead(_DeskPane):
    """The header: the date, days left, money and what Launch needs, above the tabs."""

    HEIGHT = 3

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        is_late = state.contracts_from(state.hour) <= 2
        cores = "◆" * len(state.cores) + "·" * (CORES - len(state.cores))
        purse: list[Span] = [("Cores ", "muted"), (cores, "good bold")]
        purse += [("  XP ", "muted"), (str(state.xp), "")]
        for name, credits in (("Cash", state.wallet), ("Debt", state.owed)):
            purse += [(f"  {name} ", "muted"), (f"{credits}cr", "loot")]
        canvas.right(canvas.width - 1, 0, *purse)
        time_left = (days_left(state), "bad bold" if is_late else "accent bold")
        canvas.spans(1, 0, [(f"{sentence(date(state.hour))}  ", "bold"), time_left])
        line = first_that_fits(canvas.width - 2, launch_line(state), launch_line(state, is_terse=True))
        canvas.put(
            1, 1, "The campaign is over" if state.ending else line, "" if launch_lacks(state) else "good bold"
        )
        canvas.rule(2)
        x = canvas.tabs(1, 2, {Tab(name): name for name in TABS}, Tab(self.desk.tab), "accent bold reverse")
        room = min(40, canvas.width - x - 5)
        gone = room * state.hour // (state.hour + state.hours_left)
        canvas.right(canvas.width - 1, 2, (" " + "█" * gone, "accent"), ("·" * (room - gone) + " ", "muted"))


def draw_table(canvas: Canvas, top: int, table: Table) -> None:
    texts = [table.headings, *([cell.text for cell in row] for row in table.rows)]
    x = 1
    for number, column in enumerate(zip_longest(*texts, fillvalue="")):
        canvas.put(x, top, column[0], "muted")
        for y, row in enumerate(table.rows, start=top + 1):
            for cell in row[number : number + 1]:
                canvas.put(x, y, cell.text, "bad bold" if cell.is_alarming else "" if number else "west bold")
        x += max(map(cell_len, column)) + _GAP + (canvas.width > 80)


class Panel(_DeskPane):
    """The open page's diagram or table, and its notes."""

    def _top_height(self) -> int:
        page = self.desk.page
        return diagram.HEIGHT if page.has_diagram else len(page.table.rows) + bool(page.table.rows)

    def height_at(self, width: int) -> int:
        return self._top_height() + sum(len(wrap(note, width - 2)) for note in self.desk.page.notes)

    def draw(self, canvas: Canvas) -> None:
        page, y = self.desk.page, self._top_height()
        if page.has_diagram:
            diagram.draw_diagram(canvas, 0, self.state, canvas.width)
        elif page.table.rows:
            draw_table(canvas, 0, page.table)
        for note in page.notes:
            end = canvas.paragraph(Region(1, y, canvas.width - 2, canvas.height - y), note)
            if lead := _LEAD.match(note):
                canvas.put(1, y, lead[0], "accent")
            y = end


class Hangar(_DeskPane):
    """A pane with the mecha's diagram and the crew's table, as far as there is room."""

    MECHA, CREW = diagram.HEIGHT + 1, CREW_SIZE + 3

    def draw(self, canvas: Canvas) -> None:
        canvas.rule(0, ("Mecha", "muted"))
        diagram.draw_diagram(canvas, 1, self.state, canvas.width)
        canvas.rule(self.MECHA + 1, ("Crew", "muted"))
        draw_table(canvas, self.MECHA + 2, crew.roster(self.state))


class Choices(Rows[Choice]):
    def __init__(self) -> None:
        super().__init__()
        self.trail = ""
        self._columns: Sequence[str] = ()
        self._widths: Sequence[int] = ()
        self._indent = 0

    def present(self, page: Page, trail: str, cursor: int) -> None:
        self.trail, self._columns, self.items = trail, page.columns, page.choices
        texts = zip_longest(page.columns, *(choice.figures for choice in page.choices), fillvalue="")
        self._widths = [max(map(cell_len, column)) + _GAP + 1 for column in texts]
        labels = (f"{choice.label} (not now)" for choice in page.choices if choice.figures)
        self._indent = max(46, *(cell_len(text) + 4 for text in (trail, *labels)))
        self.cursor = max(0, min(cursor, len(self.items) - 1))

    def _draw_columns(self, canvas: Canvas, y: int, texts: Sequence[str], ink: str) -> int:
        """Draw a choice's columns clear of the heading's count of rows, and return where they begin."""
        count = 9 * (len(self.items) >= canvas.height)
        start = x = min(self._indent, canvas.width - count - sum(self._widths))
        for text, width in zip(texts, self._widths, strict=False):
            canvas.put(x - 1, y, f" {text} " if text else "", ink)
            x += width
        return start

    def draw_heading(self, canvas: Canvas) -> None:
        canvas.rule(0, (self.trail, "bold"))
        self._draw_columns(canvas, 0, self._columns, "muted")

    def draw_row(self, canvas: Canvas, area: Region, item: Choice, ink: str) -> None:
        own = ink or ("muted" if item.objection else "")
        end = self._draw_columns(canvas, area.y, item.figures, own or "loot") if item.figures else area.right
        marks = {" (not now)": item.objection, " (advised)": item.is_advised, " >": item.opens}
        mark = next((text for text, applies in marks.items() if applies), "")
        label = first_that_fits(end - area.x - 1, item.label + mark, item.label)
        canvas.put(area.x, area.y, fit(label, end - area.x - 1), own)


class Goods(GoodsTable):
    """The shop's table of goods. Its counts are what the whole crew owns."""

    BINDINGS = [
        Binding("tab", "turn_shelf(1)", "shelf"),
        Binding("shift+tab", "turn_shelf(-1)"),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.session.state.box.catalogue)
        self.desk = desk

    def owned(self, key: str) -> int:
        sheets = self.desk.session.state.crew.values()
        return sum([sheet.suit, *(item.key for item in sheet.gear)].count(key) for sheet in sheets)

    def slots(self, key: str) -> int:
        return slots_for(self.catalogue, Item(key), Counter())


class Detail(Picture):
    """A pane that explains the current choice, or reports the result of the last one."""

    text, ink = "", ""

    def show(self, text: str, ink: str = "") -> None:
        self.text, self.ink = text, ink
        self.redraw()

    def holds(self, text: str) -> bool:
        # `size` lags behind a new page's layout, and the style does not.
        return len(wrap(text, self.size.width - 2)) < (self.styles.height.value if self.styles.height else 0)

    def draw(self, canvas: Canvas) -> None:
        canvas.rule(0)
        canvas.paragraph(Region(1, 1, canvas.width - 2, canvas.height - 1), self.text, self.ink)


_MARK = "term: "
"""Marks a term among the tips that the player has seen."""


def unexplained_terms(app: Shell, texts: Iterable[str]) -> list[str]:
    known = [tip.removeprefix(_MARK) for tip in app.settings.tips_seen if tip.startswith(_MARK)]
    return new_terms(texts, known)


def remember_terms(app: Shell, terms: Iterable[str]) -> None:
    seen = app.settings.tips_seen
    if new := [_MARK + term for term in terms if _MARK + term not in seen]:
        app.change_settings(tips_seen=(*seen, *new))


class NewTerms(Picture):
    """A line for each term that is new on the page. Those with no room wait until they next appear."""

    terms: tuple[str, ...] = ()

    @property
    def shown(self) -> tuple[str, ...]:
        return self.terms[: self.size.height]

    def draw(self, canvas: Canvas) -> None:
        for y, term in enumerate(self.shown):
            name, _, meaning = explanation(term).partition(":")
            canvas.spans(1, y, [(f"{name}:", "accent"), (meaning, "muted")])
