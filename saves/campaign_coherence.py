"""Refuses a campaign's records that have good checksums, but that no screen could show or go on from.

These are not the rules, which may change while old saves must still open. Each check raises ValueError,
or KeyError with a name that is not in the campaign.
"""

from tui_salvage.boarding.crew import CREW_SIZE
from tui_salvage.boarding.sheet import Sheet, profile
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.contracts import LAUNCH_RIVAL_MODS, LAUNCH_SEATS, players_of
from tui_salvage.campaign.mecha import FRAME, HARDPOINTS, LOCATIONS, UPGRADED_FRAME
from tui_salvage.campaign.state import SALVAGE, MatchPosting, Posting, State
from tui_salvage.campaign.terms import Box
from tui_salvage.saves.coherence import require
from tui_salvage.saves.job import Job
from tui_salvage.saves.job_coherence import check_catalogue
from tui_salvage.saves.match import Match
from tui_salvage.saves.records import HUMAN


def check_box(box: Box) -> None:
    catalogue = box.catalogue
    try:
        check_catalogue(catalogue)
        for role in catalogue.classes.values():
            for key in (*role.gear, role.choice[0], *role.choice):
                catalogue.goods(key)
    except LookupError as error:
        raise ValueError(f"the catalogue lacks something: {error}") from error
    if not catalogue.flaws or len(set(catalogue.names)) <= 2 * CREW_SIZE:
        raise ValueError("a table of the catalogue is too short")


def check_event(state: State, event: ev.Event) -> None:
    """It names only what is in the campaign, as that stands before it."""
    catalogue, components = state.box.catalogue, state.box.components
    if not isinstance(event, ev.Joined):
        require(state.berths, getattr(event, "who", None))
    require(components.mods, getattr(event, "mod", None))
    match event:
        case ev.Joined():
            _check_sheet(state, event.sheet)
        case ev.Changed():
            _check_sheet(state, event.sheet)
            _check_change(state, event)
        case ev.Looted():
            for key in event.goods:
                catalogue.goods(key)
        case ev.Worn():
            require(components.mobs, *(knock.mob for knock in event.knocks))
        case ev.Broke() | ev.WentOffline() | ev.Glanced():
            require(components.mobs, event.cause.mob)
        case ev.Queued(work) | ev.Finished(work) | ev.Abandoned(work):
            require(components.mods, work.mod)
            if (work.hull is None) == (work.mod is None):
                raise ValueError("a repair is of the hull or of a mod")
        case ev.Posted():
            for posting in event.board:
                _check_posting(state, posting)
        case ev.Signed(engagement):
            _check_posting(state, engagement.posting)
            require(state.mecha.fitted, *engagement.idle)
            if state.vacancies:
                raise ValueError("a contract is signed with a berth empty")
            is_launch = isinstance(engagement.posting, MatchPosting) and engagement.posting.is_launch
            if is_launch and len(state.seated) < LAUNCH_SEATS:
                raise ValueError("Launch is signed with no seats")
        case ev.Concluded() if state.phase != "contract":
            raise ValueError("no contract is under way")


def _check_sheet(state: State, sheet: Sheet) -> None:
    require(state.box.catalogue.classes, sheet.role)
    profile(state.box.catalogue, sheet)


def _check_change(state: State, event: ev.Changed) -> None:
    catalogue = state.box.catalogue
    if event.how in ("bought", "sold", "gave", "received", "surrendered"):
        catalogue.goods(event.what)
    elif event.how in ("treated", "learned"):
        require(catalogue.injuries if event.how == "treated" else catalogue.skills, event.what)


def _check_posting(state: State, posting: Posting) -> None:
    if isinstance(posting, MatchPosting):
        mods = posting.rival_mods
        require([key for key in state.box.components.mods if key not in state.mecha.mods], *mods)
        if not len(set(mods)) == len(mods) <= LAUNCH_RIVAL_MODS:
            raise ValueError("the rival's mods make no sense")


def check_campaign(state: State) -> None:
    mecha, cards = state.mecha, state.box.components.mods
    if list(state.berths) != list(range(1, CREW_SIZE + 1)):
        raise ValueError(f"a crew has {CREW_SIZE} berths")
    for berth in state.berths.values():
        require(state.box.catalogue.flaws, berth.applicant.flaw)
    require(mecha.mods, *mecha.faults)
    require(state.stores, *SALVAGE)
    debts = [berth.sheet.debt for berth in state.berths.values()]
    if min(state.wallet, state.xp, state.hour, state.liens_due, *state.stores.values(), *debts) < 0:
        raise ValueError("a count is below nothing")
    is_sound = len(mecha.fitted) <= HARDPOINTS and mecha.frame in (FRAME, UPGRADED_FRAME)
    if not is_sound or len(cards) - len(mecha.mods) <= LAUNCH_RIVAL_MODS:
        raise ValueError("the mecha's mods do not add up")
    if any(work.ready_at < state.hour for work in state.bench):
        raise ValueError("the bench is behind the clock")
    if not _can_go_on(state):
        raise ValueError(f"the campaign is not ready for the {state.phase} phase")


def _can_go_on(state: State) -> bool:
    if state.phase == "over" or state.ending:
        return state.phase == "over" and state.ending is not None
    if state.phase == "contract":
        return bool(state.engagements) and not state.vacancies
    has_a_match = (
        bool(state.board) and isinstance(state.board[0], MatchPosting) and not state.board[0].is_launch
    )
    return has_a_match and (state.phase != "surplus" or bool(state.wallet and state.debt))


def check_contract(state: State, contract: Match | Job) -> None:
    """What settling it will read is the campaign's own."""
    if isinstance(contract, Match):
        components = contract.header.components
        is_ours = contract.header.players == players_of(state, HUMAN)
        is_ours = is_ours and components.mobs == state.box.components.mobs
    else:
        deck = contract.steps[0].state
        prizes = [
            prize for fixture in deck.fixtures.values() if fixture.kind == "hulk" for prize in fixture.prizes
        ]
        known = [*(f"mod:{key}" for key in state.box.components.mods), *(f"part:{at}" for at in LOCATIONS)]
        is_ours = deck.catalogue == state.box.catalogue and len(deck.crew) == CREW_SIZE
        is_ours = is_ours and set(prizes) <= set(known)
    if not is_ours:
        raise ValueError("the contract is not this campaign's")
