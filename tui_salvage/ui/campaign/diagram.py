"""The mecha's damage as a picture, with its gauges and hardpoints beside it."""

from collections.abc import Mapping
from functools import cache

from tui_salvage.assets import read_text
from tui_salvage.boarding.wreck import Location
from tui_salvage.campaign.mecha import GAUGES, LOCATIONS, WORST_GRADE
from tui_salvage.campaign.state import State
from tui_salvage.ui.widgets.art import Art
from tui_salvage.ui.widgets.canvas import Canvas, fit_name
from tui_salvage.words.campaign.names import mod_name
from tui_salvage.words.names import brief, sentence

HEIGHT = 7
_LEFT, _WIDTH, _SIDE = 17, 20, 57
# Each label's row, and whether it stands to the right of the picture.
_CALLOUTS: Mapping[Location, tuple[int, bool]] = {
    "sensors": (0, False),
    "bridge": (1, True),
    "weapons": (2, False),
    "shields": (3, True),
    "hyperspace": (4, True),
    "engines": (6, False),
}


@cache
def _pixels() -> list[str]:
    """The diagram's rows of pixels. A digit marks the location that has that number on the d6."""
    return read_text("art/mecha/diagram.txt").splitlines()


@cache
def _part(mark: str, is_shattered: bool = False) -> Art:
    """The picture of one part. An offline one loses every other pixel, so that it shows without colour."""
    return Art(
        [
            "".join(".#"[pixel == mark and not (is_shattered and (x + y) % 2)] for x, pixel in enumerate(row))
            for y, row in enumerate(_pixels())
        ]
    )


def draw_diagram(canvas: Canvas, top: int, state: State, width: int) -> None:
    _part("#").draw(canvas, _LEFT, top, "muted")
    for number, location in enumerate(LOCATIONS, start=1):
        is_offline = location in state.mecha.offline
        _part(str(number), is_offline).draw(canvas, _LEFT, top, "bad" if is_offline else "west")
        _draw_callout(canvas, top, state, location, str(number))
    _draw_side(canvas, top, state, width)


def _draw_callout(canvas: Canvas, top: int, state: State, location: Location, mark: str) -> None:
    row, is_right = _CALLOUTS[location]
    columns = [x for line in _pixels()[2 * row : 2 * row + 2] for x, dot in enumerate(line) if dot == mark]
    if location not in state.mecha.offline:
        text, ink = LOCATIONS[location].name, "muted"
    elif location in state.mended.offline:
        text, ink = f"{LOCATIONS[location].name} OUT", "bad bold"
    else:
        text, ink = f"{LOCATIONS[location].name} bench", "accent"
    if is_right:
        canvas.put(_LEFT + max(columns) + 2, top + row, "╌" * (_WIDTH - max(columns)), "line")
        canvas.put(_LEFT + _WIDTH + 3, top + row, text, ink)
    else:
        canvas.put(_LEFT - 2, top + row, "╌" * (min(columns) + 1), "line")
        canvas.right(_LEFT - 3, top + row, (text, ink))


def _draw_side(canvas: Canvas, top: int, state: State, width: int) -> None:
    mecha, room = state.mecha, width - _SIDE - 1
    for y, gauge in enumerate(GAUGES, start=top):
        wear = mecha.wear(gauge)
        ink = "bad bold" if wear.penalty else "accent"
        bar = ("■" * wear.grade, ink), ("·" * (WORST_GRADE - wear.grade), "muted")
        canvas.spans(
            _SIDE, y, ((f"{sentence(gauge):<10}", ""), *bar, (f" {wear.grade}", ink * bool(wear.grade)))
        )
    canvas.put(_SIDE, top + 2, f"{'Frame':<10}{mecha.frame}")
    for slot in range(mecha.hardpoints):
        y = top + HEIGHT - mecha.hardpoints + slot
        if slot >= len(mecha.fitted):
            canvas.put(_SIDE, y, "free hardpoint", "muted")
        elif fault := mecha.faults.get(mecha.fitted[slot]):
            name = brief(mod_name(state, mecha.fitted[slot]), room - len(fault.state) - 2)
            canvas.put(_SIDE, y, f"{name}: {fault.state}", "bad bold")
        else:
            canvas.put(_SIDE, y, fit_name(mod_name(state, mecha.fitted[slot]), room))
