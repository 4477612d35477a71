"""The sensible default for each turnaround. It sees only what the player sees."""

from collections.abc import Iterator
from functools import partial

from tui_salvage.ai.campaign import Habit, money
from tui_salvage.ai.campaign.money import Actions, affordable, financed
from tui_salvage.ai.campaign.repairs import refits, repairs, workload
from tui_salvage.boarding.catalogue import STATS
from tui_salvage.boarding.debrief import HEALING
from tui_salvage.campaign.actions import crew, debts, flow, incidents, trade, workshop
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.contracts import MATCH_CORES, danger, launch_needs
from tui_salvage.campaign.state import BoardingPosting, MatchPosting, Posting, State
from tui_salvage.campaign.terms import DAY, Upshot

WOUNDS_TO_HEAL = 3
PATIENCE = 2 * DAY
"""The longest wait for repairs before any match but Launch."""
SAFE_DANGER, FAILURES_A_POINT = 15, 0.018
FAILURE, HULK = 120, 20
"""In credits: what a failed boarding costs, with its wounds, and what a hulk is worth."""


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
    job = vault or (max(jobs, key=partial(_expected_pay, state)) if jobs and habit != "vault-only" else None)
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


def _expected_pay(state: State, posting: BoardingPosting) -> float:
    """What a boarding should come to, in credits."""
    odds = 1 - FAILURES_A_POINT * max(0, danger(state.box.catalogue, posting.contract) - SAFE_DANGER)
    largest_debt = max((sheet.debt for sheet in state.crew.values()), default=0)
    prize = posting.reward + largest_debt * posting.has_strange_tech + HULK * bool(posting.contract.hulk)
    return odds * prize - (1 - odds) * FAILURE


def bookkeeping(state: State) -> Actions:
    """The next chore that is no real choice; empty once there is none. The game does these by itself."""
    return next(((action,) for action in _routine(state) if not action.objection(state)), ())


def _routine(state: State) -> Iterator[Action]:
    if state.phase == "payday" and not debts.unmet(state, list(state.crew)):
        yield debts.PayMinimums()
    if state.phase not in ("surplus", "dock"):
        return
    if trade.Rearm().price(state) <= state.wallet or state.payer not in state.seated:
        yield trade.Rearm()
    if state.phase == "surplus":
        yield money.repay(state)
    if (payer := money.best_payer(state)) and state.payer in state.seated and payer not in state.seated:
        yield debts.Payer(payer)
    if state.pilot not in state.crew:
        yield from _choosing_a_pilot(state)
    faults = state.mended.faults
    yield from (
        workshop.Diagnose(key) for key, fault in faults.items() if fault.diagnosed is None or fault.margin
    )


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
        return (flow.Wait(),)
    return (flow.Take("match" if flow.Take(posting.key).objection(state) else posting.key),)


def _chores(state: State, habit: Habit) -> Iterator[Action]:
    yield from bookkeeping(state)
    match state.phase:
        case "muster":
            yield flow.Begin()
        case "incident":
            yield best_answer(state)
        case "payday":
            yield from money.sales(state)
            yield money.pay_minimums(state)
        case "dock":
            yield from _dock_chores(state, habit)


def _dock_chores(state: State, habit: Habit) -> Iterator[Action]:
    for who in state.vacancies:
        yield from (crew.Hire(who, role) for role in (state.berths[who].sheet.role, "clo", "engineer"))
    debtors = money.by_debt(state)
    yield from map(debts.Surrender, sorted(debtors, key=lambda who: -state.crew[who].debt))
    yield from money.sales(state)
    yield from advances(state)
    posting = wanted_contract(state, habit)
    is_launch = isinstance(posting, MatchPosting) and posting.is_launch
    yield from refits(state)
    if habit != "never-repair":
        window = state.contract_hours if isinstance(posting, BoardingPosting) else _slack(state)
        is_patient = is_launch or isinstance(posting, BoardingPosting)
        yield from repairs(state, state.hour + (window if is_patient else min(window, PATIENCE)), is_launch)
    yield from _kitting_out(state) if isinstance(posting, BoardingPosting) else _choosing_a_pilot(state)
    yield from map(debts.Repay, debtors)


