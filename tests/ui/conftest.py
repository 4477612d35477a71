import threading
import traceback
from math import inf

import pytest

from tui_salvage.ai.network import Network
from tui_salvage.session.coach import Coach
from tui_salvage.ui.coach import review
from tui_salvage.ui.live import guard


@pytest.fixture(autouse=True)
def unguarded(request, monkeypatch):
    """A test presses keys faster than any hand, which the guard would take for a held key."""
    if "guarded" not in request.keywords:
        for delay in ("QUIET", "REPEAT", "FIRST_REPEAT"):
            monkeypatch.setattr(guard, delay, -inf)


@pytest.fixture(autouse=True)
def full_colour(monkeypatch):
    """The screens are the same whichever terminal runs the tests."""
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(autouse=True)
def no_helpers(monkeypatch):
    monkeypatch.setattr(review, "MOST_HELPERS", 0)  # Another process would search in full.


@pytest.fixture(autouse=True)
def no_catching_up(request, monkeypatch):
    """The coach comments on past decisions in the background. Only its own tests and the monkey need that."""
    if not any(word in request.node.nodeid for word in ("coach", "monkey")):
        monkeypatch.setattr(Coach, "_catch_up", lambda *_: None)


@pytest.fixture(autouse=True)
def no_search_on_the_screens_thread(monkeypatch):
    """Only tests themselves may use the network there, to lay a table."""
    evaluate = Network.evaluate

    def checked(*given):
        callers = (frame.f_globals["__name__"] for frame, _ in traceback.walk_stack(None))
        if threading.current_thread() is threading.main_thread():
            assert not any(caller.startswith("tui_salvage.ui") for caller in callers)
        return evaluate(*given)

    monkeypatch.setattr(Network, "evaluate", checked)
