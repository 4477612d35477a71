"""Refuses a campaign's records that have good checksums, but that no screen could show or go on from.

These are not the rules, which may change while old saves must still open. Each check raises ValueError,
or KeyError with a name that is not in the campaign.
"""

from msgspec import Struct
from msgspec.structs import asdict

from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.contracts import check_packs
from tui_salvage.boarding.crew import CREW_SIZE, check_crew, draw_up, usual_plan
from tui_salvage.boarding.debrief import credits_in
from tui_salvage.boarding.generation import VAULT_WEAPON
from tui_salvage.boarding.sheet import Sheet, profile
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.contracts import LAUNCH_SEATS, MOST_RIVAL_MODS, players_of, unowned_mods
from tui_salvage.campaign.mecha import FRAME, LOCATIONS, UPGRADED_FRAME
from tui_salvage.campaign.state import SALVAGE, MatchPosting, Posting, State
from tui_salvage.campaign.terms import Box
from tui_salvage.engine.events import Missed, MobActed, Moved
from tui_salvage.saves.boarding.coherence import check_catalogue
from tui_salvage.saves.boarding.game import Boarding
from tui_salvage.saves.history import require
from tui_salvage.saves.match.game import Match
from tui_salvage.saves.match.records import HUMAN

# Far beyond any play. Without them a sum could outgrow msgpack, or the steward plan advances for ever.
MOST_OF_ANYTHING = 10**6
MOST_XP = 1000


def check_box(box: Box) -> None:
    catalogue = box.catalogue
    if not catalogue.flaws or len(set(catalogue.names)) <= 2 * CREW_SIZE:
        raise ValueError("a table of the catalogue is too short")
    try:
        check_catalogue(catalogue)
        _check_for_later(catalogue)
        _check_incidents(box)
    except LookupError as error:
        raise ValueError(f"the catalogue lacks something: {error}") from error
    prices = [catalogue.goods(key).cost or 0 for key in catalogue.for_sale()]
    _check_range(0, *prices, *(role.debt_cap for role in catalogue.classes.values()))


def _check_for_later(catalogue: Catalogue) -> None:
    """Check every class and wreck, since a campaign may come to any of them."""
    for key, role in catalogue.classes.items():
        for goods in role.choice:
            catalogue.goods(goods)
        draw_up(catalogue, usual_plan(catalogue, key, "", next(iter(catalogue.flaws))))
    check_packs(catalogue)
    require(catalogue.weapons, VAULT_WEAPON)


def _check_incidents(box: Box) -> None:
    options = (option for incident in box.incidents.values() for option in incident.options)
    for upshot in (upshot for option in options for upshot in option.upshots):
        require(box.catalogue.injuries, upshot.injury)
        require(box.catalogue.skills, upshot.skill)
        require(box.catalogue.for_sale(), upshot.gear)


def _check_range(least: int, *numbers: int) -> None:
    if not all(least <= number <= MOST_OF_ANYTHING for number in numbers):
        raise ValueError("a number is out of range")


def _check_numbers(fact: object) -> None:
    """Check that the numbers in an event, or in any part of one, are in range."""
    if isinstance(fact, int):
        _check_range(-MOST_OF_ANYTHING, fact)
    elif isinstance(fact, tuple):
        for part in fact:
            _check_numbers(part)
    elif isinstance(fact, Struct) and not isinstance(fact, ev.Luck):
        _check_numbers(tuple(value for name, value in asdict(fact).items() if name != "seed"))


def check_event(state: State, event: ev.Event) -> None:
    """Check that an event names only what is in the campaign, as that stands before it."""
    catalogue, components = state.box.catalogue, state.box.components
    _check_numbers(event)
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
            if state.vacancies or state.phase == "contract":
                raise ValueError("a contract is signed with a berth empty, or with another under way")
        case ev.Arose(incident, who):
            require(state.box.incidents, incident)
            require(state.debtors, who)
        case ev.Answered(option) if state.phase != "incident" or not 1 <= option <= len(
            state.incident.options
        ):
            raise ValueError("there is no such answer")
        case ev.Concluded() if state.phase != "contract":
            raise ValueError("no contract is under way")


def _check_sheet(state: State, sheet: Sheet) -> None:
    require(state.box.catalogue.classes, sheet.role)
    require(state.box.catalogue.flaws, str(sheet.flaw))
    profile(state.box.catalogue, sheet)


def _check_change(state: State, event: ev.Changed) -> None:
    catalogue = state.box.catalogue
    if event.how in ("bought", "sold", "gave", "received", "surrendered"):
        catalogue.goods(event.what)
    elif event.how in ("treated", "learned"):
        require(catalogue.injuries if event.how == "treated" else catalogue.skills, event.what)


