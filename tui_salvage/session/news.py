"""What to tell the player about the record when a match ends."""

from concurrent.futures import CancelledError
from contextlib import suppress

from tui_salvage.record.news import News, news_of
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.folder import list_saves
from tui_salvage.session.coach import Coach
from tui_salvage.session.daily import today
from tui_salvage.session.match import Session
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.news import news_lines
from tui_salvage.words.record import game_line


def record_news(session: Session) -> News | None:
    """What a finished game has changed in the record. None if the save folder cannot be read."""
    with suppress(SaveError):
        return News("contract") if session.is_contract else news_of(session.game, session.path, list_saves())
    return None


def closing_news(session: Session, news: News | None) -> list[str]:
    """The lines for a match's end: the next daily, the rating, and how a pair's two games compare."""
    if news is None:
        return ["Not rated: the save folder cannot be read."]
    return news_lines(news, Cast.of(session.header.players), session.header.daily, today())


def coachs_news(session: Session, news: News | None, coach: Coach) -> list[str]:
    """Grade the game that has just ended, and return the line that reports it, if it is graded."""
    if news is None or news.rating in ("contract", "copy"):
        return []
    try:
        note = coach.grade(session.game).result()
    except CancelledError:
        return []
    except SaveError:
        return ["Not graded: the save folder cannot be written."]
    return [game_line(note)] if note and note.decisions else []
