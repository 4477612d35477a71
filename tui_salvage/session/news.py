"""What to tell the player about the record when a match ends."""

from contextlib import suppress
from threading import Event

from tui_salvage.record.news import News, news_of
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.match.game import Match
from tui_salvage.session.daily import today
from tui_salvage.session.match import Session
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.news import news_lines
from tui_salvage.words.skill import game_line


def record_news(session: Session) -> News | None:
    """What a finished game has changed in the record. None if the save folder cannot be read."""
    with suppress(SaveError):
        return News("contract") if session.is_contract else news_of(session.game, session.path, list_saves())
    return None


def closing_news(session: Session, news: News | None) -> list[str]:
    """When the next daily opens, the rating's line, and two that compare the games of a pair."""
    if news is None:
        return ["Not rated: the save folder cannot be read."]
    return news_lines(news, Cast.of(session.header.players), session.header.daily, today())


def work_ahead(game: Match, stop: Event | None = None, most: int | None = None) -> None:
    """Have the coach catch up with a game in play, so that a hint, the grading and the review need not wait.

    It takes the position in hand first, then at most so many of the decisions that led to it.
    """
    from tui_salvage.ai.coach.analysis import analyse  # NumPy loads only if it is needed.
    from tui_salvage.session.commentary import commentary

    steps, comments = tuple(game.steps), commentary(game.header)
    if steps[-1].state.result:
        return
    analyse(steps[-1].state, stop)
    with comments:
        for number in comments.missing(steps)[::-1][:most]:
            if stop and stop.is_set():
                return
            comments.on(steps, number, stop)


def coachs_news(session: Session, news: News | None, stop: Event | None = None) -> list[str]:
    """Grades the game that has just ended. There is no line for one that is not graded."""
    from tui_salvage.session.grading import grade_game  # NumPy loads only if it is needed.

    if news is None or news.rating in ("contract", "copy"):
        return []
    try:
        note = grade_game(session.game, stop)
    except SaveError:
        return ["Not graded: the save folder cannot be written."]
    return [game_line(note)] if note and note.decisions else []
