from functools import partial
from itertools import repeat

import numpy as np
import pytest
from msgspec.structs import replace

from tests.tables import box, table
from tui_salvage.ai.network import BY_WAY, OUTPUTS, Network, current_network
from tui_salvage.ai.one_ply import candidates
from tui_salvage.ai.training import __main__ as training
from tui_salvage.ai.training import self_play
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


def test_a_target_adds_the_later_surprises_to_the_best_actions_value():
    """But not across a move that was not the best, nor the luck of an install."""

    def decision(estimate, ahead, was_best=True, phase="move"):
        state = replace(table(), phase=phase)
        return self_play._Decision(state, np.full(OUTPUTS, estimate), np.full(OUTPUTS, ahead), was_best)

    def first_target(*decisions):
        game = self_play._Game("a", box())
        game.decisions = decisions
        return game.targets(trace=0.5)[0][0]

    assert first_target(decision(0.5, 0.5), decision(0.4, 0.6)) == pytest.approx(0.6)
    assert first_target(decision(0.5, 0.5, was_best=False), decision(0.4, 0.6)) == pytest.approx(0.5)
    assert first_target(decision(0.5, 0.5), decision(0.4, 0.6, phase="install")) == pytest.approx(0.5)


def test_self_play_mostly_takes_the_best_action():
    game = self_play._Game("a", box())
    game.habits = ["", ""]
    chosen = [game.choose(candidates(game.state, "a"), [0.2, 0.6, 0.4]) for _ in range(200)]
    assert 180 < chosen.count(1) < 200


def test_the_learner_and_its_average_fit_a_simple_rule():
    inputs = np.random.default_rng(1).random((64, 4), np.float32)
    targets = np.zeros((64, OUTPUTS), np.float32)
    targets[:, 0] = 0.2 + 0.6 * inputs[:, 0]
    learner = Learner(blank_network([4, 16, 8, OUTPUTS], seed=1))
    errors = [learner.learn(inputs, targets, 1e-2) for _ in range(400)]
    assert errors[-1] < errors[0] / 20
    assert np.abs(learner.average.activations(inputs)[-1][:, 0] - targets[:, 0]).mean() < 0.03


def test_the_rate_of_learning_warms_up_and_then_falls(tiny, tmp_path, monkeypatch):
    rates, examples = [], play_games(current_network(), "a", 1, trace=0.8)
    monkeypatch.setattr(training, "WARM_UP_STEPS", 2)
    monkeypatch.setattr(training, "_self_play", partial(next, repeat(examples)))
    learn = Learner.learn
    monkeypatch.setattr(Learner, "learn", lambda *given: rates.append(given[-1]) or learn(*given))
    training.train(tmp_path / "out.npz", 8)
    assert rates == pytest.approx([training.FIRST_RATE * share for share in (0.5, 0.75, 0.5, 0.25)])
