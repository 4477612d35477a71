import numpy as np
import pytest

from tui_salvage.ai.network import OUTPUTS, WEIGHTS, Network, shipped
from tui_salvage.ai.training import __main__ as training
from tui_salvage.ai.training.learner import Learner, blank_network, widened
from tui_salvage.ai.training.self_play import play_games
from tui_salvage.errors import SalvageError


def test_a_blank_network_learns_the_examples_of_self_play():
    inputs, targets = play_games(shipped(), "a", 3, trace=0.8)
    learner = Learner(blank_network([inputs.shape[1], 16, OUTPUTS], np.random.default_rng(1)))
    errors = [learner.learn(inputs, targets, 1e-3) for _ in range(200)]
    assert errors[-1] < errors[0] / 10


def test_a_widened_network_judges_as_before_and_its_new_parts_learn():
    inputs, targets = play_games(shipped(), "a", 2, trace=0.8)
    luck, count = np.random.default_rng(1), inputs.shape[1]
    narrow = blank_network([count - 20, 8, 4, OUTPUTS], luck)
    wide = widened(narrow, [count, 12, 6, OUTPUTS], luck)
    assert np.allclose(wide.activations(inputs)[-1], narrow.activations(inputs[:, :-20])[-1], atol=1e-5)
    for _ in range(3):
        Learner(wide).learn(inputs, targets, 1e-3)
    assert wide.layers[0][-21:-1, :8].any() and wide.layers[-1][4:6].any()


def test_training_repeats_from_its_seed_and_writes_weights_that_load(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "GAMES_AT_A_TABLE", 2)
    runs = [training.train(8, [8], seed, tmp_path / f"{n}.npz") for n, seed in enumerate((1, 1, 2))]
    first, again, other = (run.layers[0] for run in runs)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert np.allclose(Network.load(tmp_path / "0.npz").layers[0], first, atol=1e-3)


@pytest.mark.parametrize("hidden", [[320, 128], [320, 64, 32]])
def test_weights_cannot_be_narrowed(hidden, tmp_path):
    with pytest.raises(SalvageError, match=r"need 3 hidden layers, of at least \[320, 128, 32\]"):
        training.train(8, hidden, 1, tmp_path / "out.npz", start=WEIGHTS)
