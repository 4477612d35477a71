import pytest

from tests.tables import table
from tests.ui.driver import LARGE, SMALL, playing, saved_game, session_at
from tui_salvage.saves.match import read_match
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.remarks import fresh_remark

PLAYERS = ("human", "veteran:hoarder")


@pytest.mark.parametrize("size", [SMALL, (120, 30), (120, 35), LARGE])
async def test_the_greeting_shows_at_any_size_and_goes_after_a_turn(size):
    session = session_at(table(), PLAYERS)
    opening_words = f'"{fresh_remark(session.steps, Cast.of(PLAYERS)).text[:12]}'
    async with playing(session, size) as person:
        await person.sees(opening_words, "Badger, veteran", "Round 1/24", "Log")
        log = person.app.screen.view.journal.region
        await person.press("enter")
        await person.sees("Round 2/24")
        assert opening_words not in person.text
        assert person.app.screen.view.journal.region == log


async def test_the_setting_silences_the_rival():
    session = session_at(table(), PLAYERS)
    async with playing(session, remarks="off") as person:
        await person.sees("Move from W", "Cells 0:0")
        assert '"' not in person.text


async def test_a_replay_shows_what_the_game_did():
    match = read_match(saved_game())
    async with playing(match) as person:
        await person.sees(fresh_remark(match.steps[:1], Cast.of(match.header.players)).text[:12])


async def test_an_alert_and_a_remark_show_together():
    session = session_at(table({"at": "Y1"}, {"at": "Y4", "cells": ["blue", "green"]}), PLAYERS)
    async with playing(session) as person:
        await person.sees("Badger can win at Y3", fresh_remark(session.steps, Cast.of(PLAYERS)).text[:12])
