import threading
from contextlib import closing

from msgspec.structs import replace

from tests.bots import soon
from tests.session.test_grading import aimless_game
from tui_salvage.ai.coach.analysis import analyse
from tui_salvage.engine import legal_actions
from tui_salvage.session import coach as module
from tui_salvage.session.coach import Coach
from tui_salvage.session.commentary import Commentary
from tui_salvage.session.match import Session


def test_a_position_is_searched_once_and_in_the_coachs_own_thread():
    state = aimless_game().steps[0].state
    with closing(Coach()) as coach:
        first, thread = coach.ask(state, lambda analysis: (analysis, threading.current_thread())).result()
        assert coach.ask(replace(state), lambda analysis: analysis).result() is first
    assert thread is not threading.current_thread()


def test_thinking_ahead_comments_on_the_game_so_far_but_not_on_a_decision_taken_back():
    with Session.new(("human", "human"), 5) as session, closing(Coach(session.header)) as coach:
        first, second, *_ = legal_actions(session.state)
        session.play(first)
        coach.think_ahead(session.steps)
        assert soon(lambda: Commentary.of(session.header).missing(session.steps) == [])
        session.undo(0)
        session.play(second)
        assert coach.commentary.missing(session.steps) == [0]


def test_a_question_interrupts_thinking_ahead_which_then_starts_that_comment_again(monkeypatch):
    game, started, searches = aimless_game(), threading.Event(), []
    steps = game.steps[:2]

    def slow_at_first(state, stop):
        searches.append(state)
        if searches == [steps[1].state, steps[0].state]:
            started.set()
            assert stop.wait(30)
        return analyse(state, stop)

    monkeypatch.setattr(module, "analyse", slow_at_first)
    with closing(Coach(game.header)) as coach:
        coach.think_ahead(steps)
        assert started.wait(30)
        assert coach.ask(steps[1].state, lambda _: coach.commentary.missing(steps)).result() == [0]
        assert soon(lambda: coach.commentary.missing(steps) == [])
    assert searches.count(steps[0].state) == 2
