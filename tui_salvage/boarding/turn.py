"""Carries one action forward, recording each event and roll as it happens."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.dice import Check, Outcome, judge, stress_from
from tui_salvage.boarding.state import Figure, Roll, State
from tui_salvage.core.chance import Chance

T = TypeVar("T")


class Turn:
    def __init__(self, state: State, chance: Chance) -> None:
        self.state = state
        self.chance = chance
        self.events: list[ev.Event] = []
        self._settled: deque[ev.Rolled] = deque()

    def __getitem__(self, who: str) -> Figure:
        """A figure as it is now. One that was looked up before an event may be stale."""
        return self.state.figures[who]

    def emit(self, event: ev.Event) -> None:
        self.events.append(event)
        self.state = event.apply(self.state)

    def settle(self, rolls: Iterable[ev.Rolled]) -> None:
        """Fix the next rolls, as when an Expense plays an action again."""
        self._settled.extend(rolls)

    def faces(self, sides: int, dice: int) -> tuple[int, ...]:
        return tuple([self.chance.pick(range(1, sides + 1)) for _ in range(dice)])

    def _roll(self, who: str, check: Check, is_test: bool) -> Roll:
        rolled = self._settled.popleft() if self._settled else None
        # An action that was first played under earlier rules may have rolled for other things.
        if rolled is None or (rolled.roll.who, rolled.roll.purpose) != (who, check.purpose):
            faces, modifier = self.faces(check.sides, check.dice), check.modifier
            test = (
                (check.target, judge(check.sides, faces, modifier, check.target)) if is_test else (None, None)
            )
            rolled = ev.Rolled(Roll(who, check.purpose, check.sides, faces, modifier, *test))
        self.emit(rolled)
        return rolled.roll

    def roll(self, who: str, purpose: str, sides: int, dice: int = 1, bonus: int = 0) -> int:
        return self._roll(
            who, Check(purpose, (("bonus", bonus),), dice=dice, sides=sides), is_test=False
        ).total

    def pick(self, who: str, purpose: str, table: Sequence[T]) -> T:
        """Roll on a table."""
        return table[self.roll(who, purpose, len(table)) - 1] if len(table) > 1 else table[0]

    def attempt(self, who: str, check: Check) -> Roll:
        roll = self._roll(who, check, is_test=True)
        self.stress(who, stress_from(roll.outcome), "fumble")
        return roll

    def test(self, who: str, check: Check) -> Outcome:
        outcome = self.attempt(who, check).outcome
        assert outcome is not None
        return outcome

    def stress(self, who: str, by: int, cause: ev.StressCause) -> None:
        if by and self[who].is_crew and self[who].profile.feels_stress and self[who].fate != "dead":
            self.emit(ev.Stressed(who, by, cause))
