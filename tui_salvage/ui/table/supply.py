"""What is left to seed, which lies in the map's lower corners: dice on the left, chips on the right."""

from collections.abc import Mapping, Sequence

from textual.geometry import Region

from tui_salvage.engine import Node, State
from tui_salvage.engine.board import CAMPS, LANES
from tui_salvage.engine.pieces import Dice
from tui_salvage.ui.widgets.canvas import Canvas, wrap
from tui_salvage.words.match.names import dice_names
from tui_salvage.words.names import counted

_TITLE = "To seed"


def draw_supply(canvas: Canvas, areas: Mapping[Node, Region], state: State) -> None:
    first, last = areas[LANES[-1][0]], areas[LANES[-1][-1]]
    # The camps' links reach the lowest lane at its middle row.
    top = first.y + (first.height - 1) // 2 + 1
    west, east = (areas[camp] for camp in CAMPS)
    left = Region(west.x, top, first.x - west.x, canvas.height - top)
    right = Region(last.right, top, east.right - last.right, canvas.height - top)
    _draw_corner(canvas, left, _dice_forms(state.supply))
    _draw_corner(canvas, right, _chip_forms(state))


def _dice_forms(dice: Dice) -> list[str]:
    return [dice_names(dice), f"d{','.join(map(str, dice))}", f"{len(dice)} dice"] if dice else ["no dice"]


def _chip_forms(state: State) -> list[str]:
    if not (chips := state.chips):
        return ["no chips"]
    number, worth = (
        counted(len(chips), "chip"),
        sorted(state.components.scrap_points.of([chip]) for chip in chips),
    )
    each = " ".join(f"${points}" for points in worth)
    return [f"{number}\n{each}", f"{number}\n${worth[0]} to ${worth[-1]}", number]


def _draw_corner(canvas: Canvas, area: Region, forms: Sequence[str]) -> None:
    """Draw the supply's title over the first form that fits without breaking a word."""
    whole = [form for form in forms if max(map(len, form.split())) <= area.width] or forms[-1:]
    wrapped = [[row for line in form.splitlines() for row in wrap(line, area.width)] for form in whole]
    rows = next((rows for rows in wrapped if len(rows) < area.height), forms[-1:])
    top = area.y + (area.height > len(rows) + 1)
    canvas.centre(area.x, top, area.width, (_TITLE, "muted"))
    for y, row in enumerate(rows, top + 1):
        canvas.centre(area.x, y, area.width, (row, "loot"))
