from datetime import date

from tests.record.played import START
from tests.tables import box, random_game
from tui_salvage.ai.coach.judgements import fair_seed
from tui_salvage.assets import builtin_components
from tui_salvage.engine import legal_actions
from tui_salvage.saves.match import Header
from tui_salvage.session import daily
from tui_salvage.words.match.news import share_text


def test_the_daily_game_follows_the_date_and_has_one_attempt(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: date(2027, 3, 4))
    with daily.daily_session() as session:
        assert session.header.seed == fair_seed(builtin_components(), "daily/2027-03-04")
        session.play(legal_actions(session.state)[0])
        assert share_text(session.header, session.steps, ()) == ""
    with daily.daily_session() as again:
        assert again.steps == session.steps
    monkeypatch.setattr(daily, "today", lambda: date(2027, 3, 5))
    with daily.daily_session() as tomorrow:
        assert (tomorrow.header.seed, len(tomorrow.steps)) == (
            fair_seed(builtin_components(), "daily/2027-03-05"),
            1,
        )


def test_the_result_to_share_is_three_short_lines():
    steps = random_game(4)
    header = Header(4, ("human", "pilot"), box(), START, date(2027, 3, 4))
    title, outcome, lead = share_text(header, steps, ("assisted",)).splitlines()
    assert (title, outcome) == ("SALVAGE daily 2027-03-04 (assisted)", "Lost on points in round 24, 1:43")
    assert (len(lead), lead[-1]) == (len("Lead ") + 24, "-")
