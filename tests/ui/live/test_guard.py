"""Keys at the pace of a real keyboard, on a clock that the tests move."""

import pytest

from tests.ui.clock import HandClock
from tests.ui.driver import playing
from tui_salvage.session.match import Session
from tui_salvage.ui.live.guard import QUIET, REPEAT, CommitGuard

pytestmark = pytest.mark.guarded


class Keyboard:
    """In front of a decision that has been on screen for a second."""

    def __init__(self):
        self.clock, self.commits = HandClock(), []
        self.guard = CommitGuard(self.clock)
        self.guard.show_decision()
        self.clock.advance(1)

    def enter(self, then_wait=0):
        self.guard.press(lambda: self.commits.append(self.clock.now()))
        self.clock.advance(then_wait)


@pytest.mark.parametrize(("first_repeat", "interval"), [(0.25, 0.03), (0.5, 0.09), (0.66, 0.04)])
def test_a_held_key_commits_once(first_repeat, interval):
    keys = Keyboard()
    for wait in (first_repeat, *[interval] * 20, 1):
        keys.enter(wait)
    assert keys.commits == [1]


def test_a_quick_second_press_commits_once_it_is_known_not_to_repeat():
    keys = Keyboard()
    keys.enter(0.3)
    keys.enter(REPEAT / 2)
    assert len(keys.commits) == 1
    keys.clock.advance(REPEAT)
    assert len(keys.commits) == 2


@pytest.mark.parametrize(("event", "commits"), [("other_key", 2), ("show_decision", 1)])
def test_another_key_lets_a_waiting_press_go_and_another_decision_drops_it(event, commits):
    keys = Keyboard()
    keys.enter(0.3)
    keys.enter()
    getattr(keys.guard, event)()
    assert len(keys.commits) == commits
    keys.clock.advance(1)
    assert len(keys.commits) == commits


def test_a_press_that_waited_its_turn_is_judged_by_when_it_arrived():
    keys = Keyboard()
    keys.clock.input_arrived = keys.clock.now()
    keys.guard.show_decision()
    keys.clock.advance(2)
    keys.enter(1)
    assert not keys.commits


async def test_a_burst_commits_once_however_slowly_the_screen_takes_it(monkeypatch):
    session, clock = Session.new(("human", "human"), 2), HandClock()
    async with playing(session, clock=clock) as person:
        await person.next_decision()
        guard = person.app.screen.view.guard
        press = guard.press
        monkeypatch.setattr(guard, "press", lambda commit: (clock.advance(1), press(commit)))
        clock.advance(1)
        await person.send(*["enter"] * 10)
        await person.sees("East: Move")
        assert len(session.steps) == 2


async def test_typing_that_runs_on_into_a_decision_commits_nothing():
    session, clock = Session.new(("human", "human"), 2), HandClock()
    async with playing(session, clock=clock) as person:
        await person.next_decision()
        for key in (*"ok", "space", *"bye", "enter"):
            clock.advance(0.1)
            await person.send(key)
        clock.advance(4 * QUIET)
        await person.pilot.pause()
        assert len(session.steps) == 1
        await person.send("enter")
        await person.until(lambda: len(session.steps) == 2)


async def test_a_digit_pressed_as_a_decision_appears_moves_the_cursor():
    session, clock = Session.new(("human", "human"), 2), HandClock()
    async with playing(session, clock=clock) as person:
        picker = await person.next_decision()
        clock.advance(QUIET / 2)
        await person.send("4")
        assert picker.cursor == 2
        assert len(session.steps) == 1
