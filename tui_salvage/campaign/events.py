"""Facts about a campaign, each with its outcome.

Class and field names are the save format: see docs/save-format.md before changing one.
"""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from tui_salvage.boarding.catalogue import Sheet
from tui_salvage.boarding.wreck import Location, Salvage
from tui_salvage.campaign.mecha import Face, Fault, Gauge, Wear
from tui_salvage.campaign.state import (
    Applicant,
    Berth,
    Core,
    Departure,
    Ending,
    Engagement,
    Gone,
    MatchPosting,
    Phase,
    Posting,
    RivalStyle,
    State,
    Work,
)
from tui_salvage.campaign.terms import Small
from tui_salvage.core.step import EventOf, without

Income = Literal["wages", "hazard pay", "reward", "strongboxes", "windfall", "sale"]
Cost = Literal[
    "lease and gear", "inheritance", "berthing", "lien", "Expenses", "care", "gear", "salvage", "repairs",
    "forfeit", "towing", "burial", "costs", "bill",
]  # fmt: skip
Delay = Literal["tow", "inquest", "incident"]
Change = Literal[
    "returned", "stressed", "hurt", "healed", "treated", "calmed", "trained", "learned",
    "bought", "sold", "gave", "received", "reloaded", "surrendered",
]  # fmt: skip


def _with_berth(state: State, who: int, **changes: object) -> State:
    return replace(state, berths={**state.berths, who: replace(state.berths[who], **changes)})


def _owing(state: State, who: int, more: int) -> State:
    sheet = state.berths[who].sheet
    return _with_berth(state, who, sheet=replace(sheet, debt=sheet.debt + more))


def _with_mecha(state: State, **changes: object) -> State:
    return replace(state, mecha=replace(state.mecha, **changes))


# The flow of the campaign


class Luck(EventOf[State], frozen=True):
    """All that chance gave in a step, in order."""

    outcomes: tuple[int | str, ...]

    def luck(self) -> Iterable[object]:
        return self.outcomes


class Entered(EventOf[State], frozen=True):
    phase: Phase

    def apply(self, state: State) -> State:
        return replace(state, phase=self.phase)


class MetRival(EventOf[State], frozen=True):
    style: RivalStyle

    def apply(self, state: State) -> State:
        return replace(state, rival_style=self.style)


class RivalRefitted(EventOf[State], frozen=True):
    """The rival will bring so many more mods to the next match or, below 0, fewer."""

    mods: Small

    def apply(self, state: State) -> State:
        return replace(state, rival_edge=state.rival_edge + self.mods)


class Posted(EventOf[State], frozen=True):
    board: tuple[Posting, ...]

    def apply(self, state: State) -> State:
        return replace(state, board=self.board)


class Signed(EventOf[State], frozen=True):
    engagement: Engagement

    def apply(self, state: State) -> State:
        engagements = (*state.engagements, self.engagement)
        return replace(state, phase="contract", engagements=engagements, board=(), loot=(), has_shopped=False)


class Concluded(EventOf[State], frozen=True):
    won: bool
    conceded: bool = False
    by: str = ""

    def apply(self, state: State) -> State:
        *earlier, latest = state.engagements
        settled = replace(latest, won=self.won, conceded=self.conceded, by=self.by)
        edge = 0 if isinstance(latest.posting, MatchPosting) else state.rival_edge
        return replace(state, phase="payday", engagements=(*earlier, settled), rival_edge=edge)


class Arose(EventOf[State], frozen=True):
    incident: str
    who: int

    def apply(self, state: State) -> State:
        past = (*state.past_incidents, self.incident)
        return replace(state, phase="incident", past_incidents=past, subject=self.who)


class Answered(EventOf[State], frozen=True):
    option: int
    passed: bool = True

    def apply(self, state: State) -> State:
        return replace(state, phase="payday")


class Passed(EventOf[State], frozen=True):
    hours: int
    cause: Delay | None = None

    def apply(self, state: State) -> State:
        return replace(state, hour=state.hour + self.hours)


class GainedCore(EventOf[State], frozen=True):
    core: Core

    def apply(self, state: State) -> State:
        return replace(state, cores=(*state.cores, self.core), liens_due=state.liens_due + 1)


class LienCalled(EventOf[State], frozen=True):
    def apply(self, state: State) -> State:
        return replace(state, liens_due=state.liens_due - 1)


