"""The contract board, which also offers the usual turnaround."""

from tui_salvage.ai.campaign.steward import next_actions
from tui_salvage.boarding.contracts import packs
from tui_salvage.boarding.debrief import WAGE
from tui_salvage.campaign.actions.flow import Begin, Take, Wait
from tui_salvage.campaign.contracts import CORES, LAUNCH_FROM, LAUNCH_SEATS, MATCH_CORES, VAULT_FROM
from tui_salvage.campaign.state import BoardingPosting, MatchPosting, Posting, State
from tui_salvage.campaign.turn import berthing
from tui_salvage.choices.campaign import crew
from tui_salvage.choices.campaign.page import Choice, Page, UsualTurnaround, offer
from tui_salvage.choices.campaign.usual import forecast
from tui_salvage.words.boarding.describe import OBJECTIVES
from tui_salvage.words.boarding.names import pack_name
from tui_salvage.words.campaign.names import duration, member, members, mod_name
from tui_salvage.words.campaign.standing import launch_lacks, match_start, reckoning
from tui_salvage.words.match.names import player_name
from tui_salvage.words.names import counted, listed


def page(state: State) -> Page:
    if state.phase == "muster":
        return _muster(state)
    if not state.board:
        return Page("Contracts", [], notes=[reckoning(state)] if state.ending else [])
    advice = next_actions(state)
    choices = [_contract(state, posting, advice == (Take(posting.key),)) for posting in state.board]
    if state.bench:
        choices.append(_wait(state, advice == (Wait(),)))
    notes = [
        f"Mecha{', once mended' * bool(state.bench)}: {match_start(state, state.mended)}.",
        _crew_note(state),
    ]
    if not isinstance(advice[0], Take | Wait):
        detail = "Or do any of it yourself, on the other pages. A failed roll may change the list."
        choices.insert(0, Choice("Do the usual turnaround", detail, does=UsualTurnaround(), is_advised=True))
        notes = [f"The usual: {'; '.join(forecast(state))}.", *notes]
    return Page(f"Contract {state.turnaround + 1}", choices, ("Conditions", "Reward"), notes=notes)


def _muster(state: State) -> Page:
    terms = state.box.terms
    story = (
        f"The sun goes in {terms.days} days, and a contract takes {terms.contract_days}. Get {CORES} launch "
        f"cores ({MATCH_CORES} from match wins, one from the Vault), clear at least {LAUNCH_SEATS} members' "
        f"debts, keep the mecha in repair, and win the Launch match. The Vault opens at contract "
        f"{VAULT_FROM}, and Launch at {LAUNCH_FROM}."
    )
    begin = offer(
        state, Begin(), "After this, a member changes only by dying or being Reclaimed.", is_advised=True
    )
    choices = [begin, *(crew.hiring(state, who) for who in state.berths)]
    return Page("The crew", choices, table=crew.roster(state), notes=[story])


def _crew_note(state: State) -> str:
    troubles = [
        f"{member(state, who)} has {listed(ills)}" for who in state.crew if (ills := crew.ills(state, who))
    ]
    troubles += [f"berth {who} is empty" for who in state.vacancies]
    return f"Crew: {'; '.join(troubles) or 'fit for a boarding'}."


def _contract(state: State, posting: Posting, is_advised: bool) -> Choice:
    reward = f"{posting.reward}cr" + " and a core" * posting.has_core
    if isinstance(posting, BoardingPosting):
        conditions, detail = str(posting.contract.condition), _job(state, posting)
    else:
        conditions, detail = f"you go {('first', 'second')[posting.seat]}", _match(state, posting)
        reward = "the way out" if posting.is_launch else reward
    return offer(state, Take(posting.key), detail, conditions, reward, is_advised=is_advised)


def _job(state: State, posting: BoardingPosting) -> str:
    catalogue = state.box.catalogue
    foes = [pack_name(catalogue, pack) for pack in packs(catalogue, posting.contract)]
    goal = OBJECTIVES[posting.contract.objective].partition(". ")[0].rstrip(".")
    wages = _wages(state, posting.has_core)
    finds = f"Aboard: {', '.join(foes)}, {posting.contract.salvage} salvage."
    return f"{goal}. {finds} {wages} Repairs go on meanwhile."


def _match(state: State, posting: MatchPosting) -> str:
    mods = listed([mod_name(state, key) for key in posting.rival_mods])
    rival = f"{player_name(state.box.terms.rival)} starts with {mods}."
    if not posting.is_launch:
        pilot = f" {member(state, state.pilot)} pilots, and takes the Stress." * (state.pilot in state.crew)
        return f"{rival} {_wages(state, posting.has_core)}{pilot}"
    if lacks := launch_lacks(state):
        return f"It needs {listed(lacks)}. {rival}"
    return (
        f"Win, and {members(state, state.seated)} get out. {rival} A loss pays wages, and you may try again."
    )


def _wages(state: State, has_core: bool) -> str:
    lien = f" A core adds {state.box.terms.lien}cr to each debt." * has_core
    return f"Wages are {WAGE}cr each, win or lose.{lien}"


def _wait(state: State, is_advised: bool) -> Choice:
    hours = state.bench_clear_at - state.hour
    fee, lost = (
        berthing(state, hours),
        state.contracts_from(state.hour) - state.contracts_from(state.bench_clear_at),
    )
    facts = [f"A match needs the bench clear. That takes {duration(hours)} and {fee}cr of berthing."]
    facts += [f"You lose the time for {counted(lost, 'contract')}."] * bool(lost)
    if (short := fee - state.wallet) > 0:
        past = ", past their cap" * (short > state.credit(state.payer))
        facts.append(f"{short}cr goes on {member(state, state.payer)}'s debt{past}.")
    return offer(state, Wait(), " ".join(facts), is_advised=is_advised)
