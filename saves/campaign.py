"""The save of a campaign, with each contract's own records inside it.

Tags and field names are the save format: see docs/save-format.md.
"""

from typing import Any, ClassVar, Literal, Self

from msgspec import convert
from msgspec.structs import replace

from tui_salvage.boarding.events import Deployed
from tui_salvage.boarding.generation import packs
from tui_salvage.boarding.state import is_crew
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.flow import Settle
from tui_salvage.campaign.contracts import match_terms, players_of
from tui_salvage.campaign.events import Event
from tui_salvage.campaign.notation import parse_action
from tui_salvage.campaign.rules import Step, decide, set_up
from tui_salvage.campaign.state import BoardingPosting, MatchPosting, State
from tui_salvage.campaign.terms import DAY, Box
from tui_salvage.core.actions import RuleBreakError
from tui_salvage.core.chance import Chance
from tui_salvage.core.step import audit_with, fold
from tui_salvage.saves import older
from tui_salvage.saves.boarding import Boarding
from tui_salvage.saves.history import OUT_OF_PLACE, BaseRecord, History
from tui_salvage.saves.match import HUMAN, Match
from tui_salvage.saves.outlines import CampaignHeader, CampaignStanding


class SetUp(BaseRecord[CampaignStanding], frozen=True, tag="set-up"):
    box: Box
    events: tuple[Event, ...]
    edition: older.Edition = older.FIRST_EDITION


class Decision(BaseRecord[CampaignStanding], frozen=True, tag="decision"):
    action: str
    events: tuple[Event, ...]
    edition: older.Edition = older.FIRST_EDITION


class Opened(BaseRecord[CampaignStanding], frozen=True, tag="contract"):
    """The first two records of a match or a job. They are one here, so that no kill can part them."""

    header: Any
    set_up: Any


class Played(BaseRecord[CampaignStanding], frozen=True, tag="play"):
    """Any later record of the contract under way."""

    play: Any


Record = SetUp | Decision | Opened | Played


class Retired(Action, frozen=True):
    """An action that only earlier rules had. Its events replay, but it cannot be played again."""

    VERBS: ClassVar = ("favour ", "pilot ", "reload ", "rearm", "stock ")

    notation: str

    def __str__(self) -> str:
        return self.notation


class Campaign(History[CampaignHeader, Step], frozen=True):
    kind: ClassVar[Literal["campaign"]] = "campaign"

    contracts: list[Match | Boarding]
    """One for each that was signed, unless the latest has yet to be laid out."""
    earlier_steps: int = 0
    """How many of the first steps were played under earlier rules."""

    @classmethod
    def begin(cls, header: object) -> Self:
        return cls(convert(header, CampaignHeader), [], [])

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
        older.update_campaign_record(record)
        read: Record = convert(record, Record)
        state = self.steps[-1].state if self.steps else None
        contract = self.under_way if state else None
        match read, state:
            case SetUp(box=box), None:
                action, state = None, State(box)
            case Decision(action=notation), State(ending=None) if contract or state.phase != "contract":
                is_retired = read.edition < older.EDITION and notation.startswith(Retired.VERBS)
                action = Retired(notation) if is_retired else parse_action(notation)
                if isinstance(action, Settle) != bool(contract):
                    raise ValueError(OUT_OF_PLACE)
            case Opened(), State(phase="contract") if contract is None:
                kind = Match if isinstance(state.engagements[-1].posting, MatchPosting) else Boarding
                claimed, opened = kind.begin(read.header).after(read.set_up)
                return (read.standing, claimed), replace(self, contracts=[*self.contracts, opened])
            case Played(), State() if contract:
                claimed, played = contract.after(read.play)
                return (read.standing, claimed), replace(self, contracts=[*self.contracts[:-1], played])
            case _:
                raise ValueError(OUT_OF_PLACE)
        step = Step(action, read.events, fold(state, read.events))
        if step.state.turnaround != len(self.contracts) + (step.state.phase == "contract"):
            raise ValueError("a contract is signed out of turn")
        earlier = older.count_earlier_steps(self.earlier_steps, len(self.steps), read.edition)
        return (read.standing, None), replace(self, steps=[*self.steps, step], earlier_steps=earlier)

    @property
    def unchecked(self) -> int:
        return self.earlier_steps + sum(contract.unchecked for contract in self.contracts)

    def audit(self, start: int) -> None:
        """Check the steps against the rules.

        Of a contract under way, only the latest step is checked: `verify` asks after each record.
        """
        if (contract := self.under_way) is None:
            audit_with(self._play_again, self.steps, max(start, self.earlier_steps))
            return
        state, is_signed_today = self.steps[-1].state, len(self.steps) > self.earlier_steps
        try:
            if is_signed_today and len(contract.steps) == 1 and not _starts_as_signed(state, contract):
                raise RuleBreakError("the set-up: it is not the one that was signed for")
            if isinstance(contract, Match) and "practice" in contract.marks:
                raise RuleBreakError("an undo: what happens in a contract stands")
            contract.audit(len(contract.steps) - 1)
        except RuleBreakError as error:
            raise RuleBreakError(f"contract {state.turnaround}, {error}") from error

    def _play_again(self, step: Step, before: Step | None, chance: Chance) -> Step:
        if before is None or step.action is None:
            return set_up(step.state.box, chance)
        state = before.state
        played = self.contracts[state.turnaround - 1].steps if state.phase == "contract" else ()
        return decide(state, step.action, chance, played)


def record_of(step: Step) -> Record:
    standing = standing_of(step.state)
    if step.action is None:
        return SetUp(standing, step.state.box, step.events, older.EDITION)
    return Decision(standing, str(step.action), step.events, older.EDITION)


def standing_of(state: State) -> CampaignStanding:
    return CampaignStanding(state.hour // DAY + 1, state.box.terms.difficulty, len(state.cores), state.ending)


def _starts_as_signed(state: State, contract: Match | Boarding) -> bool:
    if isinstance(contract, Match):
        # Its seed is whichever the coach found fair, and the coach may have changed since.
        table = contract.steps[0].state
        terms = table.components, tuple(mech.refit for mech in table.mechs)
        return terms == match_terms(state) and contract.header.players == players_of(state, HUMAN)
    opening, posting = contract.steps[0], state.engagements[-1].posting
    if (contract.header.seed, opening.state.catalogue) != (state.engagements[-1].seed, state.box.catalogue):
        return False
    assert isinstance(posting, BoardingPosting)
    crew = [event.sheet for event in opening.events if isinstance(event, Deployed) and is_crew(event.who)]
    # The wreck is the job's own luck, but the board named who is aboard.
    hostiles = [hostile.sheet.role for hostile in opening.state.hostiles]
    promised = [breed for pack in packs(state.box.catalogue, posting.contract) for breed in pack]
    return (opening.state.contract, crew, hostiles) == (posting.contract, list(state.crew.values()), promised)
