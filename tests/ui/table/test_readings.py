from itertools import pairwise, product

import pytest
from msgspec.structs import replace
from textual.geometry import Region, Size

from tests.tables import box, table
from tests.ui.table.drawing import FIVE_SIZES, WholeCanvas, drawn, pane_of, table_size, text_of
from tui_salvage.ui.table.board import Board
from tui_salvage.ui.table.dashboard import Dashboard
from tui_salvage.ui.table.floor_plan import floor_plan
from tui_salvage.ui.table.header import ROOMY, TALLEST
from tui_salvage.ui.table.sun import draw_sun


def dashboard(state, terminal, seat=0):
    size = floor_plan(table_size(*terminal), 0).west.size
    return text_of(drawn(pane_of(Dashboard, state, seat), size))


@pytest.mark.parametrize("terminal", FIVE_SIZES)
@pytest.mark.parametrize(("track", "mark"), [("fuel", "■"), ("hp", "♥")])
def test_no_two_values_of_a_gauge_draw_alike_and_no_bar_is_scaled(terminal, track, mark):
    seen = set()
    values = [(value, most) for value, most in product(range(1, 21), (4, 6, 7, 9, 12, 20)) if value <= most]
    for value, most in values:
        cards = box(start=replace(box().start, **{track: most}))
        text = dashboard(table({track: value}, components=cards), terminal)
        assert text.count(mark) in (0, value)
        seen.add(text)
    assert len(seen) == len(values)


@pytest.mark.parametrize("terminal", FIVE_SIZES)
def test_a_dashboard_shows_what_the_mods_add_up_to(terminal):
    state = table({"mods": ["ram-prow", "servo-fists"]}, {"mods": ["blast-shield", "cell-cradle"]})
    assert all(total in dashboard(state, terminal) for total in ("Attack +6", "Defend +3", "Mobs +3"))
    assert all(total in dashboard(state, terminal, 1) for total in ("Attack +2", "Defend +5", "cradle"))


@pytest.mark.parametrize(
    ("dice", "left"), [([4, 6, 8, 10, 12], "d20"), ([6, 8, 10], "d4,12,20"), ([6], "5 dice")]
)
def test_the_smallest_board_shows_the_dice_left_to_seed(dice, left):
    canvas = drawn(pane_of(Board, table({"dice": dice})), Size(80, 12))
    assert text_of(canvas, Region(0, 10, 9, 2)).split() == ["To", "seed", *left.split()]


@pytest.mark.parametrize("height", [ROOMY, TALLEST])
def test_the_sun_is_a_whole_disc_that_only_swells(height):
    pixels = []
    for round_ in range(1, 25):
        canvas = WholeCanvas(2 * height + 8, height)
        draw_sun(canvas, Region(0, 0, canvas.width, height), round_ / 24)
        rows = [sum(char in halves for char in row) for row in canvas.chars for halves in ("▀█", "▄█")]
        disc = [width for width in rows if width]
        assert rows == rows[::-1]
        assert len(disc) == max(disc) > disc[0]
        pixels.append(sum(disc))
    assert all(before <= after for before, after in pairwise(pixels))
    assert pixels[-1] > 3 * pixels[0]
