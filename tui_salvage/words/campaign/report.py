"""Some steps of a campaign, sorted for a report."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from tui_salvage.campaign import events as ev
from tui_salvage.campaign.contracts import CORES
from tui_salvage.campaign.rules import Step
from tui_salvage.campaign.state import State
from tui_salvage.words.campaign.prose import tell_events
from tui_salvage.words.lines import Line

Topic = Literal["pay", "crew", "mecha"]

_OF_THE_CREW = (
    ev.Joined,
    ev.Changed,
    ev.Looted,
    ev.Chosen,
    ev.Struck,
    ev.StrikeLifted,
    ev.Departed,
    ev.Experienced,
)
_OF_THE_MECHA = (
    *(ev.Worn, ev.Regraded, ev.Broke, ev.WentOffline, ev.Glanced, ev.MovedMod, ev.FoundSpare, ev.UsedSpare),
    *(ev.Tested, ev.Examined, ev.Queued, ev.Finished, ev.Abandoned),
)


class Total(NamedTuple):
    name: str
    amount: str
    change: str
    is_gain: bool


class Account:
    """What these steps did, from the state `before` them."""

    def __init__(self, before: State, steps: Sequence[Step]) -> None:
        self.before = self.after = before
        self.verdict = ""
        """How the contract ended, if one did."""
        self.story = ""
        """What came of an incident, if one was answered."""
        self.lines: dict[Topic, list[Line]] = {topic: [] for topic in get_args(Topic)}
        self.log: list[Line] = []
        """Every line, in the order in which it happened."""
        for step in steps:
            for event, line in tell_events(self.after, step):
                self.log.append(line)
                if isinstance(event, ev.Concluded):
                    self.verdict = line.text
                elif isinstance(event, ev.Answered):
                    self.story = line.text
                elif not isinstance(event, ev.Arose):  # It has a page of its own.
                    self.lines[_topic(event)].append(line)
            self.after = step.state

    @property
    def totals(self) -> list[Total]:
        before, after = self.before, self.after
        owed, owes = before.debt_with_empty_berths, after.debt_with_empty_berths
        return [
            _total("Cash", before.wallet, after.wallet, "cr"),
            _total("Debt", owed, owes, "cr")._replace(is_gain=owes < owed),
            _total("XP", before.xp, after.xp),
            _total("Cores", len(before.cores), len(after.cores), f" of {CORES}"),
        ]


def _topic(event: ev.Event) -> Topic:
    if isinstance(event, ev.Tested) and event.purpose.endswith(" test"):
        return "crew"
    if isinstance(event, ev.MovedMod) and event.how in ("won", "found"):
        return "pay"
    return (
        "crew" if isinstance(event, _OF_THE_CREW) else "mecha" if isinstance(event, _OF_THE_MECHA) else "pay"
    )


def _total(name: str, was: int, now: int, unit: str = "") -> Total:
    return Total(name, f"{now}{unit}", f"({now - was:+})" * (now != was), now > was)
