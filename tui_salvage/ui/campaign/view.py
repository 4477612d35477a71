"""How a turnaround's panes share the screen."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region, Size

from tui_salvage.choices.campaign import shop
from tui_salvage.choices.campaign.desk import Desk
from tui_salvage.choices.campaign.page import Choice
from tui_salvage.ui.campaign.panes import Choices, Detail, Goods, Hangar, Masthead, NewTerms, Panel
from tui_salvage.ui.live.journal import Journal
from tui_salvage.ui.live.screen import GameView
from tui_salvage.ui.widgets.canvas import wrap
from tui_salvage.words.names import Line

_PAGE_WIDTH, _LEAST_LOG_WIDTH = 80, 36
_DETAIL_HEIGHT, _LEAST_CHOICES = 4, 6
_ROOMY = 34


class DeskView(GameView):
    DEFAULT_CSS = "DeskView { max-width: 160; max-height: 44; }"

    def __init__(self, desk: Desk, lines: Iterable[Line]) -> None:
        super().__init__()
        self.desk = desk
        self.masthead, self.panel, self.choices = Masthead(desk), Panel(desk), Choices()
        self.detail, self.hangar, self.journal = Detail(), Hangar(desk), Journal(lines)
        self.goods, self.new_terms = Goods(desk), NewTerms()

    @property
    def rows(self) -> Choices | Goods:
        """The list that shows the open page."""
        return self.goods if self.desk.page.is_shelf else self.choices

    @property
    def choice(self) -> Choice | None:
        """The choice under the cursor."""
        page = self.desk.page
        if not page.is_shelf:
            return self.choices.current
        return page.choices[self.goods.shelves[page.title].index(self.goods.key)]

    def compose(self) -> ComposeResult:
        yield from (self.masthead, self.panel, self.choices, self.goods, self.detail, self.new_terms)
        yield from (self.hangar, self.journal)

    def pane_regions(self, size: Size) -> list[Region]:
        has_log = size.width >= _PAGE_WIDTH + _LEAST_LOG_WIDTH + 2
        width = max(_PAGE_WIDTH, size.width * 3 // 5) if has_log else size.width
        page, is_roomy = self.desk.page, size.height >= _ROOMY
        top, detail, wanted = Masthead.HEIGHT + is_roomy, _DETAIL_HEIGHT + is_roomy, len(self.rows.items) + 1
        room = size.height - top - detail
        panel = min(self.panel.height_at(width) + is_roomy, room - min(_LEAST_CHOICES, wanted))
        choices = min(room - panel, wanted + is_roomy)
        spare = room - panel - choices
        longest = max((len(wrap(choice.explanation, width - 2)) for choice in page.choices), default=0)
        more = max(0, min(spare, longest + 1 - detail))
        detail, spare = detail + more, spare - more
        terms = min(len(self.new_terms.terms), spare)
        hangar = self._hangar_height(spare - terms)
        return [
            Region(0, 0, size.width, Masthead.HEIGHT),
            Region(0, top, width, panel),
            Region(0, top + panel, width, choices * (not page.is_shelf)),
            Region(0, top + panel, width, choices * page.is_shelf),
            Region(0, top + panel + choices, width, detail),
            Region(0, top + panel + choices + detail, width, terms),
            Region(0, size.height - hangar - is_roomy, width, hangar),
            Region(width + 2, top, (size.width - width - 2) * has_log, size.height - top),
        ]

    def _hangar_height(self, spare: int) -> int:
        """How many rows the hangar gets. It repeats nothing that the page shows."""
        page = self.desk.page
        heights = [Hangar.MECHA, *[Hangar.MECHA + Hangar.CREW] * (not page.table.rows)]
        return 0 if page.has_diagram else max((height for height in heights if height < spare), default=0)

    def show(self, cursor: int | None) -> None:
        """Show the open page. With no cursor given, it goes to the likeliest choice."""
        page = self.desk.page
        if not page.is_shelf:
            first = page.choices.index(page.likeliest) if page.choices else 0
            trail = " > ".join(each.title for each in self.desk.trail)
            self.choices.present(page, trail, first if cursor is None else cursor)
        elif cursor is None:
            self.goods.open_shelf(page.title)
        else:
            self.goods.cursor = cursor
        self.screen.set_focus(self.rows, scroll_visible=False)
        self.arrange_panes()
        for pane in (self.masthead, self.panel, self.rows, self.hangar):
            pane.redraw()
        self.explain()

    def point_out(self, terms: tuple[str, ...]) -> None:
        if terms != self.new_terms.terms:
            self.new_terms.terms = terms
            self.arrange_panes()
            self.new_terms.redraw()

    def explain(self) -> None:
        """Say what the choice under the cursor means. In the shop, the open shelf follows the cursor."""
        if self.desk.page.is_shelf and self.desk.page.title != self.goods.shelf:
            self.desk.go_back()
            self.desk.open(partial(shop.shelf, self.goods.shelf))
        choice = self.choice
        self.detail.show(choice.explanation if choice else "")
