"""A campaign at one moment. Immutable; it holds neither the log nor a generator."""

from collections.abc import Mapping
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.boarding.catalogue import Profile, Sheet, credit, profile
from tui_salvage.boarding.wreck import Contract, Location, Objective, Salvage
from tui_salvage.campaign.mecha import UPGRADED_FRAME, Gauge, Mecha
from tui_salvage.campaign.terms import DAY, Box, Incident
from tui_salvage.engine import Seat

Phase = Literal["muster", "dock", "contract", "incident", "payday", "over"]
Departure = Literal["dead", "reclaimed"]
Ending = Literal["two seats", "three seats", "four seats", "sun", "reclaimed"]
Core = Literal["match", "vault"]
ContractKey = Literal["match", "launch"] | Objective
"""No two contracts on a board share one."""
HullWork = Gauge | Location | Literal["frame"]

RivalStyle = Literal["hunter", "raider", "hoarder"]

SALVAGE: tuple[Salvage, ...] = get_args(Salvage)
ESCAPES: Mapping[int, Ending] = {2: "two seats", 3: "three seats", 4: "four seats"}


class Applicant(Struct, frozen=True):
    """Who can fill a berth. Rolled stats and rerolled flaws follow from `luck`."""

    name: str
    flaw: str
    luck: str


class Berth(Struct, frozen=True):
    """One of the four places in the crew. After a departure it keeps the old sheet, for its debt."""

    sheet: Sheet
    applicant: Applicant
    strikes: int = 0
    departed: Departure | None = None


class Gone(Struct, frozen=True):
    """A member who died or was Reclaimed, after so many `contracts`."""

    sheet: Sheet
    how: Departure
    contracts: int


class MatchPosting(Struct, frozen=True, tag="match", tag_field="kind"):
    """A match on the board. Its winner keeps the first of the rival's mods."""

    reward: int
    has_core: bool
    seat: Seat
    rival_mods: tuple[str, ...]
    is_launch: bool = False

    @property
    def trophy(self) -> str | None:
        return self.rival_mods[0] if self.rival_mods and not self.is_launch else None

    @property
    def key(self) -> ContractKey:
        return "launch" if self.is_launch else "match"


class BoardingPosting(Struct, frozen=True, tag="job", tag_field="kind"):
    reward: int
    has_core: bool
    contract: Contract
    has_strange_tech: bool = False

    @property
    def key(self) -> ContractKey:
        return self.contract.objective


Posting = MatchPosting | BoardingPosting


class Engagement(Struct, frozen=True):
    """A contract that was signed. `idle` are the fitted mods that sit its match out.

    `by` is how a match that was played out ended.
    """

    posting: Posting
    seed: int
    hour: int
    idle: tuple[str, ...] = ()
    won: bool | None = None
    conceded: bool = False
    by: str = ""


class Work(Struct, frozen=True):
    """A repair of part of the hull, or else of a mod. Its check was rolled when it was queued."""

    hull: HullWork | None
    mod: str | None
    ready_at: int
    succeeds: bool

    def done_to(self, mecha: Mecha) -> Mecha:
        match self.hull:
            case _ if not self.succeeds:
                return mecha
            case None:
                return replace(mecha, faults={key: f for key, f in mecha.faults.items() if key != self.mod})
            case "frame":
                return replace(mecha, frame=UPGRADED_FRAME)
            case "structure" | "strain" as gauge:
                return mecha.worn(gauge, replace(mecha.wear(gauge), grade=0))
        return replace(mecha, offline={at: face for at, face in mecha.offline.items() if at != self.hull})


