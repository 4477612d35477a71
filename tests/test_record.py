from datetime import UTC, date, datetime, timedelta

import pytest
from msgspec.structs import replace

from tests.tables import box, random_game
from tui_salvage.record import FIRST_RATING, RATINGS, Game, games_played, ratings, streaks
from tui_salvage.saves.folder import list_saves, save_folder
from tui_salvage.saves.log import BLANK, extend
from tui_salvage.saves.match.game import Match, encode_match
from tui_salvage.saves.match.records import Header
from tui_salvage.session import daily
from tui_salvage.words.match.share import share_text

START = datetime(2026, 1, 1, tzinfo=UTC)


def keep(seed, players=("human", "pilot"), marks=(), components=None, decisions=None):
    """Save a game that was started `seed` hours into the year, and return how it ended."""
    components = components or box()
    steps = random_game(seed, components)[:decisions]
    header = Header(seed, players, components, START + timedelta(hours=seed))
    path = save_folder() / f"{seed}.salvage"
    path.write_bytes(extend(path, BLANK, encode_match(Match(header, steps, marks=marks))).data)
    return steps[-1].state.result


def test_games_count_once_in_the_order_played_and_from_the_persons_seat():
    second, first = keep(2, ("ace", "human")), keep(1)
    (save_folder() / "copy.salvage").write_bytes((save_folder() / "1.salvage").read_bytes())
    assert games_played(list_saves()) == [
        Game("standard", "pilot", 0, first.winner == 0, first.by),
        Game("standard", "ace", 1, second.winner == 1, second.by),
    ]


def test_unfinished_watched_two_player_and_unreadable_games_do_not_count():
    keep(1, decisions=9)
    keep(2, ("pilot", "ace"))
    keep(3, ("human", "human"))
    (save_folder() / "junk.salvage").write_text("junk")
    assert games_played(list_saves()) == []


def test_practice_assisted_and_custom_games_count_apart():
    relettered = box(mods={key: replace(mod, flavour="") for key, mod in box().mods.items()})
    keep(1, marks=("assisted",))
    keep(2, marks=("assisted", "practice"))
    keep(3, components=box(base_track=3))
    keep(4, ("human", "exec:mine"))
    keep(5, components=relettered)
    kinds = [game.kind for game in games_played(list_saves())]
    assert kinds == ["assisted", "practice", "custom", "custom", "standard"]


def test_streaks_and_ratings():
    games = [Game("standard", "pilot", 0, won, "count") for won in (True, True, False, True)]
    assert streaks(games) == [(True, 2), (False, 1), (True, 1)]
    start, up, *_ = ratings(games)
    _, down = ratings(games[2:3])
    expected = 1 / (1 + 10 ** ((RATINGS["pilot"] - FIRST_RATING) / 400))
    assert (start, up - down, start - down) == (FIRST_RATING, pytest.approx(32), pytest.approx(32 * expected))


def test_the_daily_game_follows_the_date_and_has_one_attempt(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: date(2027, 3, 4))
    with daily.daily_session() as session:
        assert session.header.seed == 245343
        session.play(session.suggest())
        assert share_text(session.header, session.steps, ()) == ""
    with daily.daily_session() as again:
        assert again.steps == session.steps
    monkeypatch.setattr(daily, "today", lambda: date(2027, 3, 5))
    with daily.daily_session() as tomorrow:
        assert (tomorrow.header.seed, len(tomorrow.steps)) == (769676, 1)


def test_the_result_to_share_is_three_short_lines():
    steps = random_game(4)
    header = Header(4, ("human", "pilot"), box(), START, date(2027, 3, 4))
    title, outcome, lead = share_text(header, steps, ("assisted",)).splitlines()
    assert (title, outcome) == ("SALVAGE daily 2027-03-04 (assisted)", "Lost on points in round 24, 1:43")
    assert (len(lead), lead[-1]) == (len("Lead ") + 24, "-")
