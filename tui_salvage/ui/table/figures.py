"""The pictures of what stands on a node, each as large as the node allows."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from tui_salvage.engine import Node, Seat, State
from tui_salvage.engine.board import CAMPS, SITES
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.widgets.art import Art, art, die_art, mob_sizes
from tui_salvage.ui.widgets.canvas import Canvas

_SCENERY = "muted dim"


class Figure(NamedTuple):
    sizes: tuple[Art, ...]
    """The largest first."""
    ink: str
    is_foe: bool = False
    """Whether it is being fought. It is then seen, even if it crowds the mecha out."""

    def sizes_within(self, room: Size) -> list[Art]:
        return [one for one in self.sizes if one.width <= room.width and one.height <= room.height]


def _figure(ink: str, *names: str) -> Figure:
    return Figure(tuple(map(art, names)), ink)


def mecha_figure(seat: Seat) -> Figure:
    side = SEAT_INKS[seat]
    return _figure(side, f"mecha/{side}-large", f"mecha/{side}", f"mecha/{side}-small")


def figures_at(state: State, node: Node, standing: Sequence[Seat], is_fought: bool) -> list[Figure]:
    """A node's figures, the most important first: mecha, a mob, a cell, loot, or else its scenery."""
    here = state.contents(node)
    figures = [
        mecha_figure(seat)._replace(ink="line") if state.mechs[seat].reboot else mecha_figure(seat)
        for seat in standing
    ]
    if here.mob:
        rank = state.components.mobs[here.mob].rank
        return [*figures, Figure(mob_sizes(here.mob, rank), "mob", is_fought)]
    if SITES.get(node) in state.site_cells:
        figures.append(_figure(SITES[node], "cell-large", "cell-medium", "cell"))
    figures += [Figure((die_art(die, False), die_art(die, True)), "loot") for die in reversed(here.dice)]
    if here.scrap:
        figures.append(_figure("loot", "scrap-large", "scrap-medium", "scrap"))
    if not figures and node in CAMPS:
        return [_figure(_SCENERY, "camp-large", "camp-medium", "camp")]
    if not figures and node in SITES:
        return [_figure(_SCENERY, "wreck-large", "wreck-medium", "wreck")]
    return figures


def draw_figures(canvas: Canvas, area: Region, figures: Sequence[Figure], flash: str | None) -> None:
    """Draw the figures side by side, as many as there is room for."""
    shown: list[tuple[Art, str]] = []
    room = area.width
    for figure in figures:
        if sizes := figure.sizes_within(Size(room, area.height)):
            shown.append((sizes[0], flash or figure.ink))
            room -= sizes[0].width + 1
        elif figure.is_foe and shown:
            draw_figures(canvas, area, [figure], flash)
            return
        else:
            break
    x = area.x + (room + 1) // 2
    for picture, ink in shown:
        picture.draw(canvas, x, area.bottom - picture.height - (area.height - picture.height) // 3, ink)
        x += picture.width + 1
