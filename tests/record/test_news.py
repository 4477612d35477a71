import shutil

import pytest

from tests.record.played import keep, path_of
from tui_salvage.engine import Result
from tui_salvage.record.games import read_record
from tui_salvage.record.news import Leg, Pair
from tui_salvage.record.rivals import FIRST_RATING, ratings
from tui_salvage.saves.folder import list_saves
from tui_salvage.session.match import Session
from tui_salvage.session.news import closing_news, record_news
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.news import pair_news


def news_after(path, resigns):
    with Session.resume(path) as session:
        session.resign(resigns)
        return closing_news(session, record_news(session))


def test_a_rated_game_shows_the_records_own_rating_and_a_first_win_once():
    keep(1, ("pilot:hunter", "human"), decisions=1)
    (line,) = news_after(path_of(1), resigns=0)
    now = round(ratings(read_record(list_saves()).games)[-1])
    assert line == f"Rating {now} (+{now - FIRST_RATING}). Your first win on points against Kestrel!"
    for seed, resigns, sign in ((2, 0, "(+"), (3, 1, "(-")):
        keep(seed, ("pilot:hunter", "human"), decisions=1)
        (line,) = news_after(path_of(seed), resigns)
        assert sign in line
        assert "first" not in line


@pytest.mark.parametrize(
    ("how", "why"),
    [
        ({"known_deal": True}, "deal was known"),
        ({"marks": ("assisted",)}, "assisted"),
        ({"marks": ("practice",)}, "practice"),
        ({"players": ("human", "human")}, "one person"),
    ],
)
def test_an_unrated_game_says_why(how, why):
    keep(1, decisions=3, **how)
    (line,) = news_after(path_of(1), resigns=1)
    assert line.startswith("Not rated")
    assert why in line


def test_a_copy_that_the_record_does_not_count_is_not_rated(tmp_path):
    keep(1, decisions=3)
    outside, inside = (shutil.copy(path_of(1), path) for path in (tmp_path / "copy", path_of("copy")))
    assert "not in the save folder" in news_after(outside, resigns=1)[0]
    news_after(path_of(1), resigns=0)
    assert "another copy" in news_after(inside, resigns=1)[0]


@pytest.mark.parametrize("is_practice", [False, True])
def test_both_sides_of_a_deal_are_compared_from_either_game(is_practice):
    with Session.new(("human", "pilot"), 5) as first:
        first.resign(1)
    assert len(closing_news(first, record_news(first))) == 1
    with first.from_the_other_side() as second:
        if is_practice:
            second.mark("practice")
        second.resign(0)
    for session in (first, second):
        assert closing_news(session, record_news(session))[-2:] == [
            "From the other side, you won by resignation in round 1.",
            "Over the pair you did better, with two wins.",
        ]


def leg(winner, by, round=24, scores=(10, 10)):
    return Leg(Result(winner, by), round, scores)


@pytest.mark.parametrize(
    ("this", "other_side", "said"),
    [
        (leg(0, "count", scores=(50, 1)), leg(1, "raid"), "B did better, with the only win before the count"),
        (leg(1, "cells", 12), leg(0, "raid", 9), "you did better, with a win each, and the quicker one"),
        (leg(0, "count", scores=(21, 20)), leg(1, "count", scores=(5, 9)), "B did better, with a win each"),
        (leg(0, "cells", 9), leg(1, "raid", 9), "level: a win each, and 20 points to 20"),
    ],
)
def test_who_did_better_with_a_win_each(this, other_side, said):
    assert said in pair_news(Pair(this, other_side), Cast(("You", "B"), you=0))[1]


def test_a_loss_does_not_use_up_a_first_win():
    keep(1, ("pilot", "human"), decisions=1, resigns=1)
    keep(2, ("pilot", "human"), decisions=1)
    assert "Your first win" in news_after(path_of(2), resigns=0)[0]
