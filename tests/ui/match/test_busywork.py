"""Throws that play themselves, and fighting on."""

import pytest

from tests.tables import table
from tests.ui.driver import playing, session_at
from tui_salvage.ai.coach.analysis import Analysis
from tui_salvage.engine import Load, Move
from tui_salvage.saves.match import read_match
from tui_salvage.session.match import Session

PEOPLE = ("human", "human")


def beside_the_crab():
    """West's next move is to G2, where its d10 will hit three times running."""
    session = Session.new(PEOPLE, 528)
    for node in ("G1", "Y5"):
        session.play(Move(node))
    return session


def actions(session):
    return [step.action for step in session.steps[3:]]


async def commit(person, key="enter"):
    await person.next_decision()
    await person.press(key)
    return await person.next_decision()


async def undo(person):
    await person.press("u")
    await person.choose("Undo")
    return await person.next_decision()


async def test_a_certain_throw_plays_itself_and_undo_goes_back_to_the_move():
    session = Session.new(PEOPLE, 7)
    async with playing(session) as person:
        await person.next_decision()
        await person.press("down")
        await commit(person)
        assert [step.action for step in session.steps[1:]] == [Move("B1"), Load((6,))]
        await person.sees("East: Move", "took 3 scrap")
        assert (await undo(person)).state == session.steps[0].state
        assert len(session.steps) == 1


async def test_enter_fights_on_to_the_win_and_undo_goes_back_to_the_first_throw():
    session = beside_the_crab()
    async with playing(session) as person:
        await commit(person)
        await person.sees("Enter fight on", "t once", "Esc menu")
        await commit(person)
        assert actions(session) == [Move("G2"), *[Load((10,))] * 3]
        await undo(person)
        assert actions(session) == [Move("G2")]


async def test_t_throws_once_and_each_such_throw_can_be_undone():
    session = beside_the_crab()
    async with playing(session) as person:
        await commit(person)
        await commit(person, "t")
        await commit(person, "t")
        assert len(actions(session)) == 3
        await undo(person)
        assert len(actions(session)) == 2


@pytest.mark.parametrize(("key", "throws", "phase"), [("enter", 2, "move"), ("t", 1, "fight")])
async def test_a_certain_fight_for_nothing_stops_only_if_asked(key, throws, phase):
    session = session_at(
        table({"at": "G1", "dice": [6], "mods": ["servo-fists"]}, nodes={"G2": {"mob": "scrap-hound"}}),
        PEOPLE,
    )
    async with playing(session) as person:
        await person.sees("100% to win; it guards nothing", "no loot", "t once")
        await commit(person, key)
        assert (len(session.steps) - 2, session.state.phase) == (throws, phase)


async def test_undo_in_a_resumed_game_also_passes_over_what_played_itself():
    with Session.new(PEOPLE, 7) as session:
        session.play(Move("B1"))
        session.play(Load((6,)))
    async with playing(Session.resume(session.path)) as person:
        await person.next_decision()
        await undo(person)
    assert len(read_match(session.path).steps) == 1


@pytest.mark.parametrize(("answer", "throws"), [("Go on", 3), ("Think again", 1)])
async def test_the_tutor_can_stop_a_fight_that_goes_on_and_speaks_only_once(monkeypatch, answer, throws):
    monkeypatch.setattr(Analysis, "cost", lambda self, action: float(self.state.thrown))
    session = beside_the_crab()
    async with playing(session, tutor="blunder") as person:
        await commit(person)
        await person.press("enter")
        await person.choose(answer)
        await person.next_decision()
        assert actions(session).count(Load((10,))) == throws
