"""The two forms in which a log is printed."""

import json
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from msgspec import to_builtins

from tui_salvage.core.step import StateT, StepOf
from tui_salvage.words.lines import Line


def print_log(heading: str, lines: Iterable[Line], is_over: bool) -> None:
    print(heading)
    for line in lines:
        print(line.text if line.weight == "heading" else f"  {line.text}")
    if not is_over:
        print("The game is unfinished.")


def print_decisions(steps: Sequence[StepOf[Any, Any, StateT]], position: Callable[[StateT], object]) -> None:
    """A line of JSON for each decision and its events, and one for where the game stands."""
    for before, step in pairwise(steps):
        events = to_builtins(step.events)
        print(json.dumps({"position": position(before.state), "action": str(step.action), "events": events}))
    print(json.dumps({"position": position(steps[-1].state)}))
