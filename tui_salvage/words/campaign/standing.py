"""How a campaign stands: what Launch still needs, the state of the mecha, and the final figures."""

from tui_salvage.campaign import contracts
from tui_salvage.campaign.mecha import Mecha
from tui_salvage.campaign.state import MatchPosting, State
from tui_salvage.words.campaign.names import days_left, mod_name
from tui_salvage.words.names import counted, listed


def launch_lacks(state: State, is_terse: bool = False) -> list[str]:
    """What the crew still needs for Launch, with the work on the bench counted as done."""
    needs = contracts.launch_needs(state)
    is_unposted = state.board and state.board[-1].key != "launch"
    first = min(contracts.cores_to_come(state), default=0)
    when = f" (next: contract {first})" * (first > state.turnaround + 1)
    grade, further = contracts.LAUNCH_GRADE, "more " * (needs.seats < contracts.LAUNCH_SEATS and not is_terse)
    lacks = (
        (needs.cores, counted(needs.cores, "core"), when),
        (needs.seats, f"{needs.seats} {further}debt-free", " crew"),
        (needs.structure, "Structure" + f" {grade}" * is_terse, f" down to {grade}"),
        (needs.strain, "Strain" + f" {grade}" * is_terse, f" down to {grade}"),
        (needs.parts, counted(needs.parts, "part"), " back online"),
        (is_unposted and not needs.cores, "1 contract", " more"),
    )
    return [text if is_terse else text + more for shortfall, text, more in lacks if shortfall]


def launch_line(state: State, is_terse: bool = False) -> str:
    if not (state.ending or contracts.is_launch_in_reach(state)):
        return "Launch is out of reach: no time is left for its contracts and repairs"
    if lacks := launch_lacks(state, is_terse):
        return f"Launch needs: {', '.join(lacks)}"
    return f"Launch is ready{' once the bench is clear' * bool(state.bench)}, with {len(state.seated)} seats"


def standing(state: State) -> list[str]:
    return [
        f"{days_left(state)}. Wallet {state.wallet}cr, debt{' and bill' * bool(state.bill)} {state.owed}cr, "
        f"{state.xp} XP. Cores: {len(state.cores)} of {contracts.CORES}.",
        f"{launch_line(state)}.",
    ]


def match_start(state: State, mecha: Mecha) -> str:
    """The numbers that a mecha would start a match with. A Battered mod is counted as working."""
    rig, refit = contracts.starting_rig(state, mecha), mecha.refit
    faults = {key: fault.state for key, fault in mecha.faults.items()}
    facts = [f"HP {rig.max_hp}", f"FUEL {rig.max_fuel}", f"POWER {rig.power}", f"strength {rig.strength}"]
    facts += ["1 damage on the base"] * refit.base_damage
    facts += ["a run draws one mod, not two"] * (refit.draws == 1)
    mods = [mod_name(state, key) + (f" ({faults[key]})" if key in faults else "") for key in mecha.fitted]
    return f"{', '.join(facts)}, with {listed(mods) or 'no mods'}"


def reckoning(state: State) -> str:
    """The campaign in figures and, if it was lost, what was missing."""
    won = sum(bool(engagement.won) for engagement in state.engagements)
    text = f"{won} of {counted(state.turnaround, 'contract')} won on {state.box.terms.difficulty}, with "
    text += f"{counted(len(state.cores), 'core')} and {state.debt}cr still owed."
    if state.is_won:
        return text
    last = state.engagements[-1].posting if state.engagements else None
    if isinstance(last, MatchPosting) and last.is_launch:
        return f"{text} The last of them was Launch, and it was lost."
    return f"{text} Launch still needed: {', '.join(launch_lacks(state)) or 'one more contract'}."