def _check_posting(state: State, posting: Posting) -> None:
    _check_range(0, posting.reward)
    if isinstance(posting, MatchPosting):
        mods = posting.rival_mods
        require(unowned_mods(state), *mods)
        if not len(set(mods)) == len(mods) <= MOST_RIVAL_MODS:
            raise ValueError("the rival's mods make no sense")
    else:
        _check_range(0, posting.contract.depth, posting.contract.reward)
        require(state.box.catalogue.hostiles, *posting.contract.foes)
        require(unowned_mods(state), posting.contract.hulk)


def check_campaign(state: State) -> None:
    mecha, cards = state.mecha, state.box.components.mods
    if list(state.berths) != list(range(1, CREW_SIZE + 1)):
        raise ValueError(f"a crew has {CREW_SIZE} berths")
    for berth in state.berths.values():
        require(state.box.catalogue.flaws, berth.applicant.flaw)
    check_crew(state.box.catalogue, [berth.sheet for berth in state.berths.values()])
    for posting in state.board:
        _check_posting(state, posting)
    require(mecha.mods, *mecha.faults)
    require(state.stores, *SALVAGE)
    strikes = [berth.strikes for berth in state.berths.values()]
    debts = [berth.sheet.debt for berth in state.berths.values()]
    if min(state.wallet, state.xp, state.hour, state.liens_due, *state.stores.values(), *debts, *strikes) < 0:
        raise ValueError("a count is below nothing")
    if state.xp > MOST_XP:
        raise ValueError("there is more XP than a campaign can give")
    debtors = state.debtors
    if (debtors and state.payer not in debtors) or state.debt != sum(s.debt for s in debtors.values()):
        raise ValueError("a debt falls on one who cannot owe")
    is_sound = len(mecha.fitted) <= mecha.hardpoints and mecha.frame in (FRAME, UPGRADED_FRAME)
    if not is_sound or len(mecha.mods) >= len(cards):
        raise ValueError("the mecha's mods do not add up")
    if any(work.ready_at < state.hour for work in state.bench):
        raise ValueError("the bench is behind the clock")
    if not _can_go_on(state):
        raise ValueError(f"the campaign is not ready for the {state.phase} phase")


def _can_go_on(state: State) -> bool:
    if state.phase == "over" or state.ending:
        return state.phase == "over" and state.ending is not None
    if state.phase == "incident" and not (state.past_incidents and state.subject in state.debtors):
        return False
    if state.phase in ("muster", "contract") and state.vacancies:
        return False
    if state.phase == "contract":
        posting = state.engagements[-1].posting if state.engagements else None
        is_launch = isinstance(posting, MatchPosting) and posting.is_launch
        return posting is not None and not (is_launch and len(state.seated) < LAUNCH_SEATS)
    has_a_match = (
        bool(state.board) and isinstance(state.board[0], MatchPosting) and not state.board[0].is_launch
    )
    return has_a_match and (state.phase != "surplus" or bool(state.wallet and state.debt))


def check_contract(state: State, contract: Match | Boarding) -> None:
    """Check, after each of a contract's records, that what settling it will read is the campaign's own."""
    if not (_is_our_match(state, contract) if isinstance(contract, Match) else _is_our_job(state, contract)):
        raise ValueError("the contract is not this campaign's")


def _is_our_match(state: State, match: Match) -> bool:
    # A return to camp refills both tracks, so the table does not show a loss that is out of range.
    for event in match.steps[-1].events:
        if isinstance(event, Moved | Missed):
            _check_range(0, event.fuel if isinstance(event, Moved) else event.hp)
        elif isinstance(event, MobActed):
            _check_range(-MOST_OF_ANYTHING, event.hp)
    header = match.header
    return header.players == players_of(state, HUMAN) and header.components.mobs == state.box.components.mobs


def _is_our_job(state: State, job: Boarding) -> bool:
    deck = job.steps[-1].state
    finds = {
        *(prize for fixture in deck.fixtures.values() if fixture.kind == "hulk" for prize in fixture.prizes),
        *(find for member in deck.crew for find in member.finds),
    }
    known = {
        *(f"mod:{key}" for key in unowned_mods(state)),
        *(f"part:{location}" for location in LOCATIONS),
        *(f"salvage:{salvage}" for salvage in SALVAGE),
    }
    crew = [(member.id, member.sheet.role, member.sheet.flaw) for member in deck.crew]
    is_our_crew = crew == [(str(who), sheet.role, sheet.flaw) for who, sheet in state.crew.items()]
    _check_numbers(tuple(member.sheet for member in deck.crew) if deck.is_over else ())
    is_ours = is_our_crew and all(find in known or 0 < credits_in(find) <= MOST_OF_ANYTHING for find in finds)
    return is_ours and (len(job.steps) > 1 or deck.catalogue == state.box.catalogue)