def advances(state: State) -> Iterator[Action]:
    """What to spend XP on: undoing harm, then toughening the frailest, then training the worst shots."""
    injuries = state.box.catalogue.injuries
    for who, sheet in state.crew.items():
        if sheet.stress > state.profile(who).stress_limit:
            yield crew.Calm(who)
        yield from (crew.Treat(who, key, "xp") for key in sheet.injuries if injuries[key].is_lasting)
    stats = {who: dict(zip(STATS, sheet.stats, strict=True)) for who, sheet in state.crew.items()}
    yield from (crew.Train(who, "TGH") for who in stats if stats[who]["TGH"] < 0)
    yield from (crew.Train(who, "PRE") for who in sorted(stats, key=lambda who: stats[who]["PRE"]))


def _kitting_out(state: State) -> Iterator[Action]:
    weapons = state.box.catalogue.weapons
    for who, sheet in state.crew.items():
        wounds = state.profile(who).max_hp - sheet.hp
        if wounds >= WOUNDS_TO_HEAL or wounds >= sheet.hp or (wounds and state.wallet >= HEALING):
            yield crew.Heal(who)
        yield trade.Reload(who)
        if not any(item.key in weapons and weapons[item.key].range for item in sheet.gear):
            yield trade.Buy(who, "pistol")


def _choosing_a_pilot(state: State) -> Iterator[Action]:
    """A change of pilot, if a bad match could put this one over their Stress limit."""

    def nerve(who: int) -> int:
        return state.profile(who).stress_limit - state.crew[who].stress

    if state.crew and (state.pilot not in state.crew or nerve(state.pilot) < 3):
        steadiest = max(state.crew, key=nerve)
        if state.pilot not in state.crew or nerve(steadiest) > nerve(state.pilot):
            yield flow.Pilot(steadiest)


# What the parts of an incident's upshot are worth, in credits.
STRIKE, STRESS, HP, XP, LOST_DAY = 45, 4, 4, 8, 30
INJURY, ADVANCE, GEAR, UNIT, GRADE, REPAIR, RIVAL_MOD = 45, 35, 20, 6, 15, 45, 35
BONUS_WON = 0.35
"""The chance that the next contract is a boarding, and is won."""


def _worth(state: State, upshot: Upshot) -> float:
    who, mecha = state.subject, state.mecha
    stress = sum(
        max(-s.stress, upshot.crew_stress + upshot.stress * (n == who)) for n, s in state.crew.items()
    )
    owed = sum(
        max(-s.debt, upshot.debt if n == who else upshot.others_debt) for n, s in state.debtors.items()
    )
    grades = max(-mecha.structure.grade, upshot.structure) + max(-mecha.strain.grade, upshot.strain)
    strikes = upshot.strikes * (1 + state.berths[who].strikes * (upshot.strikes > 0)) ** 2
    gains = (
        (upshot.cash - owed, 1),
        (upshot.bonus, BONUS_WON),
        (-strikes, STRIKE),
        (-stress, STRESS),
        (min(upshot.hp, state.profile(who).max_hp - state.crew[who].hp), HP),
        (upshot.xp, XP),
        (-upshot.days, LOST_DAY),
        (upshot.cures - bool(upshot.injury), INJURY),
        (bool(upshot.skill) + bool(upshot.trains), ADVANCE),
        (bool(upshot.gear), GEAR),
        (upshot.salvage * len(state.stores), UNIT),
        (-grades, GRADE),
        (bool(upshot.mends), REPAIR),
        (-upshot.rival_mods, RIVAL_MOD),
    )
    return sum(amount * price for amount, price in gains)


def best_answer(state: State) -> incidents.Answer:
    """The answer to an incident that is worth most, in credits."""

    def worth(answer: incidents.Answer) -> float:
        check, upshots = answer.check(state), answer.chosen(state).upshots
        odds = check[1].odds if check else 1
        return odds * _worth(state, upshots[0]) + (1 - odds) * _worth(state, upshots[-1])

    answers = (incidents.Answer(number) for number in range(1, len(state.incident.options) + 1))
    return max((answer for answer in answers if not answer.objection(state)), key=worth)
