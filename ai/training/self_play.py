"""Plays games one decision deep, all in step so that the network judges them in one batch."""

from random import Random
from typing import NamedTuple

import numpy as np

from tui_salvage.ai.exact import Array
from tui_salvage.ai.features import features
from tui_salvage.ai.network import Network, for_seat
from tui_salvage.ai.options import MARGIN_WORTH, Option, options
from tui_salvage.ai.training.variety import HABITS, habitual, varied_components
from tui_salvage.engine import Seeded, decide, set_up

TRACE = 0.8
"""How much of each later correction a position learns from."""
CURIOSITY = 0.03
"""The share of decisions that are made at random."""
AS_GOOD = 0.01
"""An action this close to the best does not break the trace."""


class Examples(NamedTuple):
    inputs: Array
    targets: Array


class _Decision(NamedTuple):
    """Values are the first player's odds and margin: at a glance, and after looking one decision ahead."""

    inputs: Array
    seat: int
    glance: Array
    ahead: Array
    was_best: bool


class _Game:
    def __init__(self, seed: str) -> None:
        self.luck, self.dice = Random(seed), Seeded(seed)
        self.state = set_up(varied_components(self.luck), self.dice).state
        self.habits = self.luck.choices(HABITS, k=2)
        self.decisions: list[_Decision] = []

    def choose(self, choices: list[Option], worth: list[float]) -> int:
        """Whatever is played, the lesson is what the best action would have given."""
        if self.luck.random() < CURIOSITY:
            return self.luck.randrange(len(choices))
        liked = habitual(self.habits[self.state.actor], self.state)
        numbers = [n for n, option in enumerate(choices) if option.action in liked] or range(len(choices))
        return max(numbers, key=worth.__getitem__)

    def targets(self) -> list[Array]:
        """Temporal differences over exact expectations, so the luck of the dice cancels out of them."""
        targets, correction = [], np.zeros(2)
        for decision in reversed(self.decisions):
            target = decision.ahead + TRACE * correction * decision.was_best
            correction = target - decision.glance
            targets.append(target)
        return targets[::-1]


def play_games(network: Network, seed: str, count: int) -> Examples:
    games = [_Game(f"{seed}/{number}") for number in range(count)]
    while playing := [game for game in games if game.state.result is None]:
        _play_one_decision(network, playing)
    decisions = [decision for game in games for decision in game.decisions]
    targets = np.array([target for game in games for target in game.targets()])
    targets = for_seat(targets, np.array([decision.seat for decision in decisions])).clip((0, -1), 1)
    inputs = np.array([decision.inputs for decision in decisions], np.float16)
    return Examples(inputs, targets.astype(np.float32))


def _play_one_decision(network: Network, games: list[_Game]) -> None:
    inputs = features([game.state for game in games])
    glances = for_seat(network.activations(inputs)[-1], np.array([game.state.turn for game in games]))
    choices = [options(game.state, str(game.luck.random())) for game in games]
    every = [option for of_game in choices for option in of_game]
    values = network.judge([state for option in every for state in option.states])
    values *= np.array([odds for option in every for odds in option.odds])[:, None]
    expected = np.add.reduceat(values, np.cumsum([0] + [len(option.odds) for option in every[:-1]]))
    worths = (expected @ (1, MARGIN_WORTH)).tolist()

    first = 0
    for number, (game, of_game) in enumerate(zip(games, choices, strict=True)):
        sign = -1 if game.state.actor else 1
        worth = [sign * value for value in worths[first : first + len(of_game)]]
        best, chosen = worth.index(max(worth)), game.choose(of_game, worth)
        was_best = worth[best] - worth[chosen] < AS_GOOD
        ahead = expected[first + best]
        game.decisions.append(_Decision(inputs[number], game.state.turn, glances[number], ahead, was_best))
        game.state = decide(game.state, of_game[chosen].action, game.dice).state
        first += len(of_game)
