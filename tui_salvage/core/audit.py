"""Checks a recorded game of any kind against its rules, using the luck that its own events record."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, TypeVar

from tui_salvage.core.chance import Chance, Scripted, ScriptError
from tui_salvage.core.errors import IllegalActionError, RuleBreakError
from tui_salvage.core.step import StepOf

S = TypeVar("S", bound=StepOf[Any, Any, Any])


def audit_with(play_again: Callable[[S, S | None, Chance], S], steps: Sequence[S], start: int) -> None:
    """Raise RuleBreakError at the first step, counting the set-up as 0, that does not come out as recorded.

    `play_again` is given a step, the one before it, and the step's own luck.
    """
    for number, step in enumerate(steps[start:], start):
        where = f"decision {number} ({step.action or 'no action'})" if number else "the set-up"
        chance = Scripted(outcome for event in step.events for outcome in event.luck())
        try:
            expected = play_again(step, steps[number - 1] if number else None, chance)
        except (IllegalActionError, RuleBreakError, ScriptError) as error:
            raise RuleBreakError(f"{where}: {error}") from error
        for recorded, due in zip_longest(step.events, expected.events, fillvalue="nothing"):
            if recorded != due:
                raise RuleBreakError(f"{where}: it records {recorded} where the rules give {due}")
        if step.state != expected.state:
            raise RuleBreakError(f"{where}: its state is not what its events lead to")
