from collections import Counter

import pytest

from tui_salvage.core.chance import ScriptError
from tui_salvage.engine import Scripted, game_dice, players_luck


def faces(chance, count=12):
    return tuple(chance.throw(0, 20) for _ in range(count))


def test_a_seed_always_rolls_these_faces():
    # Saved games resume on the same dice only while this holds.
    assert faces(game_dice(1, 0), 6) == (14, 5, 10, 3, 18, 14)


def test_seeds_steps_and_players_have_streams_of_their_own():
    streams = [game_dice(1, 1), game_dice(1, 2), game_dice(2, 1), players_luck(1, 1)]
    assert len(set(map(faces, streams))) == 4


def test_dice_and_the_coin_are_fair():
    chance = game_dice(7, 0)
    thrown = Counter(chance.throw(0, 6) for _ in range(6000))
    assert sorted(thrown) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in thrown.values())
    assert 900 < sum(chance.flip(0) for _ in range(2000)) < 1100


@pytest.mark.parametrize(("script", "why"), [([], "no outcome is given"), ([7], "7 is not one of")])
def test_a_script_cannot_run_out_or_give_the_impossible(script, why):
    with pytest.raises(ScriptError, match=why):
        Scripted(script).throw(0, 6)