class Billed(EventOf[State], frozen=True):
    """A cost was added to the bill or, below 0, the bill was called in."""

    amount: int
    on: Cost

    def apply(self, state: State) -> State:
        return replace(state, bill=state.bill + self.amount)


class Ended(EventOf[State], frozen=True):
    ending: Ending

    def apply(self, state: State) -> State:
        return replace(state, phase="over", ending=self.ending, board=())


# Money. Nothing but these five changes the wallet or a debt.


class Earned(EventOf[State], frozen=True):
    amount: int
    source: Income

    def apply(self, state: State) -> State:
        return replace(state, wallet=state.wallet + self.amount)


class Spent(EventOf[State], frozen=True):
    amount: int
    on: Cost

    def apply(self, state: State) -> State:
        return replace(state, wallet=state.wallet - self.amount)


class Borrowed(EventOf[State], frozen=True):
    who: int
    amount: int
    on: Cost

    def apply(self, state: State) -> State:
        return _owing(state, self.who, self.amount)


class Repaid(EventOf[State], frozen=True):
    who: int
    amount: int

    def apply(self, state: State) -> State:
        return replace(_owing(state, self.who, -self.amount), wallet=state.wallet - self.amount)


class WrittenOff(EventOf[State], frozen=True):
    who: int
    amount: int

    def apply(self, state: State) -> State:
        return _owing(state, self.who, -self.amount)


# The crew


class Joined(EventOf[State], frozen=True):
    who: int
    sheet: Sheet
    applicant: Applicant

    def apply(self, state: State) -> State:
        berth = Berth(replace(self.sheet, debt=0), self.applicant)
        return replace(state, berths={**state.berths, self.who: berth})


class Changed(EventOf[State], frozen=True):
    """A member's sheet as it now is, but for its debt. `what` is the gear, injury, stat or skill."""

    who: int
    sheet: Sheet
    how: Change
    what: str = ""

    def apply(self, state: State) -> State:
        sheet = replace(self.sheet, debt=state.berths[self.who].sheet.debt)
        state = _with_berth(state, self.who, sheet=sheet)
        if self.how in ("sold", "gave", "surrendered") and (self.who, self.what) in state.loot:
            return replace(state, loot=without(state.loot, [(self.who, self.what)]))
        return replace(state, has_shopped=True) if self.how == "bought" else state


class Looted(EventOf[State], frozen=True):
    who: int
    goods: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, loot=state.loot + tuple((self.who, key) for key in self.goods))


class Chosen(EventOf[State], frozen=True):
    who: int
    duty: Literal["payer", "pilot"]

    def apply(self, state: State) -> State:
        return replace(state, **{"pilot" if self.duty == "pilot" else "named_payer": self.who})


class Struck(EventOf[State], frozen=True):
    who: int
    for_unpaid: Literal["minimum", "healing", "incident"]

    def apply(self, state: State) -> State:
        return _with_berth(state, self.who, strikes=state.berths[self.who].strikes + 1)


class StrikeLifted(EventOf[State], frozen=True):
    who: int

    def apply(self, state: State) -> State:
        return _with_berth(state, self.who, strikes=state.berths[self.who].strikes - 1)


class Departed(EventOf[State], frozen=True):
    who: int
    how: Departure
    applicant: Applicant

    def apply(self, state: State) -> State:
        state = _with_berth(state, self.who, departed=self.how, applicant=self.applicant)
        gone = Gone(state.berths[self.who].sheet, self.how, state.turnaround)
        payer = None if state.named_payer == self.who else state.named_payer
        return replace(state, gone=(*state.gone, gone), named_payer=payer)


class Experienced(EventOf[State], frozen=True):
    """XP was gained or, below 0, spent."""

    xp: Annotated[int, Meta(le=1000)]  # The steward would plan advances for ever.

    def apply(self, state: State) -> State:
        return replace(state, xp=state.xp + self.xp)


# Stores


class Stocked(EventOf[State], frozen=True):
    salvage: Salvage
    units: int
    how: Literal["issued", "banked", "found", "bought", "sold", "used", "gained", "given"]

    def apply(self, state: State) -> State:
        units = state.stores.get(self.salvage, 0) + self.units
        has_shopped = state.has_shopped or self.how == "bought"
        return replace(state, stores={**state.stores, self.salvage: units}, has_shopped=has_shopped)


