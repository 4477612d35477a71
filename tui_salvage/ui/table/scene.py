"""The animated scene of a big moment, on a card that takes the board's place."""

from functools import cache

from textual.geometry import Region, Size

from tui_salvage.assets import read_text
from tui_salvage.engine import Seat, other
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.table.frames import Scene
from tui_salvage.ui.widgets.art import Art
from tui_salvage.ui.widgets.canvas import HEAVY, Canvas, fit, wrap

_SET_WIDTH, _SET_HEIGHT = 48, 6
"""The ground that the figures act on, in cells at the smallest scale."""
_CARD_WIDTH = 72


@cache
def _sprite(name: str, scale: int, is_mirrored: bool) -> Art:
    rows = [row[::-1] if is_mirrored else row for row in read_text(f"art/{name}.txt").splitlines()]
    return Art(["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)])


class _Ground:
    """Places a scene's figures as if its mecha came from the left. East's scenes are mirrored."""

    def __init__(self, canvas: Canvas, area: Region, scale: int, seat: Seat) -> None:
        self.canvas, self.area, self.scale, self.is_mirrored = canvas, area, scale, bool(seat)

    def place(
        self, name: str, middle: float, ink: str, lift: float = 0, is_mirrored: bool | None = None
    ) -> None:
        """Draw a figure `middle` columns right of the centre, and `lift` rows above the ground."""
        figure = _sprite(name, self.scale, self.is_mirrored if is_mirrored is None else is_mirrored)
        across = round(middle * self.scale) * (-1 if self.is_mirrored else 1)
        x = self.area.x + (self.area.width - figure.width) // 2 + across
        figure.draw(self.canvas, x, self.area.bottom - figure.height - round(lift * self.scale), ink)

    def mecha(self, seat: Seat, middle: float, ink: str = "") -> None:
        self.place(f"mecha/{SEAT_INKS[seat]}", middle, ink or SEAT_INKS[seat], is_mirrored=False)


def draw_card(canvas: Canvas, size: Size, title: str, ink: str) -> Region:
    """Clear the board, and draw a titled card in its middle. Returns the card's area."""
    card = Region((canvas.width - size.width) // 2, max(0, (canvas.height - size.height) // 2), *size)
    for y in range(canvas.height):
        canvas.put(0, y, " " * canvas.width)
    canvas.box(card, HEAVY, ink)
    heading = f" {fit(title.upper(), card.width - 6)} "
    canvas.centre(card.x, card.y, card.width, (heading, f"{ink} bold reverse"))
    return card


def draw_scene(canvas: Canvas, scene: Scene) -> None:
    moment = scene.moment
    scale = max(1, min((canvas.height - 7) // _SET_HEIGHT, (canvas.width - 4) // _SET_WIDTH, 3))
    width = min(canvas.width, max(_CARD_WIDTH, _SET_WIDTH * scale + 4))
    rows = [(row, line.seat) for line in moment.lines for row in wrap(line.text, width - 4)]
    height = _SET_HEIGHT * scale + len(rows) + 3
    gap = int(canvas.height >= height + 2)
    ink = "bad" if moment.kind == "collapse" else SEAT_INKS[moment.seat]
    card = draw_card(canvas, Size(width, height + 2 * gap), moment.title, ink)
    stage = Region(card.x + 2, card.y + 1 + gap, width - 4, _SET_HEIGHT * scale)
    _place_figures(_Ground(canvas, stage, scale, moment.seat), scene)
    canvas.centre(stage.x, stage.bottom, stage.width, ("▔" * (_SET_WIDTH * scale), "line"))
    for y, (row, seat) in enumerate(rows, start=stage.bottom + 1):
        canvas.centre(card.x, y, width, (row, "bold" if seat is None else f"{SEAT_INKS[seat]} bold"))


def _place_figures(ground: _Ground, scene: Scene) -> None:
    moment, done = scene
    seat, rival = moment.seat, other(moment.seat)
    match moment.kind:
        case "clash":
            ground.mecha(seat, -18 + 7 * done)
            ground.mecha(rival, 11)
            if done == 1:
                ground.place("scenes/spark", 0, "accent", lift=1)
        case "knockout" | "theft":
            ground.mecha(seat, -11)
            if done < 0.5:
                ground.mecha(rival, 11 + 10 * done, "bad")
                ground.place("scenes/spark", 0, "accent", lift=1)
            else:
                ground.place("scenes/fallen", 15, SEAT_INKS[rival], is_mirrored=not ground.is_mirrored)
            if moment.cell:
                ground.place("cell", 12 - 12 * done, moment.cell, lift=1 + 2 * min(1, 3 * done, 1.5 - done))
        case "strike":
            ground.mecha(seat, -16)
            ground.place("scenes/base" if done < 1 else "scenes/base-struck", 13, SEAT_INKS[rival])
            if done < 1:
                ground.place("scenes/shot", -7 + 13 * done, "accent", lift=2)
        case "collapse":
            if done < 0.5:
                ground.mecha(seat, 0, "bad")
            else:
                ground.place("scenes/fallen", 0, SEAT_INKS[seat])
            if moment.spills:
                ground.place("scrap", -10 - 6 * done, "loot")
            if moment.cell:
                ground.place("cell", 10 + 8 * done, moment.cell, lift=3 * done)
