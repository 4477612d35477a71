"""One entry of the catalogue, drawn as a card."""

from textual.geometry import Region

from tui_salvage.engine import Components
from tui_salvage.engine.board import CELLS
from tui_salvage.ui.widgets.art import (
    DIE_HEIGHT,
    DIE_WIDTH,
    Art,
    art,
    draw_shape,
    mob_sizes,
)
from tui_salvage.ui.widgets.canvas import Canvas, fit, fit_name, wrap
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.match.catalogue import Entry, Kind, starting_odds
from tui_salvage.words.names import percent

KIND_INKS: dict[Kind, str] = {"mod": "west", "mob": "mob", "die": "accent", "scrap": "loot", "other": "text"}

_ART_ROWS = 8
_ODDS_TITLE = "Chance to hit, with one die and no mods"


def entry_ink(entry: Entry) -> str:
    return entry.key if entry.kind == "other" and entry.key in CELLS else KIND_INKS[entry.kind]


class Card(Picture):
    entry: Entry | None = None

    def __init__(self, components: Components) -> None:
        super().__init__()
        self.components = components

    def show(self, entry: Entry | None) -> None:
        self.entry = entry
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        if (entry := self.entry) is None:
            return
        roomy = canvas.height >= 30
        inside = Region(0, 0, canvas.width, canvas.height).shrink((1 + roomy, 2 + roomy, 1, 2 + roomy))
        ink = entry_ink(entry)
        canvas.box(Region(0, 0, canvas.width, canvas.height), ink=ink)
        canvas.right(canvas.width - 2, canvas.height - 1, (f" {entry.kind} ", "muted"))
        canvas.centre(0, 0, canvas.width, (f" {fit(entry.name, inside.width - 2)} ", f"{ink} bold"))

        # The rule has first call on the room, then the art, the flavour and the odds.
        rule_rows = len(wrap(entry.rule, inside.width))
        art_rows = _ART_ROWS if inside.height - rule_rows > _ART_ROWS else DIE_HEIGHT
        stage, rest = inside.split_horizontal(art_rows)
        self._draw_art(canvas, stage, entry)
        y = canvas.paragraph(rest.shrink((1, 0, 0, 0)), entry.rule) + 1
        if entry.flavour:
            y = canvas.paragraph(_below(inside, y), entry.flavour, "muted italic") + 1
        if roomy:
            self._draw_odds(canvas, _below(inside, y + 1), entry)

    def _draw_art(self, canvas: Canvas, stage: Region, entry: Entry) -> None:
        ink = entry_ink(entry)
        if picture := self._picture(entry, small=stage.height < _ART_ROWS):
            picture.draw(canvas, *_centred(stage, picture.width, picture.height), ink)
            return
        x, y = _centred(stage, DIE_WIDTH, DIE_HEIGHT)
        if entry.kind == "die":
            draw_shape(canvas, x, y, f"d{entry.key}", entry.key, ink, "bold")
        elif entry.key == "coin":
            draw_shape(canvas, x, y, "coin", "○", ink, "bold")
        else:
            draw_shape(canvas, x, y, f"d{len(self.components.node_die)}", "?", ink, "bold")

    def _picture(self, entry: Entry, small: bool) -> Art | None:
        match entry.kind:
            case "mod":
                return art("mecha/west")
            case "mob":
                return mob_sizes(entry.key, self.components.mobs[entry.key].rank)[-1 if small else 0]
            case "scrap":
                return art("scrap")
        return art("cell") if entry.key in CELLS else None

    def _draw_odds(self, canvas: Canvas, area: Region, entry: Entry) -> None:
        odds = starting_odds(self.components, entry)[: max(0, area.height - 1)]
        if not odds:
            return
        canvas.put(area.x, area.y, fit(_ODDS_TITLE, area.width), "muted")
        label_width = 4 if entry.kind == "mob" else 14
        length = area.width - label_width - 6
        for y, (label, chance) in enumerate(odds, area.y + 1):
            filled = round(chance * length)
            canvas.put(area.x, y, fit_name(label, label_width))
            bar = (("■" * filled, entry_ink(entry)), ("·" * (length - filled), "line"))
            canvas.spans(area.x + label_width + 1, y, bar)
            canvas.right(area.right, y, (percent(chance), ""))


def _below(area: Region, y: int) -> Region:
    return Region(area.x, y, area.width, max(0, area.bottom - y))


def _centred(area: Region, width: int, height: int) -> tuple[int, int]:
    return area.x + (area.width - width) // 2, area.y + (area.height - height + 1) // 2
