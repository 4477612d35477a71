"""Lays out the table's panes for a terminal's size."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from textual.geometry import Region, Size

from tui_salvage.ui.table import dashboard, header
from tui_salvage.ui.table.layout import BEST_HEIGHTS, LEAST_HEIGHT, PICTURED_HEIGHT, best_height
from tui_salvage.ui.table.stage import ROOMY_STAGE

_LEAST_STAGE, _MOST_STAGE = 6, 13
_LEAST_LOG = Size(24, 7)
_SIDE, _WIDEST_SIDE = 36, 64
_BESIDE_FROM = 120
"""The width at which a board with pictures leaves room for a column at its side."""
_WIDEST_BOARD = 162
_LINK_ROWS = 2
"""The extra rows that the board needs to show a link between its lanes."""


class FloorPlan(NamedTuple):
    header: Region
    board: Region
    west: Region
    east: Region
    stage: Region
    log: Region


def floor_plan(size: Size, stage_needs: int, stage_rows: int = 0) -> FloorPlan:
    """Lay out the table: dashboards and log go beside the board if it is wide, and otherwise under it."""
    side = max(_SIDE, min(_WIDEST_SIDE, size.width - _WIDEST_BOARD))
    tallest = header.TALLEST + _most_board(size.width - side) + _MOST_STAGE
    if size.width >= _BESIDE_FROM and size.height <= tallest:
        return _side_by_side(size, side, stage_rows)
    return _stacked(size, stage_needs, stage_rows)


def _most_board(width: int) -> int:
    return best_height(width) + 3 * _LINK_ROWS


def _share_rows(height: int, least: Mapping[str, int], wishes: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Share out rows: grant each (part, height) wish in order if it fits. The stage gets the rest."""
    rows = dict(least)
    for part, wish in wishes:
        if 0 < wish - rows[part] <= height - sum(rows.values()):
            rows[part] = wish
    rows["stage"] += height - sum(rows.values())
    return rows


def _first_wishes(width: int, stage_rows: int) -> list[tuple[str, int]]:
    return [
        ("board", PICTURED_HEIGHT),
        ("stage", stage_rows),
        ("header", 2),
        ("board", PICTURED_HEIGHT + _LINK_ROWS),
        ("board", BEST_HEIGHTS[0]),
        ("stage", ROOMY_STAGE),
        ("header", header.ROOMY),
        # Larger pictures come a row a lane sooner than the room for their words.
        *(("board", best - short) for best in BEST_HEIGHTS if best <= best_height(width) for short in (3, 0)),
    ]


def _last_wishes(width: int) -> list[tuple[str, int]]:
    return [
        ("stage", ROOMY_STAGE + 1),
        ("header", header.TALLEST),
        *(("board", rows) for rows in range(BEST_HEIGHTS[0], _most_board(width) + 1, _LINK_ROWS)),
    ]


def _side_by_side(size: Size, side_width: int, stage_rows: int) -> FloorPlan:
    main, side = size.region.split_vertical(size.width - side_width)
    least = {"header": 1, "board": LEAST_HEIGHT, "stage": _LEAST_STAGE}
    wishes = [*_first_wishes(main.width, stage_rows), *_last_wishes(main.width)]
    rows = _share_rows(size.height, least, wishes)
    top, main = main.split_horizontal(rows["header"])
    board, stage = main.split_horizontal(rows["board"])
    # A dashboard grows only while the log stays the taller.
    height = max(rows for rows in dashboard.HEIGHTS if 3 * rows <= size.height or rows <= dashboard.UPRIGHT)
    west, side = side.split_horizontal(height)
    east, log = side.split_horizontal(height)
    return FloorPlan(top, board, west, east, stage, log)


def _stacked(size: Size, stage_needs: int, stage_rows: int) -> FloorPlan:
    width = size.width
    least = {"header": 1, "board": LEAST_HEIGHT, "dashboards": dashboard.HEIGHTS[0], "stage": _LEAST_STAGE}
    dashboards = [("dashboards", rows) for rows in dashboard.HEIGHTS]
    wishes = [*_first_wishes(width, stage_rows), *dashboards, *_last_wishes(width)]
    rows = _share_rows(size.height, least, wishes)
    top, rest = size.region.split_horizontal(rows["header"])
    board, rest = rest.split_horizontal(rows["board"])
    both, bottom = rest.split_horizontal(rows["dashboards"])
    west, east = both.split_vertical(width // 2)
    if bottom.height >= ROOMY_STAGE + _LEAST_LOG.height:
        stage_height = min(_MOST_STAGE, bottom.height - _LEAST_LOG.height)
        return FloorPlan(top, board, west, east, *bottom.split_horizontal(stage_height))
    # Where dice are drawn in their shapes, the stage needs more of the width.
    stage_width = width - max(30, width * 3 // 8) if bottom.height < ROOMY_STAGE else max(76, width - 40)
    stage_width = max(stage_width, stage_needs)
    stage, log = bottom.split_vertical(stage_width if stage_width <= width - _LEAST_LOG.width else width)
    return FloorPlan(top, board, west, east, stage, log)
