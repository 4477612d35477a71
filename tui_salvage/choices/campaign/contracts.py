"""The contracts: those that are posted, each with its risk and its reward, and those played so far."""

from tui_salvage.ai.campaign.money import Actions, after, debt_free_after, one_seat_more, seats_in_reach
from tui_salvage.ai.campaign.steward import unarmed, wounded
from tui_salvage.boarding.catalogue import Injury
from tui_salvage.boarding.generation import packs, strongboxes
from tui_salvage.campaign import contracts, settlement
from tui_salvage.campaign.actions.flow import Take, Wait, calmest
from tui_salvage.campaign.state import BoardingPosting, MatchPosting, Posting, State
from tui_salvage.campaign.turn import berthing
from tui_salvage.choices.campaign.page import Choice, Page, Replay, offer
from tui_salvage.words.boarding.names import pack_name
from tui_salvage.words.campaign import names, standing, story
from tui_salvage.words.names import counted, joined, listed, sentence

COLUMNS = ("Risk", "Reward")


def choices(state: State, advice: Actions) -> list[Choice]:
    """The contracts, and waiting for the bench."""
    found = [_contract(state, posting, advice == (Take(posting.key),)) for posting in state.board]
    return [*found, waiting(state, advice == (Wait(),))] if state.bench else found


def _contract(state: State, posting: Posting, is_advised: bool) -> Choice:
    prizes = [f"{posting.reward}cr", *["core"] * posting.has_core]
    if isinstance(posting, BoardingPosting):
        danger, detail = str(contracts.risk(state.box.catalogue, posting.contract)), _job(state, posting)
        prizes += ["Strange Tech"] * posting.has_strange_tech + ["hulk"] * bool(posting.contract.hulk)
    else:
        danger, detail = counted(len(posting.rival_mods), "rival mod"), _match(state, posting)
        prizes = ["the way out"] if posting.is_launch else prizes + ["mod"] * bool(posting.trophy)
    figures, warning = (danger, ", ".join(prizes)), _warning(state, posting)
    return offer(state, Take(posting.key), detail, *figures, is_advised=is_advised, warning=warning)


def _warning(state: State, posting: Posting) -> str:
    """A warning, if the contract leaves no time for Launch, or Launch would leave a seat unbought."""
    if posting.key == "launch":
        unseated = [who for who in seats_in_reach(state) if who not in state.seated]
        return f"There are the means to seat {names.members(state, unseated)} first." * bool(unseated)
    if not contracts.is_launch_in_reach(state):
        return ""
    cores, end = contracts.launch_needs(state).cores - posting.has_core, state.hour + state.contract_hours
    is_too_late = cores >= state.contracts_from(end + contracts.hours_to_launch(state) * (not cores))
    return "After this there is no time left for Launch, even if you win." * is_too_late


def _for_one_job(state: State) -> list[tuple[str, Injury]]:
    """The injuries that last for the next job alone, each with its member's name."""
    hurt = ((who, state.box.catalogue.injuries[key]) for who, s in state.crew.items() for key in s.injuries)
    return [(names.member(state, who), injury) for who, injury in hurt if not injury.is_lasting]


def _job(state: State, posting: BoardingPosting) -> str:
    catalogue, contract = state.box.catalogue, posting.contract
    (credits, days), tow = settlement.cost_of_a_death(state), state.box.terms.tow
    is_leaking = contract.objective == "seal" and contract.condition not in ("vacuum", "planet surface")
    return joined(
        f"{sentence(contract.condition)}." * (contract.condition != "normal"),
        "There is no air until the hull is welded." * is_leaking,
        f"{', '.join(pack_name(catalogue, pack) for pack in packs(catalogue, contract))}.",
        f"Still wounded: {names.members(state, hurt)}." if (hurt := wounded(state)) else "",
        f"Without a gun: {names.members(state, bare)}." if (bare := unarmed(state)) else "",
        *(f"{name}: {injury.text}" for name, injury in _for_one_job(state)),
        f"Strongboxes: {sum(strongboxes(contract))}cr.",
        f"Its hulk has {names.mod_name(state, contract.hulk)}." if contract.hulk else "",
        f"Anyone left aboard costs {tow}cr; a death, up to {credits}cr and {counted(days, 'day')}."
        * bool(credits),
        _lien(state, posting),
    )