class FoundSpare(EventOf[State], frozen=True):
    location: Location

    def apply(self, state: State) -> State:
        return replace(state, spares=(*state.spares, self.location))


class UsedSpare(EventOf[State], frozen=True):
    location: Location

    def apply(self, state: State) -> State:
        return replace(state, spares=without(state.spares, [self.location]))


class MovedMod(EventOf[State], frozen=True):
    mod: str
    how: Literal["found", "won", "fitted", "unfitted", "sold", "discarded"]

    def apply(self, state: State) -> State:
        mecha, is_gone = state.mecha, self.how in ("sold", "discarded")
        fitted = tuple(key for key in mecha.fitted if key != self.mod)
        shelved = tuple(key for key in mecha.shelved if key != self.mod)
        return _with_mecha(
            state,
            fitted=fitted + (self.mod,) * (self.how == "fitted"),
            shelved=shelved + (self.mod,) * (self.how in ("found", "won", "unfitted")),
            faults={key: fault for key, fault in mecha.faults.items() if not (is_gone and key == self.mod)},
        )


# Damage


class Knock(Struct, frozen=True, array_like=True):
    """Something in a match that wore the mecha, and the points that it came to. `mob` did it, if one did."""

    round: int
    cause: Literal["wound", "clash", "strike", "moves", "ran dry", "collapse", "conceded"]
    points: int
    mob: str | None = None


class Worn(EventOf[State], frozen=True):
    gauge: Gauge
    knocks: tuple[Knock, ...]
    wear: Wear

    def apply(self, state: State) -> State:
        return replace(state, mecha=state.mecha.worn(self.gauge, self.wear))


class Regraded(EventOf[State], frozen=True):
    """An incident changed a gauge."""

    gauge: Gauge
    wear: Wear

    def apply(self, state: State) -> State:
        return replace(state, mecha=state.mecha.worn(self.gauge, self.wear))


class Broke(EventOf[State], frozen=True):
    cause: Knock
    mod: str
    difficulty: int

    def apply(self, state: State) -> State:
        return _with_mecha(state, faults={**state.mecha.faults, self.mod: Fault(self.difficulty)})


class WentOffline(EventOf[State], frozen=True):
    cause: Knock
    location: Location
    face: Face

    def apply(self, state: State) -> State:
        return _with_mecha(state, offline={**state.mecha.offline, self.location: self.face})


class Glanced(EventOf[State], frozen=True):
    """A critical hit a location that was offline already, or would have been the fourth."""

    cause: Knock
    location: Location


# The workshop


class Tested(EventOf[State], frozen=True):
    who: int
    purpose: str
    faces: tuple[int, ...]
    modifier: int
    target: int
    passed: bool


class Examined(EventOf[State], frozen=True):
    """A diagnosis or a repair check has been rolled for this mod."""

    mod: str
    fault: Fault

    def apply(self, state: State) -> State:
        return _with_mecha(state, faults={**state.mecha.faults, self.mod: self.fault})


class Queued(EventOf[State], frozen=True):
    work: Work

    def apply(self, state: State) -> State:
        return replace(state, bench=(*state.bench, self.work))


class Finished(EventOf[State], frozen=True):
    """A repair came to its end. An instant one was never on the bench."""

    work: Work

    def apply(self, state: State) -> State:
        bench = tuple(work for work in state.bench if work != self.work)
        return replace(state, bench=bench, mecha=self.work.done_to(state.mecha))


class Abandoned(EventOf[State], frozen=True):
    work: Work

    def apply(self, state: State) -> State:
        return replace(state, bench=without(state.bench, [self.work]))


Event = (
    Luck | Entered | MetRival | RivalRefitted | Posted | Signed | Concluded | Arose | Answered | Passed
    | GainedCore | LienCalled | Billed | Ended
    | Earned | Spent | Borrowed | Repaid | WrittenOff
    | Joined | Changed | Looted | Chosen | Struck | StrikeLifted | Departed | Experienced
    | Stocked | FoundSpare | UsedSpare | MovedMod
    | Worn | Regraded | Broke | WentOffline | Glanced
    | Tested | Examined | Queued | Finished | Abandoned
)  # fmt: skip
