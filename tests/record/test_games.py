import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.record.played import keep, path_of
from tests.tables import box, random_game
from tui_salvage.assets import FORMATS, builtin_components
from tui_salvage.engine.score import leader, score
from tui_salvage.record.games import Abandoned, Game, read_record
from tui_salvage.record.rivals import FIRST_RATING, RATINGS, ratings, streaks
from tui_salvage.saves.folder import list_saves, save_folder
from tui_salvage.session.match import Session

SAMPLES = Path(__file__).parents[1] / "samples"


def games():
    return read_record(list_saves()).games


def test_games_count_once_in_the_order_played_and_from_the_persons_seat():
    second, first = keep(2, ("ace:raider", "human")), keep(1)
    shutil.copy(path_of(1), path_of("copy"))
    assert [game[:6] for game in games()] == [
        ("standard", "pilot", "", 0, first.winner == 0, first.by),
        ("standard", "ace", "raider", 1, second.winner == 1, second.by),
    ]


def test_of_two_copies_the_first_to_finish_stands_and_neither_is_abandoned():
    keep(1, decisions=5, resigns=0)
    path_of(1).rename(path_of("lost"))
    keep(1, decisions=5)
    path_of(1).rename(path_of("unfinished"))
    keep(1, decisions=5, resigns=1)
    assert read_record(list_saves()) == ([Game("standard", "pilot", "", 0, False, "resignation")], [])


def test_an_unfinished_game_is_abandoned_and_other_saves_do_not_count():
    keep(1, decisions=9)
    keep(2, ("pilot", "ace"))
    keep(3, ("human", "human"), decisions=9)
    (save_folder() / "junk.salvage").write_text("junk")
    assert read_record(list_saves()) == ([], [Abandoned("standard", "pilot")])


@pytest.mark.parametrize(
    ("kind", "how"),
    [
        ("assisted", {"marks": ("assisted",), "known_deal": True}),
        ("practice", {"marks": ("assisted", "practice")}),
        ("known", {"known_deal": True}),
        ("custom", {"components": box(base_track=3)}),
        ("custom", {"components": box(coin_any_time=True)}),
        ("custom", {"players": ("human", "outside")}),
        ("standard", {"components": box(mods={k: replace(m, flavour="") for k, m in box().mods.items()})}),
        *(("standard", {"components": builtin_components(format)}) for format in FORMATS),
    ],
)
def test_each_kind_counts_apart(kind, how):
    keep(1, **how)
    assert [game.kind for game in games()] == [kind]
    assert len(ratings(games())) == 1 + (kind == "standard")


def test_a_released_save_is_not_custom_for_its_coin_rule():
    shutil.copy(SAMPLES / "format-1-match-in-play.salvage", save_folder())
    assert list_saves()[0].header.components.coin_any_time
    with Session.resume(list_saves()[0].path) as session:
        session.resign(0)
    assert [game.kind for game in games()] == ["standard"]


@pytest.mark.parametrize("is_level", [True, False])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_concession_is_a_win_on_points_only_for_the_leader(seat, is_level):
    number, state = next(
        (number, step.state)
        for number, step in enumerate(random_game(4), start=1)
        if (score(step.state, 0).total == score(step.state, 1).total) == is_level
    )
    keep(4, ("pilot", "human") if seat else ("human", "pilot"), decisions=number, resigns=1 - seat)
    (game,) = games()
    assert (game.won, game.way) == (True, "count" if leader(state) == seat else None)


def test_streaks_and_ratings():
    played = [Game("standard", "pilot", "", 0, won, "count") for won in (True, True, False, True)]
    assert streaks(played) == [(True, 2), (False, 1), (True, 1)]
    start, up, *_ = ratings(played)
    _, down = ratings(played[2:3])
    expected = 1 / (1 + 10 ** ((RATINGS["pilot"] - FIRST_RATING) / 400))
    assert (start, up - down, start - down) == (FIRST_RATING, pytest.approx(32), pytest.approx(32 * expected))
