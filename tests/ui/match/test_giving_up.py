"""Resigning, and a rival's offer to concede."""

import pytest

from tests.choices.match.test_concession import FAR_AHEAD
from tests.ui.clock import HandClock
from tests.ui.driver import playing, session_at
from tui_salvage.engine import Result
from tui_salvage.saves.games import verify_save
from tui_salvage.session.match import Session
from tui_salvage.words.match.characters import lines_for


async def test_resigning_asks_first_and_the_default_plays_on():
    session = Session.new(("human", "pilot"), 7)
    async with playing(session) as person:
        for answer in ("Play on", "You resign"):
            await person.next_decision()
            assert not session.is_over
            await person.press("escape")
            await person.choose("Resign")
            await person.sees("► Play on")
            await person.choose(answer)
        await person.choose("Watch the replay")
        await person.press("end")
        await person.sees("resign")
    assert verify_save(session.path).steps[-1].state.result == Result(1, "resignation")


@pytest.mark.parametrize(("who", "winner"), [("West", 1), ("East", 0)])
async def test_either_of_two_people_can_resign_from_the_palette(who, winner):
    session = Session.new(("human", "human"), 7)
    async with playing(session) as person:
        await person.next_decision()
        await person.press("f2", *"resign")
        await person.until(lambda: "Resign" in person.text and "Settings" not in person.text)
        await person.press("enter")
        await person.choose(f"{who} resigns")
        await person.sees("Rematch")
    assert session.state.result == Result(winner, "resignation")


async def test_accepting_an_offer_wins_an_unmarked_game():
    session = session_at(FAR_AHEAD)
    async with playing(session) as person:
        await person.sees("offers to concede", "►1 Play on")
        await person.until(lambda: any(line in person.text for line in lines_for("pilot", "concede")))
        await person.press("h", "down", "enter")
        await person.sees("Rematch")
    assert (session.state.result, session.marks) == (Result(0, "resignation"), ())


async def test_a_declined_offer_is_not_made_again_but_waits_in_the_menu():
    session = session_at(FAR_AHEAD)
    async with playing(session) as person:
        await person.sees("offers to concede")
        await person.press("enter")
        await person.sees("Move from W")
        await person.press("enter")
        await person.sees("Move from Y1")
        await person.press("escape")
        await person.choose("Accept the rival's offer")
        await person.sees("Rematch")
    assert session.state.result == Result(0, "resignation")


@pytest.mark.guarded
async def test_a_held_enter_does_not_answer_the_offer():
    clock = HandClock()
    async with playing(session_at(FAR_AHEAD), clock=clock) as person:
        offer = await person.next_decision()
        for _ in range(20):
            clock.advance(0.05)
            await person.send("enter")
        clock.advance(1)
        assert await person.next_decision() is offer
        await person.sees("offers to concede")
