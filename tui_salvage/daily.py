"""The daily challenge: one game a day, the same for everyone."""

from datetime import UTC, date, datetime

from tui_salvage.saves.folder import MatchSummary, list_saves
from tui_salvage.seating import seat_players
from tui_salvage.session import Session

RIVAL = "pilot"


def today() -> date:
    return datetime.now(UTC).date()


def daily_session() -> Session:
    """There is one attempt: if today's game has been started or finished, this is that game."""
    day = today()
    for save in list_saves():
        if isinstance(save, MatchSummary) and save.header.daily == day:
            return Session.resume(save.path)
    seed = int(f"{day:%Y%m%d}")
    return Session.new(seat_players(RIVAL, "random", seed), seed, daily=day)
