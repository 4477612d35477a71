"""The best action one decision deep, for many states in one batch."""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from tui_salvage.ai.network import Network
from tui_salvage.ai.options import MARGIN_WORTH, Option, options
from tui_salvage.ai.readings import Reader
from tui_salvage.engine import State


class Glance(NamedTuple):
    option: Option
    after: list[float]
    """The first player's chance of winning after each of the option's outcomes."""

    @property
    def odds(self) -> float:
        return fsum([chance * odds for chance, odds in zip(self.option.odds, self.after, strict=True)])


def glances(network: Network, choices: Sequence[tuple[State, list[Option]]], reader: Reader) -> list[Glance]:
    """For each state, the best of its options."""
    states = [state for _, offered in choices for option in offered for state in option.states]
    values = iter(network.judge(states, reader).tolist() if states else ())
    found = []
    for state, offered in choices:
        weighed = []
        for option in offered:
            worth, after = 0.0, []
            for chance, (odds, margin, _) in zip(option.odds, values, strict=False):
                worth += chance * (odds + MARGIN_WORTH * margin)
                after.append(odds)
            weighed.append((-worth if state.actor else worth, Glance(option, after)))
        found.append(max(weighed, key=lambda pair: pair[0])[1])
    return found


def glance_at(network: Network, states: Sequence[State], sample: str, reader: Reader) -> list[Glance]:
    return glances(network, [(state, options(state, sample)) for state in states], reader)
