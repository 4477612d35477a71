import pytest

from tui_salvage.ui import guard


@pytest.fixture(autouse=True)
def unguarded(request, monkeypatch):
    """A test presses keys faster than any hand, which the guard would take for a held key."""
    if "guarded" not in request.keywords:
        for delay in ("QUIET", "REPEAT", "FIRST_REPEAT"):
            monkeypatch.setattr(guard, delay, 0)
