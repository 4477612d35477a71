"""Checks a recorded match against the rules, using the luck that its own events record."""

from collections.abc import Sequence

from tui_salvage.core.actions import IllegalActionError
from tui_salvage.core.chance import Chance
from tui_salvage.core.step import audit_with
from tui_salvage.engine.board import other
from tui_salvage.engine.rules import Step, decide, resign, set_up


def audit(steps: Sequence[Step], start: int = 0) -> None:
    audit_with(_play_again, steps, start)


def _play_again(step: Step, before: Step | None, chance: Chance) -> Step:
    if before is None:
        first, second = step.state.mechs
        return set_up(step.state.components, chance, (first.refit, second.refit))
    if step.action is None and step.state.result:
        return resign(before.state, other(step.state.result.winner))
    if step.action is None:
        raise IllegalActionError("it has no action")
    return decide(before.state, step.action, chance)
