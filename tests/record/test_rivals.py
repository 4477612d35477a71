from tui_salvage.ai.levels import RIVALS, level_and_style
from tui_salvage.engine.state import WAYS
from tui_salvage.record.games import Game
from tui_salvage.record.rivals import Challenge, Tally, board_of_rivals, next_challenge


def win(rival, way="cells", kind="standard"):
    return Game(kind, *level_and_style(rival), 0, True, way or "resignation", way)


def next_after(games):
    return next_challenge(games)


def test_the_board_has_the_ways_of_standard_wins():
    loss = Game("standard", "pilot", "hunter", 0, False, "count")
    wins = [win("pilot:hunter", "raid"), win("pilot:hunter", None), win("ace", kind="known")]
    met = [tally for tally in board_of_rivals([loss, *wins]) if tally.won or tally.lost]
    assert met == [Tally("pilot:hunter", 2, 1, {"raid"})]


def test_rich_is_suggested_after_a_few_wins_until_it_has_been_played():
    wins = [win("rookie")] * 3
    formats = [
        next_after(games).format for games in (wins[1:], wins, [*wins, wins[0]._replace(had_deal=True)])
    ]
    assert formats == ["", "rich", ""]


def test_the_next_to_try_climbs_then_goes_back_then_fills_the_boxes():
    assert next_after([]) == Challenge("rookie")
    assert next_after([win("veteran")]) == Challenge("veteran:hunter")
    assert next_after([win(rival) for rival in RIVALS if "ace" in rival]).rival == "rookie"
    assert next_after([win(rival) for rival in RIVALS]) == Challenge("rookie", "raid")
    assert next_after([win(rival, way) for rival in RIVALS for way in WAYS]) is None
