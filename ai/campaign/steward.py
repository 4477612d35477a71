"""The sensible default for each turnaround. It sees only what the player sees."""

from collections.abc import Iterator

from tui_salvage.ai.campaign import Habit, money
from tui_salvage.ai.campaign.money import Actions, affordable, financed
from tui_salvage.ai.campaign.repairs import refits, repairs, workload
from tui_salvage.boarding.catalogue import STATS
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.care import HEALING, Calm, Heal, Train, Treat
from tui_salvage.campaign.actions.debts import Payer, Repay, Surrender
from tui_salvage.campaign.actions.flow import Begin, Pilot, Take, Wait
from tui_salvage.campaign.actions.hiring import Hire
from tui_salvage.campaign.actions.trade import Buy, Reload
from tui_salvage.campaign.contracts import MATCH_CORES, launch_needs
from tui_salvage.campaign.state import BoardingPosting, MatchPosting, Posting, State
from tui_salvage.campaign.terms import DAY

WOUNDS_TO_HEAL = 3
PATIENCE = 2 * DAY
"""The longest wait for repairs before any match but Launch."""


def _slack(state: State) -> int:
    """How long the crew can wait without losing a contract."""
    return (state.last_start - state.hour) % state.contract_hours


def wanted_contract(state: State, habit: Habit = "sensible") -> Posting:
    """The contract to take next. A boarding is when the mecha gets mended."""
    needs = launch_needs(state)
    jobs = [
        posting for posting in state.board if isinstance(posting, BoardingPosting) and habit != "never-board"
    ]
    vault = next((posting for posting in jobs if posting.has_core), None)
    job = vault or (min(jobs, key=_danger) if jobs and habit != "vault-only" else None)
    match, *launch = (posting for posting in state.board if isinstance(posting, MatchPosting))
    work = 0 if habit == "never-repair" else workload(state)
    matches_needed = MATCH_CORES - state.cores.count("match")
    spare = state.contracts_from(state.hour) - matches_needed - (vault is not None) - 1 - (needs.cores > 0)

    if launch and not (needs.cores or needs.seats) and not (habit == "never-repair" and any(needs)):
        return job if job and work > _slack(state) and spare > 1 else launch[0]
    if job and not matches_needed:
        return job
    is_ready = work <= min(PATIENCE, _slack(state))
    if vault and (not is_ready or spare < 2):
        return vault
    return job if job and not is_ready and spare > 1 else match


def _danger(posting: BoardingPosting) -> int:
    return ("data", "cargo", "seal", "purge", "vault").index(posting.contract.objective)


def next_chore(state: State, habit: Habit = "sensible") -> Actions:
    """What to do next before a contract is chosen; empty once there is nothing more."""
    for action in _chores(state, habit):
        if affordable(state, action):
            return financed(state, action)
    return ()


def next_actions(state: State, habit: Habit = "sensible") -> Actions:
    """A chore, or else the wait for a contract, or the contract."""
    if chore := next_chore(state, habit):
        return chore
    posting = wanted_contract(state, habit)
    if state.bench and isinstance(posting, MatchPosting):
        return (Wait(),)
    return (Take("match" if Take(posting.key).objection(state) else posting.key),)


def _chores(state: State, habit: Habit) -> Iterator[Action]:
    match state.phase:
        case "muster":
            yield Begin()
        case "payday":
            yield from money.sales(state)
            yield money.pay_minimums(state)
        case "surplus":
            yield money.repay(state)
        case "dock":
            yield from _dock_chores(state, habit)


def _dock_chores(state: State, habit: Habit) -> Iterator[Action]:
    for who in state.vacancies:
        yield from (Hire(who, role) for role in (state.berths[who].sheet.role, "clo", "engineer"))
    debtors = money.by_debt(state)
    yield from map(Surrender, reversed(debtors))
    if (payer := money.best_payer(state)) and payer != state.payer and state.payer in state.seated:
        yield Payer(payer)
    yield from _advances(state)
    posting = wanted_contract(state, habit)
    is_launch = isinstance(posting, MatchPosting) and posting.is_launch
    yield from refits(state)
    if habit != "never-repair":
        window = state.contract_hours if isinstance(posting, BoardingPosting) else _slack(state)
        is_patient = is_launch or isinstance(posting, BoardingPosting)
        yield from repairs(state, state.hour + (window if is_patient else min(window, PATIENCE)), is_launch)
    yield from _kitting_out(state) if isinstance(posting, BoardingPosting) else _choosing_a_pilot(state)
    yield from map(Repay, debtors)


def _advances(state: State) -> Iterator[Action]:
    """What to spend XP on.

    Undo harm first. Then the frailest get tougher, and after that the worst shots get better.
    """
    injuries = state.box.catalogue.injuries
    for who, sheet in state.crew.items():
        if sheet.stress > state.profile(who).stress_limit:
            yield Calm(who)
        yield from (Treat(who, key, "xp") for key in sheet.injuries if injuries[key].lasts == "until healed")
    stats = {who: dict(zip(STATS, sheet.stats, strict=True)) for who, sheet in state.crew.items()}
    yield from (Train(who, "TGH") for who in stats if stats[who]["TGH"] < 0)
    yield from (Train(who, "PRE") for who in sorted(stats, key=lambda who: stats[who]["PRE"]))


def _kitting_out(state: State) -> Iterator[Action]:
    weapons = state.box.catalogue.weapons
    for who, sheet in state.crew.items():
        wounds = state.profile(who).max_hp - sheet.hp
        if wounds >= WOUNDS_TO_HEAL or wounds >= sheet.hp or (wounds and state.wallet >= HEALING):
            yield Heal(who)
        yield Reload(who)
        if not any(item.key in weapons and weapons[item.key].range for item in sheet.gear):
            yield Buy(who, "pistol")


def _choosing_a_pilot(state: State) -> Iterator[Action]:
    """A change of pilot, if one is called for.

    Another takes over only when a bad match could put this one over their Stress limit.
    """

    def nerve(who: int) -> int:
        return state.profile(who).stress_limit - state.crew[who].stress

    if state.crew and (state.pilot not in state.crew or nerve(state.pilot) < 3):
        steadiest = max(state.crew, key=nerve)
        if state.pilot not in state.crew or nerve(steadiest) > nerve(state.pilot):
            yield Pilot(steadiest)
