"""What the players are told about a position."""

import numpy as np
import pytest

from tests.tables import table
from tui_salvage.ai import network
from tui_salvage.ai.features import features, input_names
from tui_salvage.ai.features.cards import profile
from tui_salvage.ai.features.encoder import Encoder
from tui_salvage.ai.features.readings import NODE_NUMBERS
from tui_salvage.ai.network import Network, current_network
from tui_salvage.assets import builtin_components
from tui_salvage.engine import Move, Seeded, decide
from tui_salvage.engine.components import Mod
from tui_salvage.engine.foresight import whole_fight_odds
from tui_salvage.errors import SalvageError


def test_saved_weights_come_back_the_same(tmp_path):
    current_network().save(tmp_path / "copy.npz")
    copy = Network.load(tmp_path / "copy.npz")
    assert all(map(np.array_equal, copy.layers, current_network().layers))


def test_each_input_has_a_name_of_its_own():
    assert len(set(input_names())) == features([table()]).shape[1]


def test_weights_follow_their_inputs_by_name_and_a_new_input_has_none(monkeypatch):
    first, names = current_network().layers[0], input_names()
    monkeypatch.setattr(network, "input_names", lambda: ["a new one", *reversed(names[1:])])
    matched = Network.load(network.weights_path()).layers[0]
    assert not matched[0].any()
    assert np.array_equal(matched[1:], np.vstack((first[-2:0:-1], first[-1])))


def test_the_shipped_weights_were_trained_on_todays_inputs(shipped_weights):
    with np.load(network.weights_path()) as file:
        assert file["inputs"].tolist() == input_names()


@pytest.mark.parametrize("content", [None, b"not weights", b"PK\x03\x04"])
def test_weights_that_cannot_be_read_are_named(content, tmp_path):
    if content:
        (tmp_path / "bad.npz").write_bytes(content)
    with pytest.raises(SalvageError, match=r"bad\.npz: cannot read these weights"):
        Network.load(tmp_path / "bad.npz")


@pytest.mark.parametrize(
    "key", ["reliquary", "flak-screen", "slip-drive", "plunder-claw", "parts-scanner", "war-drum"]
)
def test_the_network_is_told_what_a_card_does_whatever_its_parts(key):
    assert profile(builtin_components("rich").mods[key]).max() > 0.2
    assert not profile(Mod(points=5, power=1)).any()


@pytest.mark.parametrize(("dice", "hp"), [([], 4), ([4], 1), ([4, 6], 3), ([20], 2)])
def test_a_fight_is_read_at_its_exact_odds_before_it_starts_and_once_it_has(dice, hp):
    nodes = {"G2": {"mob": "hull-crab", "wounds": 1}}
    near = table({"at": "G1", "dice": dice, "hp": hp}, nodes=nodes)
    engaged = decide(near, Move("G2"), Seeded("a")).state
    readings, exact = Encoder().read([near, engaged]), whole_fight_odds(engaged)
    assert 0 < exact < 1
    assert readings.sides.beat[NODE_NUMBERS["G2"], 0, 0] == pytest.approx(exact)
    assert list(readings.fight[0]) == pytest.approx([0, exact])


def rebooting(reboot):
    """The second player has just time to reach a site, unless it loses a turn."""
    return table({"at": "G1"}, {"reboot": reboot, "haul_scrap": ["resin"]}, round=22)


def test_the_network_is_told_more_about_a_lost_turn_than_the_counter():
    ready, waking, late = features([rebooting(reboot) for reboot in (0, 1, 2)])
    counter = np.count_nonzero(ready != waking)
    assert counter == 2
    assert np.count_nonzero(waking != late) > counter
