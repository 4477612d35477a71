"""Healing, and the advances that XP buys."""

from typing import Literal

from msgspec.structs import replace

from tui_salvage.boarding.catalogue import STATS, Sheet, Stat, profile, skills_to_learn
from tui_salvage.boarding.debrief import HEALING
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.base import BETWEEN_CONTRACTS, ForMember
from tui_salvage.campaign.state import State
from tui_salvage.campaign.turn import Turn
from tui_salvage.core.step import without

SURGERY = 100
ADVANCE = 5


def improve(turn: Turn, who: int, sheet: Sheet, how: ev.Change, what: str) -> None:
    """Change a member's sheet for the better. What raises maximum HP raises HP with it."""
    gain = profile(turn.state.box.catalogue, sheet).max_hp - turn.state.profile(who).max_hp
    turn.emit(ev.Changed(who, replace(sheet, hp=sheet.hp + gain), how, what))


def trained(sheet: Sheet, stat: Stat) -> Sheet:
    stats = tuple(value + (each == stat) for each, value in zip(STATS, sheet.stats, strict=True))
    return replace(sheet, stats=stats)


def _lacks_xp(state: State) -> str | None:
    return None if state.xp >= ADVANCE else f"it takes {ADVANCE} XP, and the crew has {state.xp}"


class Heal(ForMember, frozen=True):
    verb = "heal"
    phases = BETWEEN_CONTRACTS
    spends_on = "care"

    instead: Literal["strike"] | None = None

    def own_refusal(self, state: State) -> str | None:
        sheet = state.crew[self.who]
        if sheet.hp >= state.profile(self.who).max_hp:
            return f"{sheet.name} is not hurt"
        if self.instead and (self.who not in state.debtors or state.credit(self.who) >= HEALING):
            return "only a member who is at their debt cap may take a Strike instead of paying"
        return None

    def price(self, state: State) -> int:
        return 0 if self.instead else HEALING

    def play(self, turn: Turn) -> None:
        turn.change(self.who, "healed", hp=turn.state.profile(self.who).max_hp)
        if self.instead:
            turn.strike(ev.Struck(self.who, "healing"))


class Treat(ForMember, frozen=True):
    """Remove an Injury."""

    verb = "treat"
    phases = BETWEEN_CONTRACTS
    spends_on = "care"

    injury: str
    instead: Literal["xp"] | None = None

    def own_refusal(self, state: State) -> str | None:
        sheet = state.crew[self.who]
        if self.injury not in sheet.injuries:
            return f"{sheet.name}'s injuries are: {', '.join(sheet.injuries) or 'none'}"
        return _lacks_xp(state) if self.instead else None

    def price(self, state: State) -> int:
        return 0 if self.instead else SURGERY

    def play(self, turn: Turn) -> None:
        if self.instead:
            turn.emit(ev.Experienced(-ADVANCE))
        sheet = turn.state.crew[self.who]
        cured = replace(sheet, injuries=without(sheet.injuries, [self.injury]))
        improve(turn, self.who, cured, "treated", self.injury)


class Advance(ForMember, frozen=True):
    def refusal(self, state: State) -> str | None:
        return super().refusal(state) or _lacks_xp(state)

    def play(self, turn: Turn) -> None:
        turn.emit(ev.Experienced(-ADVANCE))
        improve(turn, self.who, *self.result(turn.state.crew[self.who]))

    def result(self, sheet: Sheet) -> tuple[Sheet, ev.Change, str]:
        raise NotImplementedError


class Calm(Advance, frozen=True):
    verb = "calm"

    def own_refusal(self, state: State) -> str | None:
        return None if state.crew[self.who].stress else f"{state.crew[self.who].name} has no Stress"

    def result(self, sheet: Sheet) -> tuple[Sheet, ev.Change, str]:
        return replace(sheet, stress=0), "calmed", ""


class Train(Advance, frozen=True):
    verb = "train"

    stat: Stat

    def result(self, sheet: Sheet) -> tuple[Sheet, ev.Change, str]:
        return trained(sheet, self.stat), "trained", self.stat


class Learn(Advance, frozen=True):
    verb = "learn"

    skill: str

    def own_refusal(self, state: State) -> str | None:
        sheet = state.crew[self.who]
        skills = skills_to_learn(state.box.catalogue, sheet)
        return (
            None if self.skill in skills else f"{sheet.name} can learn: {', '.join(skills) or 'nothing more'}"
        )

    def result(self, sheet: Sheet) -> tuple[Sheet, ev.Change, str]:
        return replace(sheet, skills=(*sheet.skills, self.skill)), "learned", self.skill
