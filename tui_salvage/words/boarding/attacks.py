"""Gathers the events of each attack, so that the log can tell it in one line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.debrief import events_not_taken_back
from tui_salvage.boarding.dice import Purpose, passed
from tui_salvage.boarding.rules import Step
from tui_salvage.words.names import counted

ATTACK_ROLLS = (Purpose.FIRE, Purpose.STRIKE, Purpose.COUNTER, Purpose.THROW)


class Attack(NamedTuple):
    """Places in a list of events: the attack itself, its test, and the harm that it did."""

    start: int
    test: int
    harms: Sequence[int]


def attacks_in(events: Sequence[ev.Event]) -> Iterator[Attack]:
    starts = [(number, event) for number, event in enumerate(events) if isinstance(event, ev.Attacked)]
    for start, attack in starts:
        # A blow lands only after the counter-attack has been rolled.
        end = next(
            (number for number, later in starts if number > start and later.how != "counter"), len(events)
        )
        rest = list(enumerate(events[start:end], start))
        tests = [number for number, event in rest if _is_test_of(attack, event)]
        if tests:
            yield Attack(start, tests[0], [number for number, event in rest if _is_harm_of(attack, event)])


def marksmanship(steps: Sequence[Step], who: str) -> str:
    """How a figure's attacks went, such as `Hit with 2 of 5 attacks.`"""
    rolls = [event.roll for event in events_not_taken_back(steps) if isinstance(event, ev.Rolled)]
    hits = [passed(r.outcome) for r in rolls if r.who == who and r.purpose in ATTACK_ROLLS and r.outcome]
    return f"Hit with {sum(hits)} of {counted(len(hits), 'attack')}." if hits else "Made no attack."


def _is_test_of(attack: ev.Attacked, event: ev.Event) -> bool:
    return (
        isinstance(event, ev.Rolled) and event.roll.who == attack.who and event.roll.purpose in ATTACK_ROLLS
    )


def _is_harm_of(attack: ev.Attacked, event: ev.Event) -> bool:
    if not (isinstance(event, ev.Harmed) and event.cause == attack.weapon):
        return False
    return event.who == attack.target or attack.how in ("fire", "throw")