def _match(state: State, posting: MatchPosting) -> str:
    mods = listed([names.mod_name(state, key) for key in posting.rival_mods]) or "no mods"
    return joined(
        _launch(state) if posting.is_launch else "",
        f"{story.manner(state)}, with {mods}.",
        f"Win, and {names.mod_name(state, posting.trophy)} is yours." if posting.trophy else "",
        f"{names.member(state, calmest(state))} pilots, going {('first', 'second')[posting.seat]}.",
        "Moves, lost HP, lost clashes and collapses leave damage to repair.",
        _lien(state, posting),
    )


def _launch(state: State) -> str:
    if lacks := standing.launch_lacks(state):
        return f"It needs {listed(lacks)}."
    behind = [who for who in state.debtors if who not in state.seated]
    left = f", but not {names.members(state, behind)}" * bool(behind)
    tries, spare = state.contracts_from(state.bench_clear_at), state.slack_from(state.bench_clear_at)
    between = f"with {names.duration(spare) if spare else 'none'} for repairs between them"
    later = debt_free_after(state, state.box.terms.match_reward)
    wait = min((later[who] - state.turnaround for who in behind if who in later), default=0)
    ways = ["a sale of gear"] * bool(one_seat_more(state))
    ways += [f"about {counted(wait, 'contract')}"] * bool(wait)
    return joined(
        f"Win, and {names.members(state, state.seated)} get out{left}.",
        f"There is time for {tries} tries, {between}." if tries > 1 else "There is no second try.",
        f"Another seat takes {listed(ways, 'or')}." * bool(ways),
    )


def pay(state: State) -> str:
    """The wages and the forfeit, which all the contracts share."""
    wages, aboard = (settlement.wages(state, is_a_boarding) for is_a_boarding in (False, True))
    forfeit, waived = settlement.forfeit(state), state.box.terms.forfeit_waived
    loss = f" A loss forfeits {forfeit}cr, less {waived}cr for each enemy beaten." * bool(forfeit)
    return f"Wages: {wages}cr{f', or {aboard}cr for a boarding' * (aboard != wages)}.{loss}"


def _lien(state: State, posting: Posting) -> str:
    return f"The core's lien adds {state.box.terms.lien}cr to each debt." * posting.has_core


def waiting(state: State, is_advised: bool) -> Choice:
    hours = state.bench_clear_at - state.hour
    fee = berthing(state, hours)
    lost = state.contracts_from(state.hour) - state.contracts_from(state.bench_clear_at)
    loss = f"You lose the time for {counted(lost, 'contract')}." * bool(lost)
    is_in_reach = contracts.is_launch_in_reach(state) and not Wait().objection(state)
    if is_in_reach and not contracts.is_launch_in_reach(after(state, (Wait(),))):
        loss = "After this there is no time left for Launch."
    facts = [f"A match needs the bench clear: {names.duration(hours)}, and {fee}cr of berthing.", loss]
    if (short := fee - state.wallet) > 0:
        past = ", past their cap" * (short > state.credit(state.payer))
        past += ", which costs their seat" * (state.payer in state.seated)
        facts.append(f"{short}cr goes on {names.member(state, state.payer)}'s debt{past}.")
    return offer(state, Wait(), joined(*facts), is_advised=is_advised, warning=loss)


def history(state: State, laid_out: int = 0) -> Page:
    """The page of past contracts. A contract under way is listed if it is among those `laid_out`."""
    choices = [
        Choice(
            f"Contract {number}: {names.contract_name(state, engagement.posting)}",
            "Replay it.",
            (names.date(engagement.hour), names.result_name(engagement)),
            Replay(number),
        )
        for number, engagement in enumerate(state.engagements, start=1)
        if engagement.won is not None or number <= laid_out
    ]
    notes = [] if choices else ["No contract has been played yet."]
    return Page("History", choices[::-1], ("Began", "Result"), notes=notes)
