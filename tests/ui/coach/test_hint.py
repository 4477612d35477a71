from threading import Event

import pytest

from tests.puzzles.examples import ONE_FROM_LAUNCH
from tests.tables import table
from tests.ui.driver import blundered_game, playing, session_at
from tests.ui.scenes import finished
from tui_salvage.ai.coach.analysis import Analysis
from tui_salvage.engine import Move, parse_action
from tui_salvage.saves.games import verify_save
from tui_salvage.saves.match import read_match
from tui_salvage.session.match import Session


async def test_a_hint_ranks_the_moves_marks_the_game_and_leaves_the_dice_alone():
    hinted = Session.new(("human", "pilot"), 7)
    async with playing(hinted) as person:
        await person.next_decision()
        await person.press("h")
        await person.choose("Show a hint")
        await person.sees("Hint: chances", "Move G1", "Move Y1", "Move B1", "e explain")
        await person.press("escape")
        await person.sees("Move from W")
        await person.press("h")
        await person.click("Move B1")
        await person.until(lambda: len(hinted.steps) > 2)
    with Session.new(("human", "pilot"), 7) as unaided:
        steps = [unaided.play(parse_action(notation)) for notation in ("move B1", "load d6")]
    assert hinted.steps[1:3] == steps
    assert verify_save(hinted.path).marks == ("assisted",)


@pytest.mark.parametrize(
    ("answer", "played"), [("Go on", "Y1"), ("Think again", "Y3"), ("See the hint", "Y3")]
)
async def test_the_tutor_speaks_up_before_a_blunder(answer, played):
    session = session_at(ONE_FROM_LAUNCH)
    async with playing(session, tutor="blunder") as person:
        await person.next_decision()
        await person.press("left", "enter")
        await person.sees("Move Y1? That looks like a blunder")
        assert len(session.steps) == 1
        await person.choose(answer)
        if answer != "Go on":
            await person.next_decision()
            await person.press(*["right"] * (answer == "Think again"), "enter")
        await person.until(lambda: len(session.steps) > 1)
    assert (session.steps[1].action, session.marks) == (Move(played), ("assisted",))


async def test_the_tutors_hint_explains_the_move_that_was_tried():
    async with playing(session_at(ONE_FROM_LAUNCH), tutor="blunder") as person:
        await person.next_decision()
        await person.press("left", "enter")
        await person.choose("See the hint")
        await person.until(lambda: "going y1-" in " ".join(person.text.lower().split()))


@pytest.mark.parametrize(("tutor", "speaks"), [("blunder", False), ("mistake", True), ("doubtful", True)])
async def test_the_tutor_speaks_from_the_grade_that_is_set(tutor, speaks, monkeypatch):
    monkeypatch.setattr(Analysis, "cost", lambda self, action: 0.1)
    session = session_at(ONE_FROM_LAUNCH)
    async with playing(session, tutor=tutor) as person:
        await person.next_decision()
        await person.press("left", "enter")
        await person.until(lambda: len(session.steps) > 1 or "Think again" in person.text)
        assert ("That looks like a mistake" in person.text) == speaks


async def test_the_coach_works_ahead_while_the_player_thinks_and_marks_nothing():
    session = Session.new(("pilot", "human"), 7)
    async with playing(session) as person:
        await person.next_decision()
        await person.until(lambda: not person.app.screen.coach.commentary.missing(session.steps))
    assert session.marks == ()


async def test_a_review_finds_the_mistake_and_lets_it_be_tried_again():
    match = read_match(blundered_game())
    async with playing(match) as person:
        await person.press("v")
        await person.sees("Your chances")
        await person.until(lambda: "thinking" not in person.text)
        await person.press("s")
        await person.sees("Blunders", "Chances given away", "The deal")
        await person.press("escape", "end", "enter")
        await person.sees("Best: move")
        mistaken = person.app.screen.view.frame.state
        await person.click("retry")
        assert (await person.next_decision()).state == mistaken
        assert person.app.screen.session.marks == ("practice",)


async def test_the_rival_stops_thinking_when_the_game_is_left(monkeypatch):
    def think_until_stopped(session, stop):
        stopped.append(stop.wait(10))

    stopped = []
    monkeypatch.setattr(Session, "think", think_until_stopped)
    async with playing(session_at(table(turn=1))) as person:
        await person.press("escape")
        await person.choose("Title screen")
        await person.until(lambda: stopped)
    assert stopped == [True]


async def test_the_end_screen_refuses_to_review_what_the_rules_do_not_allow():
    async with playing(finished("count")()) as person:
        await person.choose("Review: mistakes and luck")
        await person.sees("cannot review")
        assert "Rematch" in person.text


async def test_the_arrows_never_wait_for_a_reason(monkeypatch):
    ready = Event()
    monkeypatch.setattr(
        "tui_salvage.ui.match.screen.hint_reason", lambda *_, **__: ready.wait(30) and ["Because."]
    )
    async with playing(session_at(ONE_FROM_LAUNCH)) as person:
        await person.next_decision()
        await person.press("h", "enter")
        await person.sees("Thinking...")
        await person.press("down")
        assert person.picker.cursor == 1
        ready.set()
        await person.sees("Because.")
