"""What the players are told about a position."""

import numpy as np
import pytest

from tests.tables import table
from tui_salvage.ai import signature
from tui_salvage.ai.bias import Bias
from tui_salvage.ai.features import features
from tui_salvage.ai.network import Network, shipped
from tui_salvage.ai.readings import Reader
from tui_salvage.ai.readings.columns import NODE_NUMBERS
from tui_salvage.assets import FOLDER
from tui_salvage.engine import Move, Seeded, decide
from tui_salvage.engine.foresight import whole_fight_odds
from tui_salvage.errors import SalvageError

ACE = FOLDER / "weights" / "network.npz"


def test_saved_weights_come_back_the_same(tmp_path):
    shipped().save(tmp_path / "copy.npz")
    copy = Network.load(tmp_path / "copy.npz")
    assert all(map(np.array_equal, copy.layers, shipped().layers))


def test_the_signature_tells_apart_the_inputs_for_each_trick():
    with np.load(ACE) as file:
        signed = file["inputs"]
    plain = features([table()])
    tricks = [features([table({"mods": [mod]})]) for mod in ("echo-trigger", "brass-catcher", "cell-cradle")]
    switched = [(trick - plain)[0] == 1 for trick in tricks]
    columns = np.flatnonzero(sum(switched) == 1)
    assert len({signed[:, column].tobytes() for column in columns}) == len(columns) >= 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda rows: rows[:, [0, 2, 1, *range(3, rows.shape[1])]], "input 1 is not what it was"),
        (lambda rows: rows[:, 1:], "they take 579 inputs, and there are now 578"),
    ],
)
def test_weights_for_other_inputs_are_refused(change, cause, monkeypatch):
    monkeypatch.setattr(signature, "features", lambda states: change(features(states)))
    with pytest.raises(SalvageError, match=rf"network\.npz: these weights do not fit: {cause}; train"):
        Network.load(ACE)


def test_weights_that_lack_new_inputs_load_only_to_be_widened(monkeypatch):
    monkeypatch.setattr(signature, "features", lambda states: np.pad(features(states), ((0, 0), (0, 1))))
    assert Network.load(ACE, to_widen=True).layers
    with pytest.raises(SalvageError, match="they take 579 inputs, and there are now 580"):
        Network.load(ACE)


@pytest.mark.parametrize(("dice", "hp"), [([], 4), ([4], 1), ([4, 6], 3), ([20], 2)])
def test_a_fight_is_read_at_its_exact_odds_before_it_starts_and_once_it_has(dice, hp):
    nodes = {"G2": {"mob": "hull-crab", "wounds": 1}}
    near = table({"at": "G1", "dice": dice, "hp": hp}, nodes=nodes)
    engaged = decide(near, Move("G2"), Seeded("a")).state
    readings, exact = Reader().read([near, engaged]), whole_fight_odds(engaged)
    assert 0 < exact < 1
    assert readings.sides.beat[NODE_NUMBERS["G2"], 0, 0] == pytest.approx(exact)
    assert list(readings.fight[0]) == pytest.approx([0, exact])


def rebooting(reboot):
    """The second player has just time to reach a site, unless it loses a turn."""
    return table({"at": "G1"}, {"reboot": reboot, "haul_scrap": ["resin"]}, round=22)


def test_a_turn_lost_to_a_reboot_can_put_a_raid_out_of_reach():
    def bonus(reboot):
        state = table({"base_damage": 1}, {"at": "Y3", "reboot": reboot}, round=22)
        return Bias(last_raid=1).bonus(state, 1)

    assert (bonus(1), bonus(2)) == (0.5, 0)


def test_the_network_is_told_more_about_a_lost_turn_than_the_counter():
    ready, waking, late = features([rebooting(reboot) for reboot in (0, 1, 2)])
    counter = np.count_nonzero(ready != waking)
    assert counter == 2
    assert np.count_nonzero(waking != late) > counter
