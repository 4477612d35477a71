"""Checks a verdict by playing the game out many times after each action."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tui_salvage.ai.features.encoder import Encoder
from tui_salvage.ai.network import current_network
from tui_salvage.ai.one_ply import Candidate, best_of, candidate, candidates
from tui_salvage.ai.search import search
from tui_salvage.engine import Action, State, legal_actions

SEARCHED, BUDGET = 8, 400
"""The first decisions of a game are searched with this budget, and the rest one ply deep."""
SETTLED = 0.005
"""A game stops once a side's chance is below this."""
BATCH, MOST_GAMES = 24, 192


class Lead(NamedTuple):
    """How much likelier one action is to win than another, and the standard error of that."""

    mean: float
    error: float


class _Game:
    def __init__(self, state: State, first: Action, key: str) -> None:
        self.state, self.first, self.key = state, first, key
        self.decisions = self.installs = 0
        self.luck = 0.0
        """What the dice have given the first player so far, beyond their due."""
        self.result: float | None = None
        self.dice = Random(key)


class Rollouts:
    """Games from one position. Each action's games get the same cards, reseeds and dice."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._results: dict[Action, list[float]] = {}
        self._searched: dict[bytes, Action] = {}

    def lead(self, action: Action, over: Action, line: float) -> Lead:
        """Plays until the lead is two standard errors from `line`, on either side, or for MOST_GAMES."""
        for games in range(BATCH, MOST_GAMES + 1, BATCH):
            self._play_up_to(games, (action, over))
            gaps = [
                one - another
                for one, another in zip(self._results[action], self._results[over], strict=False)
            ]
            found = Lead(fmean(gaps), stdev(gaps) / sqrt(len(gaps)))
            if abs(found.mean - line) > 2 * found.error:
                break
        return found

    def _play_up_to(self, count: int, actions: Sequence[Action]) -> None:
        games = [
            _Game(self.state, action, f"rollout/{number}")
            for action in actions
            for number in range(len(self._results.setdefault(action, [])), count)
        ]
        encoder = Encoder()
        while playing := [game for game in games if game.result is None]:
            looks = best_of(
                current_network(), [(game.state, self._choices(game)) for game in playing], encoder
            )
            for game, look in zip(playing, looks, strict=True):
                chances = look.candidate.odds
                way = len(chances) > 1 and game.dice.random() > chances[0]
                game.decisions += 1
                game.installs += game.state.phase == "install"
                game.state, odds = look.candidate.states[way], look.after[way]
                game.luck += odds - look.odds
                if game.state.result or (game.decisions > SEARCHED and not SETTLED < odds < 1 - SETTLED):
                    game.result = odds - game.luck
        for game in games:
            assert game.result is not None
            self._results[game.first].append(1 - game.result if self.state.actor else game.result)

    def _choices(self, game: _Game) -> list[Candidate]:
        state, sample = game.state, f"{game.key}/{game.installs}/{game.state.phase == 'install'}"
        if not game.decisions:
            return [candidate(state, game.first, sample)]
        if game.decisions > SEARCHED or state.phase == "install" or len(legal_actions(state)) == 1:
            return candidates(state, sample)
        key = msgspec.msgpack.encode(replace(state, components=None))
        if key not in self._searched:
            self._searched[key] = search(current_network(), state, BUDGET, "rollout")[0].action
        return [candidate(state, self._searched[key], sample)]
