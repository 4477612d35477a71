import numpy as np
import pytest

from tui_salvage.ai.network import BY_WAY, OUTPUTS, Network, current_network
from tui_salvage.ai.training import __main__ as training
from tui_salvage.ai.training.learner import Learner, blank_network
from tui_salvage.ai.training.self_play import play_games
from tui_salvage.errors import SalvageError


def test_a_blank_network_learns_the_examples_of_self_play():
    inputs, targets = play_games(current_network(), "a", 2, trace=0.8)
    learner = Learner(blank_network([inputs.shape[1], 16, OUTPUTS], seed=1))
    errors = [learner.learn(inputs, targets, 2e-3) for _ in range(150)]
    assert errors[-1] < errors[0] / 3


def test_the_ways_to_win_add_up_to_the_odds():
    _, targets = play_games(current_network(), "a", 2, trace=0.8)
    assert np.abs(targets[:, BY_WAY[0]].sum(axis=1) - targets[:, 0]).mean() < 0.03


@pytest.fixture
def tiny(monkeypatch):
    """Rounds of two games and a small network, with a checkpoint after each."""
    for name, value in {"BATCHES": 1, "GAMES_A_BATCH": 2, "HIDDEN": (8,), "ROUNDS_A_CHECKPOINT": 1}.items():
        monkeypatch.setattr(training, name, value)


def test_training_repeats_from_its_seed_and_writes_weights_that_load(tiny, tmp_path):
    first, again, other = (
        training.train(tmp_path / f"{n}.npz", 2, seed).layers[0] for n, seed in enumerate((1, 1, 2))
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert np.allclose(Network.load(tmp_path / "0.npz").layers[0], first, atol=1e-3)


def test_the_same_command_goes_on_after_an_interruption(tiny, tmp_path, monkeypatch, capsys):
    out, write = tmp_path / "out.npz", training.replace_file

    def interrupted(path, data):
        write(path, data)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(training, "replace_file", interrupted)
        training.train(out, 4)
    with pytest.raises(SalvageError, match="is from another run"):
        training.train(out, 6)
    training.train(out, 4)
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["2", "4"]
    assert list(tmp_path.iterdir()) == [out]
