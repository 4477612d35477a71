"""Checks a recorded game against the rules, using the luck that its own events record."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, TypeVar

from tui_salvage.engine.chance import Chance, Scripted, ScriptError
from tui_salvage.engine.legality import IllegalActionError
from tui_salvage.engine.rules import Step, decide, set_up
from tui_salvage.engine.step import StepOf


class RuleBreakError(ValueError):
    """A recorded step is not what the rules give. The message names it."""


S = TypeVar("S", bound=StepOf[Any, Any, Any])


def audit_with(play_again: Callable[[S, S | None, Chance], S], steps: Sequence[S], start: int) -> None:
    """Raise RuleBreakError at the first step, counting the set-up as 0, that does not come out as recorded.

    `play_again` is given a step, the one before it, and the step's own luck.
    """
    for number, step in enumerate(steps[start:], start):
        where = f"decision {number} ({step.action})" if number else "the set-up"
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


def audit(steps: Sequence[Step], start: int = 0) -> None:
    audit_with(_play_again, steps, start)


def _play_again(step: Step, before: Step | None, chance: Chance) -> Step:
    if before is None:
        first, second = step.state.mechs
        return set_up(step.state.components, chance, (first.refit, second.refit))
    if step.action is None:
        raise IllegalActionError("it has no action")
    return decide(before.state, step.action, chance)
