"""What stays in sight, and stays the same, however the table is crowded."""

import pytest

from tests.tables import random_game, table
from tests.ui.driver import playing, session_at
from tests.ui.table.drawing import CAST, FIVE_SIZES, drawn, pane_of, table_size, text_of
from tui_salvage.engine.board import NEIGHBOURS, NODES
from tui_salvage.ui.table.board import Board
from tui_salvage.ui.table.dashboard import Dashboard
from tui_salvage.ui.table.floor_plan import floor_plan
from tui_salvage.ui.table.frames import Frame
from tui_salvage.ui.table.header import Header
from tui_salvage.ui.table.layout import node_areas, picture_area, way
from tui_salvage.words.match.digest import digests, latest_turns
from tui_salvage.words.match.prose import tell_game


@pytest.mark.parametrize("terminal", FIVE_SIZES[1:])
def test_the_board_pictures_the_mob_that_is_being_fought(terminal):
    size = floor_plan(table_size(*terminal), 0).board.size

    def picture(mob):
        nodes = {"G2": {"mob": mob, "dice": [20], "scrap": ["resin"]}}
        state = table({"at": "G2"}, nodes=nodes, phase="fight", came_from="G1")
        return text_of(drawn(pane_of(Board, state), size), picture_area(node_areas(size)["G2"]))

    assert picture("scrap-hound") != picture("hull-crab")
    assert "YOU" not in picture("hull-crab")


async def test_no_arrow_works_out_a_clash(monkeypatch):
    async with playing(session_at(table({"dice": [6]}, {"dice": [8]}))) as person:
        await person.sees("wins 31%")
        await person.next_decision()
        monkeypatch.setattr("tui_salvage.ui.table.dashboard.attack_now", None)
        await person.press("up", "down", "tab", "down", "down", "right")
        await person.sees("Inspect: d8", "wins 31%")


def test_long_news_is_shortened_to_keep_the_races():
    steps, shortened = random_game(3), 0
    for count in range(2, len(steps)):
        log = list(tell_game(steps[:count], CAST))
        forms = next((digests(lines) for turn, lines in latest_turns(log) if turn.seat == 1), None)
        if forms and len(forms[-1]) < 28:
            header = Header(Frame(steps[count - 1].state), CAST)
            header.log_lines = log
            row = text_of(drawn(header, (80, 1)))
            assert "Points" in row
            assert any(form in row for form in forms)
            shortened += forms[0] not in row
    assert shortened


def test_the_rivals_style_gives_way_to_the_word_score():
    state = table({}, {"cells": ["blue", "green"], "haul_scrap": ["resin"]})
    size = floor_plan(table_size(80, 24), 0).east.size
    title = text_of(drawn(pane_of(Dashboard, state, 1), size)).splitlines()[0]
    assert ", pilot ◆" in title
    assert "Score" in title


@pytest.mark.parametrize("node", NODES)
def test_each_move_from_a_node_has_keys_of_its_own(node):
    assert len({way(node, to) for to in NEIGHBOURS[node]}) == len(NEIGHBOURS[node])


@pytest.mark.parametrize(
    ("at", "keys", "to"),
    [
        ("W", ("1", "up"), "G1"),
        ("W", ("4", "down"), "B1"),
        ("G1", ("2", "left"), "W"),
        ("G2", ("2", "left"), "G1"),
        ("G3", ("3", "right"), "G4"),
    ],
)
async def test_a_direction_has_the_same_digit_and_arrow_everywhere(at, keys, to):
    async with playing(session_at(table({"at": at}))) as person:
        picker = await person.next_decision()
        for key in keys:
            picker.cursor = picker.targets.index(to) - 1
            await person.press(key)
            assert picker.targets[picker.cursor] == to
        await person.sees(f"[{keys[0]}]{to}", f"►{keys[0]} {way(at, to).arrow} ")
