"""Ties weights to the inputs that they were trained on.

A signature is a few positions, with what the network was given for each. If `features` now gives something
else for them, an input has been added, moved or changed, and the weights would judge nonsense.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import msgspec
import numpy as np

from tui_salvage.ai.exact import Array
from tui_salvage.ai.features import features
from tui_salvage.assets import builtin_components
from tui_salvage.engine import Components, Seeded, State, decide, legal_actions, set_up
from tui_salvage.engine.position import from_position, to_position

_GAMES = 60
_ROUNDING = 0.01
_PAIRS_AT_ONCE = 1000


class Signature(NamedTuple):
    tables: Array
    """The components and the positions, as the bytes of JSON."""
    inputs: Array

    def mismatch(self, allow_more: bool = False) -> str | None:
        """How today's inputs differ from these, if they do. `allow_more` passes over new ones at the end."""
        components, positions = msgspec.json.decode(self.tables.tobytes(), type=tuple[Components, list[Any]])
        now = features([from_position(position, components) for position in positions])
        if allow_more:
            now = now[:, : self.inputs.shape[1]]
        if now.shape != self.inputs.shape:
            return f"they take {self.inputs.shape[1]} inputs, and there are now {now.shape[1]}"
        changed = np.flatnonzero((abs(now - self.inputs) > _ROUNDING).any(axis=0))
        return f"input {changed[0]} is not what it was" if changed.size else None


@cache
def sign_inputs() -> Signature:
    """Picks positions until each input differs from every other that it can differ from."""
    states = list(_random_positions())
    rows = features(states)
    # A column of zeros stands among them, so that no input is zero throughout.
    columns = np.pad(rows, ((0, 0), (0, 1)))
    alike = np.argwhere(np.triu(np.ones((columns.shape[1],) * 2, bool), 1))
    chosen: list[int] = []
    while len(alike):
        splits = _differ(columns, alike[:_PAIRS_AT_ONCE])
        if splits.any():
            chosen.append(best := int(splits.sum(axis=1).argmax()))
            alike = alike[~_differ(columns[best], alike)]
        else:
            alike = alike[_PAIRS_AT_ONCE:]
    tables = msgspec.json.encode((builtin_components(), [to_position(states[number]) for number in chosen]))
    return Signature(np.frombuffer(tables, np.uint8), rows[chosen])


def _differ(rows: Array, pairs: Array) -> Array:
    gaps: Array = abs(rows[..., pairs[:, 0]] - rows[..., pairs[:, 1]])
    return gaps > 2 * _ROUNDING


def _random_positions() -> Iterator[State]:
    luck = Seeded("signature")
    for _ in range(_GAMES):
        state = set_up(builtin_components(), luck).state
        while not state.result:
            yield state
            state = decide(state, luck.pick(legal_actions(state)), luck).state
