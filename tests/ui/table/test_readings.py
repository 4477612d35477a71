from itertools import pairwise, product

import pytest
from msgspec.structs import replace
from textual.geometry import Region

from tests.tables import box, table
from tests.ui.table.drawing import FIVE_SIZES, WholeCanvas, drawn, pane_of, table_size, text_of
from tui_salvage.engine.lookahead import meeting_odds
from tui_salvage.ui.table.dashboard import Dashboard
from tui_salvage.ui.table.floor_plan import floor_plan
from tui_salvage.ui.table.header import ROOMY, TALLEST, draw_sun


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
def test_a_dashboard_shows_who_would_win_a_clash_and_at_what_cost(terminal):
    west = {"mods": ["ram-prow"], "cells": ["green", "yellow"], "dice": [4, 6, 10]}
    state = table(west, {"cells": ["blue"], "dice": [8, 12, 20]})
    for seat, parts in enumerate((("Attack +5", "isks ◆Y, "), ("Attack +2", "isks the game"))):
        text = dashboard(state, terminal, seat)
        assert all(part in text for part in (*parts, f"wins {meeting_odds(state, seat):.0%}"))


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
