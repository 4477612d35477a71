"""What to tell the player about the record when a match ends."""

from tui_salvage.record.news import News, news_of
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.folder import list_saves
from tui_salvage.session.match import Session
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.news import news_lines


def closing_news(session: Session) -> list[str]:
    """The rating's line and, if the deal has been played from both sides, two that compare the games."""
    try:
        news = News("contract") if session.is_contract else news_of(session.game, session.path, list_saves())
    except SaveError:
        return ["Not rated: the save folder cannot be read."]
    return news_lines(news, Cast.of(session.header.players))
