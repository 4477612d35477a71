"""One mecha's dashboard."""

from textual.geometry import Region

from tui_salvage.engine import Mech, Seat
from tui_salvage.engine.score import haul_points, score
from tui_salvage.ui.canvas import Canvas, Span, first_that_fits, fit
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.table.frames import Frame
from tui_salvage.ui.table.pane import ARROWS, Pane, pile
from tui_salvage.words.names import Cast, mod_name, nickname


def gauge(value: int, most: int, room: int, marks: str, ink: str) -> list[Span]:
    """A bar of `marks`, full then empty, scaled down if it is longer than `room`."""
    length = min(most, room)
    full = -(-value * length // most)
    ink = "bad bold" if value <= 1 else ink
    return [(marks[0] * full, ink), (marks[1] * (length - full), "line"), (f" {value}", "bold")]


class Dashboard(Pane):
    def __init__(self, frame: Frame, cast: Cast, seat: Seat) -> None:
        super().__init__(frame, cast)
        self.seat = seat

    @property
    def mech(self) -> Mech:
        return self.frame.state.mechs[self.seat]

    def draw(self, canvas: Canvas) -> None:
        mech, width = self.mech, canvas.width - 2
        self._draw_title(canvas)
        x = canvas.spans(1, 1, [("FUEL ", "muted"), *gauge(mech.fuel, mech.rig.max_fuel, 7, "■·", "accent")])
        x = canvas.spans(x + 2, 1, [("HP ", "muted"), *gauge(mech.hp, mech.rig.max_hp, 6, "♥·", "good")])
        canvas.spans(x + 2, 1, [("POWER ", "muted"), (str(mech.rig.power), "bold")])
        self._draw_holdings(canvas, 2, width)
        self._draw_mods(canvas, Region(1, 3, width, 1))

    def _draw_title(self, canvas: Canvas) -> None:
        state, ink = self.frame.state, SEAT_INKS[self.seat]
        name = f"{ARROWS[self.seat]} {fit(self.cast.names[self.seat], 10)}"
        title: list[Span] = [(name, f"{ink} bold")]
        if self.mech.reboot:
            title.append((" rebooting", "bad"))
        title += [(f" ◆{cell[0].upper()}", f"{cell} bold") for cell in self.mech.cells]
        canvas.rule(0, *title)
        points: list[Span] = [(f" {score(state, self.seat).total}", f"{ink} bold")]
        if at_risk := haul_points(state, self.seat):
            points.append((f"+{at_risk}", "loot"))
        canvas.right(canvas.width - 1, 0, *points, (" pts ", "muted"))

    def _draw_holdings(self, canvas: Canvas, y: int, width: int) -> None:
        mech = self.mech
        banked, haul = pile(mech.dice, mech.scrap), pile(mech.haul_dice, mech.haul_scrap)
        roomy = len(banked) + len(haul) + len("Banked   At risk ") <= width
        x = canvas.spans(1, y, [("Banked " if roomy else "Bank ", "muted"), (banked or "-", "")])
        if haul:
            canvas.spans(x + 1 + roomy, y, [("At risk " if roomy else "Risk ", "muted"), (haul, "loot bold")])

    def _draw_mods(self, canvas: Canvas, area: Region) -> None:
        names = [mod_name(self.frame.state.components, key) for key in self.mech.mods]
        x = canvas.put(area.x, area.y, "Mods ", "muted")
        room = area.right - x
        short = [nickname(name) for name in names]
        clipped = (" ".join(fit(name, most) for name in short) for most in range(9, 2, -1))
        canvas.put(x, area.y, first_that_fits(room, ", ".join(names) or "-", ", ".join(short), *clipped))
