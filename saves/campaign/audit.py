"""Checks a recorded campaign against the rules, using the luck that its own events record."""

from collections.abc import Sequence

from tui_salvage.boarding.contracts import packs
from tui_salvage.boarding.events import Deployed
from tui_salvage.boarding.state import is_crew
from tui_salvage.campaign.contracts import match_terms
from tui_salvage.campaign.rules import Step, decide, set_up
from tui_salvage.campaign.settlement import Played
from tui_salvage.campaign.state import BoardingPosting, State
from tui_salvage.core.audit import audit_with
from tui_salvage.core.chance import Chance
from tui_salvage.core.errors import RuleBreakError
from tui_salvage.saves.boarding.game import Boarding
from tui_salvage.saves.match.game import Match


def audit_campaign(steps: Sequence[Step], contracts: Sequence[Played], start: int = 0) -> None:
    def play_again(step: Step, before: Step | None, chance: Chance) -> Step:
        if before is None or step.action is None:
            return set_up(step.state.box, chance)
        state = before.state
        played = contracts[state.turnaround - 1] if state.phase == "contract" else ()
        return decide(state, step.action, chance, played)

    audit_with(play_again, steps, start)


def audit_contract(state: State, contract: Match | Boarding, is_signed_today: bool) -> None:
    """Check a contract's latest step.

    If it was signed under today's rules, its set-up must also be the one that the campaign gave it.
    """
    try:
        if is_signed_today and len(contract.steps) == 1 and not _starts_as_signed(state, contract):
            raise RuleBreakError("the set-up: it is not the one that was signed for")
        if isinstance(contract, Match) and "practice" in contract.marks:
            raise RuleBreakError("an undo: what happens in a contract stands")
        contract.audit(len(contract.steps) - 1)
    except RuleBreakError as error:
        raise RuleBreakError(f"contract {state.turnaround}, {error}") from error


def _starts_as_signed(state: State, contract: Match | Boarding) -> bool:
    if isinstance(contract, Match):
        # Its seed is whichever the coach found fair, and the coach may have changed since.
        table = contract.steps[0].state
        return (table.components, tuple(mech.refit for mech in table.mechs)) == match_terms(state)
    if contract.header.seed != state.engagements[-1].seed:
        return False
    opening, posting = contract.steps[0], state.engagements[-1].posting
    assert isinstance(posting, BoardingPosting)
    crew = [event.sheet for event in opening.events if isinstance(event, Deployed) and is_crew(event.who)]
    # The wreck is the job's own luck, but the board named who is aboard.
    hostiles = [hostile.sheet.role for hostile in opening.state.hostiles]
    promised = [breed for pack in packs(state.box.catalogue, posting.contract) for breed in pack]
    return (opening.state.contract, crew, hostiles) == (posting.contract, list(state.crew.values()), promised)
