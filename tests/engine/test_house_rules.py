"""The coin, the two house rules, and resigning."""

import pytest
from msgspec.structs import replace

from tests.engine.support import choices, fight, kinds
from tests.tables import blank_seeding, box, play, random_game, table
from tui_salvage.engine import IllegalActionError, Result, decisions, legal_actions, resign
from tui_salvage.engine.position import from_position, to_position
from tui_salvage.engine.score import score
from tui_salvage.saves.match import audit


def test_a_mecha_with_dice_must_load_one_even_if_it_cannot_hit():
    state = fight("reactor-wyrm", haul_dice=[4])
    assert choices(state) == {"load d4"}
    with pytest.raises(IllegalActionError, match="the coin is only for a mecha with no dice"):
        play(state, "load none")
    assert choices(play(state, "load d4", luck=[4]).state) == {"load none", "retreat"}


def test_no_die_is_needed_where_strength_alone_hits():
    assert choices(fight("scrap-hound", dice=[6], mods=["targeting-optics"])) == {"load none", "load d6"}


def test_the_coin_at_any_time():
    state = replace(fight("hull-crab", dice=[6]), components=box(coin_any_time=True))
    assert kinds(play(state, "load none", luck=[True, True])) == ["Flipped", "Hit"]


@pytest.mark.parametrize("chips_return", [False, True])
def test_a_returned_chip_scores_and_is_there_for_the_very_next_reseed(chips_return):
    cards = box(mods={}, chips_return=chips_return)
    state = table({"at": "G3", "haul_scrap": ["resin", "resin"]}, components=cards, phase="site")
    luck = blank_seeding(0)
    luck[:2] = ["G1", 2, 6]
    after = play(state, "close", luck=luck).state
    assert score(after, 0).scrap == 12
    assert after.nodes["G1"].scrap == ("resin" if chips_return else "metal",)
    assert from_position(to_position(after), cards) == after


@pytest.mark.parametrize("seat", [0, 1])
def test_either_seat_can_resign_at_any_decision(seat):
    steps = next(game for game in map(random_game, range(20)) if any(s.state.phase == "defend" for s in game))
    for number in range(1, len(steps)):
        game = [*steps[:number], resign(steps[number - 1].state, seat)]
        end = game[-1].state
        assert (end.result, legal_actions(end)) == (Result(1 - seat, "resignation"), ())
        assert from_position(to_position(end), end.components) == end
        assert len(list(decisions(game))) == number - 1
        audit(game, start=number)


def test_a_finished_game_cannot_be_resigned():
    with pytest.raises(IllegalActionError, match="the game is over"):
        resign(random_game(1)[-1].state, 0)
