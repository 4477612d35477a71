"""The reach overlay and routes on the board."""

import re

from tests.tables import table
from tests.ui.driver import playing, session_at
from tests.ui.scenes import midgame, replay
from tui_salvage.ui.table.layout import node_areas


def marks_on(person, node):
    board = person.app.screen.view.board
    area = node_areas(board.size)[node]
    box = " ".join("".join(board.canvas.chars[y][area.x : area.right]) for y in area.line_range)
    return "".join(sorted(re.findall(r"[►◄]\d+!?", box)))


async def test_reach_follows_the_game_until_it_is_turned_off_and_marks_nothing():
    session = session_at(table(), ("human", "human"))
    async with playing(session) as person:
        await person.next_decision()
        assert "►" not in marks_on(person, "G3")
        await person.press("a", "up", "1")
        assert "►3◄3" in marks_on(person, "G3")
        assert "To seed: d4 d6 d8 d10 d12 d20, 12 chips" in person.text
        await person.press("enter")
        await person.sees("Move from E")
        assert "►2◄3" in marks_on(person, "G3")
        await person.press("a")
        assert "►" not in marks_on(person, "G3")
        assert not session.marks


async def test_an_arrival_on_the_last_drop_is_marked():
    async with playing(session_at(table({"at": "G1", "fuel": 1}))) as person:
        await person.next_decision()
        await person.press("a")
        assert "►1!" in marks_on(person, "G2")


async def test_a_click_on_a_far_node_shows_its_route():
    async with playing(session_at(table())) as person:
        await person.next_decision()
        await person.click("B4")
        await person.sees("4 turns, by B1, B2, B3, B4", "2 FUEL left", "at B3")
        assert "►4" in marks_on(person, "B4")


async def test_the_inspector_shows_the_route_by_keys():
    async with playing(midgame()()) as person:
        await person.next_decision()
        await person.press("tab", *["left"] * 6)
        await person.sees("2 turns, by Y1, W", "6 FUEL left")
        assert "►2" in marks_on(person, "W")


async def test_a_replay_shows_reach_too():
    async with playing(replay()) as person:
        await person.press("a")
        assert "►3◄3" in marks_on(person, "Y3")
        await person.press("right")
        assert "►1" in marks_on(person, "W")
