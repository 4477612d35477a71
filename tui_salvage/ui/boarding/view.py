"""The whole of a job on screen, and how it shares out the terminal."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.geometry import Region, Size

from tui_salvage.boarding.grid import HEIGHT, WIDTH
from tui_salvage.ui.boarding.console import Console, Prompt
from tui_salvage.ui.boarding.deck import MARGIN, Aim, Deck
from tui_salvage.ui.boarding.frames import Frame
from tui_salvage.ui.boarding.roster import Banner, Roster, roster_height
from tui_salvage.ui.live.journal import Journal
from tui_salvage.ui.widgets.picture import PaneLayout
from tui_salvage.words.lines import Line


class BoardingView(PaneLayout):
    def __init__(self, frame: Frame, lines: Iterable[Line]) -> None:
        super().__init__()
        self.banner, self.roster = Banner(frame.state), Roster(frame.state)
        self.deck, self.console, self.journal = Deck(frame), Console(frame), Journal(lines)

    def compose(self) -> ComposeResult:
        yield from (self.banner, self.deck, self.roster, self.journal, self.console)

    def pane_regions(self, size: Size) -> list[Region]:
        down = 2 if size.width >= 4 * WIDTH + 40 and size.height >= 2 * HEIGHT + 8 else 1
        across = 4 if down == 2 else 3 if size.width >= 3 * WIDTH + 42 else 2
        banner, rest = size.region.split_horizontal(1)
        top, console = rest.split_horizontal(max(1 + down * HEIGHT, rest.height - 11))
        deck, side = top.split_vertical(MARGIN + across * WIDTH)
        roster, log = side.split_horizontal(roster_height(self.roster.state, side.width))
        return [banner, Region(*deck.offset, deck.width, 1 + down * HEIGHT), roster, log, console]

    def show(self, frame: Frame) -> None:
        self.deck.frame = self.console.frame = frame
        self.banner.state = self.roster.state = frame.state
        self.arrange_panes()
        for pane in (self.banner, self.deck, self.roster, self.console):
            pane.redraw()
        if frame.lines:
            self.journal.add(frame.lines)

    def ask(self, prompt: Prompt | None, aim: Aim = Aim()) -> None:  # noqa: B008
        self.console.prompt = prompt
        self.console.redraw()
        if aim != self.deck.aim:
            self.deck.aim = aim
            self.deck.redraw()
        if aim.who != self.roster.selected:
            self.roster.selected = aim.who
            self.roster.redraw()