class State(Struct, frozen=True):
    box: Box
    berths: Mapping[int, Berth] = {}
    """By number, from 1."""
    phase: Phase = "muster"
    hour: int = 0
    wallet: int = 0
    xp: int = 0
    named_payer: int | None = None
    pilot: int = 1
    """Who drove the mecha in the latest match: the member who had the most Stress to spare."""
    rival_style: str = ""
    rival_edge: int = 0
    """The mods that incidents have given the rival, or taken away, for the next match."""
    cores: tuple[Core, ...] = ()
    bill: int = 0
    """The latest contract's fees and fines, which fall due after the minimums."""
    liens_due: int = 0
    gone: tuple[Gone, ...] = ()
    mecha: Mecha = Mecha()
    stores: Mapping[Salvage, int] = {}
    spares: tuple[Location, ...] = ()
    bench: tuple[Work, ...] = ()
    board: tuple[Posting, ...] = ()
    engagements: tuple[Engagement, ...] = ()
    loot: tuple[tuple[int, str], ...] = ()
    """What each member brought back from the latest job, and still has."""
    has_shopped: bool = False
    """In this turnaround."""
    past_incidents: tuple[str, ...] = ()
    """In the incident phase, the last of them has yet to be answered."""
    subject: int = 1
    """Whom the latest incident was about."""
    ending: Ending | None = None

    @property
    def incident(self) -> Incident:
        """The latest incident."""
        return self.box.incidents[self.past_incidents[-1]]

    @property
    def rival(self) -> str:
        """The rival's name as a player, such as `pilot:hunter`."""
        return ":".join(filter(None, (self.box.terms.rival, self.rival_style)))

    @property
    def matches(self) -> list[Engagement]:
        """The matches that have been settled."""
        return [e for e in self.engagements if isinstance(e.posting, MatchPosting) and e.won is not None]

    @property
    def reclaimed(self) -> int:
        return sum(member.how == "reclaimed" for member in self.gone)

    @property
    def crew(self) -> dict[int, Sheet]:
        return {who: berth.sheet for who, berth in self.berths.items() if not berth.departed}

    @property
    def vacancies(self) -> list[int]:
        return [who for who, berth in self.berths.items() if berth.departed]

    @property
    def debtors(self) -> dict[int, Sheet]:
        """The members who can owe and can have a seat, which an android cannot."""
        return {who: sheet for who, sheet in self.crew.items() if self.cap(who)}

    @property
    def payers(self) -> list[int]:
        """Who takes shared costs on debt, in order: the member named for it, then the deepest in debt."""
        able = self.debtors or filter(self.cap, self.berths)
        return sorted(able, key=lambda who: (who != self.named_payer, -self.berths[who].sheet.debt))

    @property
    def payer(self) -> int:
        return self.payers[0]

    @property
    def debt(self) -> int:
        return sum(sheet.debt for sheet in self.crew.values())

    def inheritance(self, who: int) -> int:
        """The debt that comes with a berth: a share of what its departed member owed."""
        berth = self.berths[who]
        return berth.sheet.debt * self.box.terms.inherited_percent // 100 if berth.departed else 0

    @property
    def owed(self) -> int:
        """All that the company is owed: with the debts of empty berths, and the bill."""
        return self.debt + self.bill + sum(map(self.inheritance, self.berths))

    @property
    def seated(self) -> list[int]:
        return [who for who, sheet in self.debtors.items() if not sheet.debt]

    def profile(self, who: int) -> Profile:
        return profile(self.box.catalogue, self.berths[who].sheet)

    def cap(self, who: int) -> int:
        return self.box.catalogue.classes[self.berths[who].sheet.role].debt_cap

    def credit(self, who: int) -> int:
        return credit(self.box.catalogue, self.berths[who].sheet)

    @property
    def turnaround(self) -> int:
        """How many contracts have been signed."""
        return len(self.engagements)

    @property
    def hours_left(self) -> int:
        return self.box.terms.days * DAY - self.hour

    @property
    def last_start(self) -> int:
        """The latest hour at which a contract can begin."""
        return (self.box.terms.days - self.box.terms.contract_days) * DAY

    @property
    def contract_hours(self) -> int:
        return self.box.terms.contract_days * DAY

    def contracts_from(self, hour: int) -> int:
        """How many contracts there is time for from that hour."""
        return (self.last_start - hour) // self.contract_hours + 1

    def slack_from(self, hour: int) -> int:
        """How long the crew can wait from that hour without losing a contract."""
        return (self.last_start - hour) % self.contract_hours

    @property
    def bench_clear_at(self) -> int:
        return self.bench[-1].ready_at if self.bench else self.hour

    @property
    def mended(self) -> Mecha:
        """The mecha as it will be once the bench is clear."""
        mecha = self.mecha
        for work in self.bench:
            mecha = work.done_to(mecha)
        return mecha

    @property
    def is_won(self) -> bool:
        return self.ending in ESCAPES.values()
