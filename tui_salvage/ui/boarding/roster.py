"""The sidebar's lists: the crew, the hostiles in sight, and those that have gone from it."""

from typing import NamedTuple

from textual.geometry import Region, Size

from tui_salvage.boarding.state import Figure
from tui_salvage.boarding.wreck import cell_name
from tui_salvage.ui.boarding.deck import Aim, OnDeck
from tui_salvage.ui.boarding.sprites import GLYPH, LARGE, SMALL, look_of, stamp
from tui_salvage.ui.widgets.canvas import Canvas, Span, first_that_fits, fit, fit_list, span_width
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.describe import doings, gauges, readiness, troubles, weapon_in_hand
from tui_salvage.words.boarding.knowledge import Knowledge, Thing, is_threat
from tui_salvage.words.boarding.names import figure_name

_NAME_WIDTH = 9
_PIPS_FROM = 36
"""The width from which HP is drawn as well as counted."""


class _Style(NamedTuple):
    """A layout of the roster: the rows for a member and for a hostile, and the size of their pictures."""

    member: int
    hostile: int
    picture: Size

    def rows_for(self, member: Figure) -> int:
        return self.member if member.is_aboard and member.fate != "dead" else 1


_STYLES = (
    _Style(4, 4, LARGE),
    _Style(3, 3, SMALL),
    _Style(2, 2, GLYPH),
    _Style(1, 2, GLYPH),
    _Style(1, 1, GLYPH),
)


class Roster(Picture):
    aim = Aim()

    def __init__(self, known: Knowledge) -> None:
        super().__init__()
        self.known = known
        self._style = _STYLES[-1]

    @property
    def _lost(self) -> list[Figure]:
        return [hostile for hostile, _ in self.known.out_of_sight if is_threat(hostile)]

    def fit_into(self, rows: int, cell: Size) -> int:
        """Choose the fullest style that fits these rows and the map's cell size, and return its height."""
        styles = [style for style in _STYLES if style.picture.height <= cell.height]
        self._style = next((style for style in styles if self._height(style) <= rows), styles[-1])
        return self._height(self._style)

    def _height(self, style: _Style) -> int:
        crew = 1 + sum(style.rows_for(member) for member in self.known.state.crew) + (style.member == 1)
        threats = len(self.known.threats)
        return crew + bool(threats) + threats * style.hostile + bool(self._lost)

    def draw(self, canvas: Canvas) -> None:
        canvas.rule(0, ("Crew", "muted"))
        y, style = 1, self._style
        for member in self.known.state.crew:
            # However tight it is, the member who is acting shows their weapon.
            height = max(style.rows_for(member), 2 * (member.id == self.aim.who))
            self._draw_member(canvas, Region(0, y, canvas.width, height), member)
            y += height
        if self.known.threats:
            canvas.rule(y, ("In sight", "muted"))
            y += 1
        for hostile in self.known.threats:
            self._draw_hostile(canvas, Region(0, y, canvas.width, style.hostile), hostile)
            y += style.hostile
        if self._lost:
            places = ", ".join(f"{hostile.id} at {cell_name(hostile.at)}" for hostile in self._lost)
            canvas.spans(1, y, [("Last seen ", "muted"), (fit(places, canvas.width - 11), "east")])

    def _draw_picture(self, canvas: Canvas, area: Region, figure: Figure) -> int:
        """Draw a figure as the map has it, and return the column after it."""
        size = GLYPH if self.is_ascii else self._style.picture
        look = look_of(self.known.state.catalogue, Thing(figure.fate, figure))
        place = Region(1, area.y, size.width, min(size.height, area.height))
        stamp(canvas, place, look.rows(place.size), look.ink if figure.is_aboard else "muted")
        if figure.is_aboard:
            canvas.spot(area, OnDeck(figure.at))
        return size.width + 2

    def _health(self, figure: Figure, ink: str) -> list[Span]:
        hp, most = figure.sheet.hp, figure.profile.max_hp
        if self.size.width < _PIPS_FROM or most > self.size.width - _PIPS_FROM + 8:
            return [(f"♥{hp}/{most} ", ink)]
        return [(f"♥{hp}/{most} ", ink), ("■" * hp, ink), ("·" * (most - hp) + " ", "muted")]

    def _draw_member(self, canvas: Canvas, area: Region, member: Figure) -> None:
        state, is_acting = self.known.state, member.id == self.aim.who
        left = self._draw_picture(canvas, area, member)
        ink = "west bold reverse" if is_acting else "west bold" if member.is_up else "muted"
        canvas.put(0, area.y, "►" * is_acting, "west bold")
        canvas.put(left, area.y, fit(figure_name(member), _NAME_WIDTH - 1), ink)
        health = self._health(member, "bad bold" if 2 * member.sheet.hp <= member.profile.max_hp else "good")
        x = canvas.spans(left + _NAME_WIDTH, area.y, health * member.is_up)
        ills, turn = ", ".join(troubles(state, member)), readiness(state, member)
        if not member.is_up or (ills and area.height == 1):
            is_safe = member.exit == "extracted" and member.fate == "standing"
            canvas.put(x, area.y, fit(ills, canvas.width - x), "good" if is_safe else "bad")
            return
        canvas.right(canvas.width - 1, area.y, (turn, "bold" if turn == "ready" else "muted"))
        if area.height == 1:
            return
        weapon = weapon_in_hand(state, member)
        notes = [(f"{ills} ", "bad bold")] * bool(ills)
        room = canvas.width - left - (span_width(notes) if area.height == 2 else 0)
        # The end of a weapon's name says more than its make.
        weapon = first_that_fits(max(_NAME_WIDTH + 1, room), weapon, " ".join(weapon.split()[-2:]))
        x, y = canvas.put(left, area.y + 1, weapon) + 1, area.y + 1
        if area.height > 2:
            x, y = left, y + 1
        x = canvas.spans(x, y, notes)
        canvas.put(x, y, first_that_fits(canvas.width - x, ", ".join(gauges(member)), ""), "muted")

    def _draw_hostile(self, canvas: Canvas, area: Region, hostile: Figure) -> None:
        left = self._draw_picture(canvas, area, hostile)
        doing = doings(self.known.state, hostile)
        if area.height == 1:
            x = canvas.put(left, area.y, f"♥{hostile.sheet.hp} ", "east")
            canvas.put(x, area.y, fit_list(doing, canvas.width - x))
            return
        x = canvas.put(left, area.y, fit(figure_name(hostile), canvas.width - left - 8), "east bold")
        canvas.spans(x + 1, area.y, self._health(hostile, "east"))
        canvas.put(left, area.y + 1, fit_list(doing, canvas.width - left))
