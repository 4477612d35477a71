"""The save of a campaign, with each contract's own records inside it.

Tags and field names are the save format: see docs/save-format.md.
"""

from typing import Any, ClassVar, Literal, Self

from msgspec import Struct, convert
from msgspec.structs import replace

from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.events import Event
from tui_salvage.campaign.notation import parse_action
from tui_salvage.campaign.rules import Step
from tui_salvage.campaign.state import MatchPosting, State
from tui_salvage.campaign.terms import DAY, Box
from tui_salvage.saves.boarding.game import Boarding
from tui_salvage.saves.boarding.older import brought_up_to_date
from tui_salvage.saves.campaign.audit import audit_campaign, audit_contract
from tui_salvage.saves.campaign.coherence import check_box, check_campaign, check_contract, check_event
from tui_salvage.saves.campaign.older import in_todays_words
from tui_salvage.saves.editions import EDITION, FIRST_EDITION, Edition, earlier_steps_after
from tui_salvage.saves.match.game import Match
from tui_salvage.saves.outlines import CampaignHeader, CampaignStanding


class _Record(Struct, frozen=True, tag_field="record", forbid_unknown_fields=True):
    standing: CampaignStanding


class SetUp(_Record, frozen=True, tag="set-up"):
    box: Box
    events: tuple[Event, ...]
    edition: Edition = FIRST_EDITION


class Decision(_Record, frozen=True, tag="decision"):
    action: str
    events: tuple[Event, ...]
    edition: Edition = FIRST_EDITION


class Opened(_Record, frozen=True, tag="contract"):
    """The first two records of a match or a job. They are one here, so that no kill can part them."""

    header: Any
    set_up: Any


class Played(_Record, frozen=True, tag="play"):
    """Any later record of the contract under way."""

    play: Any


Record = SetUp | Decision | Opened | Played


class Campaign(Struct, frozen=True):
    kind: ClassVar[Literal["campaign"]] = "campaign"

    header: CampaignHeader
    steps: list[Step]
    contracts: list[Match | Boarding]
    """One for each that was signed, unless the latest has yet to be laid out."""
    torn: bool = False
    """Whether the file ends in part of a record."""
    earlier_steps: int = 0
    """How many of the first steps were played under earlier rules."""

    @classmethod
    def begin(cls, header: object, torn: bool) -> Self:
        return cls(convert(header, CampaignHeader), [], [], torn)

    @property
    def under_way(self) -> Match | Boarding | None:
        state = self.steps[-1].state
        is_open = state.phase == "contract" and len(self.contracts) == state.turnaround
        return self.contracts[-1] if is_open else None

    @property
    def standing(self) -> object:
        contract = self.under_way
        return standing_of(self.steps[-1].state), contract and contract.standing

    def after(self, record: object) -> tuple[object, Self]:
        read: Record = convert(in_todays_words(record), Record)
        state = self.steps[-1].state if self.steps else None
        contract = self.under_way if state else None
        match read, state:
            case SetUp(box=box), None:
                box = replace(box, catalogue=brought_up_to_date(box.catalogue))
                check_box(box)
                return (read.standing, None), self._with(_step(None, read.events, State(box)), read.edition)
            case Decision(action=notation), State() if not state.ending and (
                contract or state.phase != "contract"
            ):
                step = _step(parse_action(notation), read.events, state)
                return (read.standing, None), self._with(step, read.edition)
            case Opened(), State(phase="contract") if contract is None:
                kind = Match if isinstance(state.engagements[-1].posting, MatchPosting) else Boarding
                claimed, opened = kind.begin(read.header, False).after(read.set_up)
                check_contract(state, opened)
                return (read.standing, claimed), replace(self, contracts=[*self.contracts, opened])
            case Played(), State() if contract:
                claimed, played = contract.after(read.play)
                check_contract(state, played)
                return (read.standing, claimed), replace(self, contracts=[*self.contracts[:-1], played])
        raise ValueError("the record is out of place")

    def _with(self, step: Step, edition: int) -> Self:
        if step.state.turnaround != len(self.contracts) + (step.state.phase == "contract"):
            raise ValueError("a contract is signed out of turn")
        earlier = earlier_steps_after(self.earlier_steps, len(self.steps), edition)
        return replace(self, steps=[*self.steps, step], earlier_steps=earlier)

    @property
    def unchecked(self) -> int:
        """How many steps `audit` passes over, with those of the boarding jobs."""
        return self.earlier_steps + sum(job.unchecked for job in self.contracts if isinstance(job, Boarding))

    def audit(self, start: int) -> None:
        """Check the steps against the rules.

        Of a contract under way, only the latest step is checked: `verify` asks after each record.
        """
        if contract := self.under_way:
            audit_contract(self.steps[-1].state, contract, len(self.steps) > self.earlier_steps)
        else:
            played = [contract.steps for contract in self.contracts]
            audit_campaign(self.steps, played, max(start, self.earlier_steps))


def record_of(step: Step) -> Record:
    standing = standing_of(step.state)
    if step.action is None:
        return SetUp(standing, step.state.box, step.events, EDITION)
    return Decision(standing, str(step.action), step.events, EDITION)


def standing_of(state: State) -> CampaignStanding:
    return CampaignStanding(state.hour // DAY + 1, state.box.terms.difficulty, len(state.cores), state.ending)


def _step(action: Action | None, events: tuple[Event, ...], state: State) -> Step:
    try:
        for event in events:
            check_event(state, event)
            state = event.apply(state)
        check_campaign(state)
    except LookupError as error:
        raise ValueError(f"the campaign has no {error}") from error
    return Step(action, events, state)
