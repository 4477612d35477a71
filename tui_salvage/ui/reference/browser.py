"""The components browser: a list to filter and search, and a card for the piece in hand."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Region

from tui_salvage.printable import printable
from tui_salvage.ui.reference.card import Card, entry_ink
from tui_salvage.ui.reference.page import components_in_play
from tui_salvage.ui.screen import KeyLabel, SalvageScreen
from tui_salvage.ui.widgets.canvas import Canvas, fit, fit_list
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.ui.widgets.rows import Rows, cycled
from tui_salvage.words.match.catalogue import Entry, Kind, catalogue, search
from tui_salvage.words.names import counted

_TABS: dict[str, Kind | None] = {
    "All": None,
    "Mods": "mod",
    "Mobs": "mob",
    "Dice": "die",
    "Scrap": "scrap",
    "Other": "other",
}
_LONGEST_SEARCH = 32


def _on_tab(entries: Sequence[Entry], tab: str) -> list[Entry]:
    return [entry for entry in entries if _TABS[tab] in (None, entry.kind)]


class Filters(Picture):
    """The browser's heading: its tabs, each with its number of matches, above the search text."""

    tab = "All"
    text = ""
    matches: Sequence[Entry] = ()

    def draw(self, canvas: Canvas) -> None:
        x = canvas.put(1, 0, "Components", "accent bold") + 2
        labels: dict[object, str] = {tab: f"{tab} {len(_on_tab(self.matches, tab))}" for tab in _TABS}
        canvas.tabs(x, 0, labels, self.tab, "accent bold reverse")
        prompt = "" if self.text else " type a name or an effect"
        spans = (("Search", "muted"), (" " * 7, ""), (self.text, "bold"), ("_", "accent"), (prompt, "muted"))
        canvas.spans(1, 1, spans)


class EntryRows(Rows[Entry]):
    def draw_heading(self, canvas: Canvas) -> None:
        canvas.rule(0, (counted(len(self.items), "piece"), "muted"))
        if not self.items:
            canvas.put(2, 2, "Nothing here matches.", "muted")

    def draw_row(self, canvas: Canvas, area: Region, item: Entry, ink: str) -> None:
        name_width = max(19, area.width // 3)
        canvas.put(area.x, area.y, fit(item.name, name_width), ink or entry_ink(item))
        x = area.x + name_width + 1
        canvas.put(x, area.y, fit_list(item.summary, area.right - x), ink or "muted")


class BrowserScreen(SalvageScreen[None]):
    help_page = "components"
    labels = {"enter": KeyLabel()}
    BINDINGS = [
        Binding("left", "turn_tab(-1)"),
        Binding("right", "turn_tab(1)", "filter", key_display="←→"),
        Binding("backspace", "erase"),
        Binding("delete", "search('')", "clear search"),
    ]
    DEFAULT_CSS = """
    BrowserScreen {
        Filters {
            height: 2;
        }

        EntryRows {
            width: 1fr;
            margin-right: 1;
        }

        Card {
            width: 40%;
            min-width: 36;
            max-width: 64;
            height: 1fr;
            max-height: 32;
        }

        &.-tall Filters {
            height: 3;
            margin-top: 1;
        }
    }
    """

    def compose(self) -> ComposeResult:
        components = components_in_play(self.app.screen_stack)
        self.entries = catalogue(components)
        self.filters, self.rows, self.card = Filters(), EntryRows(), Card(components)
        yield self.filters
        yield Horizontal(self.rows, self.card)

    def on_mount(self) -> None:
        self.action_search("")

    def action_search(self, text: str) -> None:
        text = text[:_LONGEST_SEARCH]
        self.filters.text, self.filters.matches = text, search(self.entries, text)
        self._open_tab(self.filters.tab)

    def _open_tab(self, tab: str) -> None:
        self.filters.tab = tab
        self.filters.redraw()
        self.rows.cursor = 0
        self.rows.show(_on_tab(self.filters.matches, tab))

    def action_turn_tab(self, by: int) -> None:
        self._open_tab(cycled(_TABS, self.filters.tab, by))

    def action_erase(self) -> None:
        """Erase the search's last character. With none left, go back, as Backspace does everywhere."""
        if self.filters.text:
            self.action_search(self.filters.text[:-1])
        else:
            self.dismiss()

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character and event.key != "question_mark":
            event.stop()
            self.action_search(self.filters.text + event.character)

    def on_paste(self, event: events.Paste) -> None:
        self.action_search(self.filters.text + printable(event.text.strip()))

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        if isinstance(message.target, str):
            self._open_tab(message.target)

    def on_rows_moved(self) -> None:
        self.card.show(self.rows.current)
