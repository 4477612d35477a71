import numpy as np

from tui_salvage.ai.network import OUTPUTS, Network, shipped
from tui_salvage.ai.training import __main__ as training
from tui_salvage.ai.training.learner import Learner, blank_network
from tui_salvage.ai.training.self_play import play_games


def test_a_blank_network_learns_the_examples_of_self_play():
    inputs, targets = play_games(shipped(), "a", 3, trace=0.8)
    learner = Learner(blank_network([inputs.shape[1], 16, OUTPUTS], np.random.default_rng(1)))
    errors = [learner.learn(inputs, targets, 1e-3) for _ in range(200)]
    assert errors[-1] < errors[0] / 10


def test_training_repeats_from_its_seed_and_writes_weights_that_load(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "GAMES_AT_A_TABLE", 2)
    runs = [training.train(8, [8], seed, tmp_path / f"{n}.npz") for n, seed in enumerate((1, 1, 2))]
    first, again, other = (run.layers[0] for run in runs)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert np.allclose(Network.load(tmp_path / "0.npz").layers[0], first, atol=1e-3)
