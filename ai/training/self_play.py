"""Plays games one decision deep, all in step so that the network judges them in one batch."""

from math import ceil
from random import Random
from typing import NamedTuple

import numpy as np

from tui_salvage.ai.exact import Array
from tui_salvage.ai.features import features
from tui_salvage.ai.features.encoder import Encoder
from tui_salvage.ai.network import OUTPUTS, UNCERTAINTY_UNIT, Network, for_first_player, for_seat
from tui_salvage.ai.one_ply import MARGIN_WEIGHT, Candidate, candidates
from tui_salvage.ai.rival import habitual
from tui_salvage.ai.training.variety import HABITS, varied_components
from tui_salvage.engine import Components, Seeded, State, set_up

GAMES_A_BOX = 5
"""Invented cards take a while to measure, so a few games share them."""
EXPLORATION = 0.03
"""The share of decisions that are made at random."""
VALUE_NOISE = 0.02
"""The most that is added at random to each action's worth, so that close rivals to the best get tried."""
AS_GOOD = 0.02
"""An action this close to the best does not break the trace."""
DECIDED, GIVING_UP = 0.03, 0.1
"""Decided games teach little. Below the first odds, a game stops at each decision with the second."""
_LEAST_TARGETS = [0, -1, *[0] * (OUTPUTS - 2)]


class Examples(NamedTuple):
    inputs: Array
    targets: Array


class _Decision(NamedTuple):
    """A position in self-play, with the first player's outputs as the network has them and one ply deep."""

    state: State
    estimate: Array
    ahead: Array
    was_best: bool


class _Game:
    def __init__(self, seed: str, box: Components) -> None:
        self.luck = Random(seed)
        self.state = set_up(box, Seeded(seed)).state
        self.habits = self.luck.choices(HABITS, k=2)
        self.estimate: Array = np.empty(0)
        self.decisions: list[_Decision] = []
        self.inputs: list[Array] = []

    def goes_on(self) -> bool:
        is_decided = not DECIDED <= self.estimate[0] <= 1 - DECIDED
        return self.state.result is None and not (is_decided and self.luck.random() < GIVING_UP)

    def choose(self, choices: list[Candidate], value: list[float]) -> int:
        """Whatever is played, the lesson is what the best action would have given."""
        random = self.luck.random
        if random() < EXPLORATION:
            return self.luck.randrange(len(choices))
        favoured = habitual(self.habits[self.state.actor], self.state)
        numbers = [n for n, candidate in enumerate(choices) if candidate.action in favoured]
        return max(numbers or range(len(choices)), key=lambda number: value[number] + VALUE_NOISE * random())

    def targets(self, trace: float) -> list[Array]:
        """Temporal differences over exact expectations, so the luck of the dice cancels out of them.

        `trace` is how much of each later correction a position learns from.
        """
        targets, correction = [], np.zeros(OUTPUTS)
        for state, estimate, ahead, was_best in reversed(self.decisions):
            correction *= trace * was_best
            target = ahead + correction
            # The surprise of an install is mostly the luck of the draw and the reseed, which teaches nothing.
            if state.phase != "install":
                correction += ahead - estimate
            target[2] = abs(correction[0]) / UNCERTAINTY_UNIT
            targets.append(target)
        return targets[::-1]


def play_games(network: Network, seed: str, count: int, trace: float) -> Examples:
    """Play so many games, and return their positions with TD(lambda) targets. `trace` is the lambda."""
    luck, encoder = Random(seed), Encoder()
    boxes = [varied_components(luck) for _ in range(ceil(count / GAMES_A_BOX))]
    games = [_Game(f"{seed}/{number}", boxes[number // GAMES_A_BOX]) for number in range(count)]
    openings = features([game.state for game in games], encoder)
    for game, row, estimate in zip(games, openings, network.activations(openings)[-1], strict=True):
        game.inputs, game.estimate = [row.astype(np.float16)], estimate
    playing = games
    while playing:
        _play_one_decision(network, encoder, playing)
        playing = [game for game in playing if game.goes_on()]
    seats = np.array([decision.state.turn for game in games for decision in game.decisions])
    targets = for_seat(np.array([target for game in games for target in game.targets(trace)]), seats)
    inputs = np.array([row for game in games for row in game.inputs[: len(game.decisions)]])
    return Examples(inputs, targets.clip(_LEAST_TARGETS, 1).astype(np.float32))


def _play_one_decision(network: Network, encoder: Encoder, games: list[_Game]) -> None:
    choices = [candidates(game.state, str(game.luck.getrandbits(32))) for game in games]
    every = [candidate for of_game in choices for candidate in of_game]
    states = [state for candidate in every for state in candidate.states]
    is_live = np.array([state.result is None for state in states])
    live = [state for state in states if state.result is None]
    inputs = features(live or [games[0].state], encoder)[: len(live)]
    values = for_first_player(states, network.activations(inputs)[-1])
    starts = np.cumsum([0] + [len(candidate.odds) for candidate in every[:-1]])
    expected = np.add.reduceat(
        values * np.array([[odds] for candidate in every for odds in candidate.odds]), starts
    )
    option_values = (expected[:, 0] + MARGIN_WEIGHT * expected[:, 1]).tolist()

    first, reached = 0, []
    for game, of_game in zip(games, choices, strict=True):
        value = option_values[first : first + len(of_game)]
        if game.state.actor:
            value = [-value for value in value]
        best, chosen = value.index(max(value)), game.choose(of_game, value)
        ahead, was_best = expected[first + best], value[best] - value[chosen] < AS_GOOD
        game.decisions.append(_Decision(game.state, game.estimate, ahead, was_best))
        # The outcomes that were judged are a fair sample, so play goes on from one of them.
        reached.append(starts[first + chosen] + (game.luck.random() > of_game[chosen].odds[0]))
        first += len(of_game)

    rows = iter(inputs[(np.cumsum(is_live) - 1)[reached][is_live[reached]]].astype(np.float16))
    for game, number, estimate in zip(games, reached, values[reached], strict=True):
        game.state, game.estimate = states[number], estimate
        if game.state.result is None:
            game.inputs.append(next(rows))
