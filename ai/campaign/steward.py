"""The sensible default for each turnaround. It sees only what the player sees."""

from collections.abc import Iterator
from functools import partial

from tui_salvage.ai.campaign import Habit, money
from tui_salvage.ai.campaign.incidents import best_answer
from tui_salvage.ai.campaign.money import Actions
from tui_salvage.ai.campaign.repairs import refits, repairs, workload
from tui_salvage.boarding.catalogue import STATS
from tui_salvage.boarding.debrief import HEALING
from tui_salvage.campaign.actions import crew, debts, flow, trade, workshop
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.contracts import CORES, LAUNCH_SEATS, MATCH_CORES, danger, hours_to_launch
from tui_salvage.campaign.state import BoardingPosting, MatchPosting, Posting, State
from tui_salvage.campaign.terms import DAY

WOUNDS_TO_HEAL, LIENS_WORTH_WAITING_FOR = 3, 2
PATIENCE = 2 * DAY
"""The longest wait for repairs before any match but Launch."""
SAFE_DANGER, FAILURES_A_POINT = 15, 0.018
FAILURE, HULK = 120, 20
"""In credits: what a failed boarding costs, with its wounds, and what a hulk is worth."""


def wanted_contract(state: State, habit: Habit = "sensible") -> Posting:
    """The contract to take next. A boarding is when the mecha gets mended."""
    lacks_a_core = len(state.cores) < CORES
    jobs = [posting for posting in state.board if isinstance(posting, BoardingPosting)]
    vault = next((posting for posting in jobs if posting.has_core), None)
    job = vault or (max(jobs, key=partial(_expected_pay, state)) if habit != "vault-only" else None)
    match, *launch = (posting for posting in state.board if isinstance(posting, MatchPosting))
    work = 0 if habit == "never-repair" else workload(state)
    matches_needed = MATCH_CORES - state.cores.count("match")
    spare = state.contracts_from(state.hour) - matches_needed - (vault is not None) - 1 - lacks_a_core
    has_just_boarded = any(isinstance(last.posting, BoardingPosting) for last in state.engagements[-1:])
    seats, slack = len(money.seats_in_reach(state)), state.slack_from(state.hour)

    if job and state.bench_clear_at - state.hour > slack:
        return job  # Waiting would take a contract's time too, and earn nothing.
    if launch and habit == "throw" and spare > 1 and seats < len(state.debtors):
        return match
    if launch and seats >= LAUNCH_SEATS and not (habit == "never-repair" and hours_to_launch(state)):
        return job if job and work > slack and spare > 2 and not has_just_boarded else launch[0]
    is_ready = work <= min(PATIENCE, slack)
    if job and not match.has_core:
        has_room = len(state.mecha.mods) < state.mecha.hardpoints
        return match if is_ready and has_room and not (vault or launch) else job
    if vault and (not is_ready or spare < 2):
        return vault
    return job if job and not (is_ready or has_just_boarded) and spare > 1 else match


def _expected_pay(state: State, posting: BoardingPosting) -> float:
    """What a boarding should come to, in credits."""
    odds = 1 - FAILURES_A_POINT * max(0, danger(state.box.catalogue, posting.contract) - SAFE_DANGER)
    largest_debt = max((sheet.debt for sheet in state.crew.values()), default=0)
    prize = posting.reward + largest_debt * posting.has_strange_tech + HULK * bool(posting.contract.hulk)
    return odds * prize - (1 - odds) * FAILURE


def bookkeeping(state: State) -> Action | None:
    """The next chore that takes no choice from the player. The game does these by itself."""
    if state.phase == "payday":
        is_short = debts.unmet(state, list(state.crew))
        return None if is_short or healing_at_risk(state) else debts.PayMinimums()
    # No repair can begin without a first diagnosis. A second could make it harder.
    chores = [workshop.Diagnose(key) for key, fault in state.mended.faults.items() if fault.diagnosed is None]
    return next((chore for chore in chores if not chore.objection(state)), None)


def wounded(state: State) -> list[int]:
    """Who has lost a third of their HP or more."""
    return [who for who, sheet in state.crew.items() if 3 * sheet.hp <= 2 * state.profile(who).max_hp]


def unarmed(state: State) -> list[int]:
    guns = {key for key, weapon in state.box.catalogue.weapons.items() if weapon.range}
    return [who for who, sheet in state.crew.items() if guns.isdisjoint(item.key for item in sheet.gear)]


def healing_at_risk(state: State) -> list[int]:
    """Who can be healed with cash before the bill is paid, but after it only for a Strike or a seat."""
    spare = state.wallet - sum(debts.minimums(state).values())
    hurt = [who for who in wounded(state) if who in state.debtors]
    if spare < HEALING or spare - state.bill >= HEALING * len(hurt):
        return []
    paid = money.once_paid(state)
    return [who for who in hurt if who in paid.seated or paid.credit(who) < HEALING]


def next_chore(state: State, habit: Habit = "sensible") -> Actions:
    """What to do next before a contract is chosen; empty once there is nothing more."""
    if chore := bookkeeping(state):
        return (chore,)
    match state.phase:
        case "muster":
            return (flow.Begin(),)
        case "incident":
            return (best_answer(state),)
        case "payday":
            heals = ((crew.Heal(who),) for who in healing_at_risk(state))
            safe = (h for h in heals if money.once_paid(state, h).seated == money.once_paid(state).seated)
            return next(safe, None) or money.ways_to_pay(state)[0]
        case "dock":
            return next(((chore,) for chore in _dock_chores(state, habit) if not chore.objection(state)), ())
    return ()


def chores(state: State) -> Actions:
    """All that there is to do before a contract is chosen, if every roll goes well."""
    first = next_chore(state)
    return first and first + chores(money.after(state, first))


def next_actions(state: State, habit: Habit = "sensible") -> Actions:
    """A chore, or else the wait for a contract, or the contract."""
    if chore := next_chore(state, habit):
        return chore
    posting = wanted_contract(state, habit)
    if state.bench and isinstance(posting, MatchPosting):
        return (flow.Wait(),)
    return (flow.Take("match" if flow.Take(posting.key).objection(state) else posting.key),)


def _dock_chores(state: State, habit: Habit) -> Iterator[Action]:
    for who in state.vacancies:
        yield from (crew.Hire(who, role) for role in (state.berths[who].sheet.role, "clo", "engineer"))
    # Before the last lien, Strange Tech is kept unless a debt is already as large as it will be then.
    least = LIENS_WORTH_WAITING_FOR * state.box.terms.lien * (len(state.cores) < CORES)
    deepest = sorted(state.debtors, key=lambda who: -state.crew[who].debt)
    yield from (debts.Surrender(who) for who in deepest if state.crew[who].debt >= least)
    yield from money.junk(state)
    posting = wanted_contract(state, habit)
    is_launch, is_boarding = posting.key == "launch", isinstance(posting, BoardingPosting)
    yield from refits(state)
    if not is_launch:
        yield from advances(state)
    elif not hours_to_launch(state) or len(money.seats_in_reach(state)) < len(state.debtors):
        # With everyone seated, a needed repair would go on a debt just paid, so it then comes first.
        yield from money.buying_seats(state)
    if state.payer in state.seated and state.debt:
        yield debts.Payer(max(state.debtors, key=lambda who: state.crew[who].debt))
    if habit != "never-repair":
        window = state.contract_hours if is_boarding else state.slack_from(state.hour)
        window = window if is_launch or is_boarding else min(window, PATIENCE)
        work = repairs(state, state.hour + window, is_launch)
        yield from (repair for repair in work if not (is_launch and _wastes_a_seat(state, repair)))
    if is_boarding:
        yield from _kitting_out(state)


def _wastes_a_seat(state: State, repair: Action) -> bool:
    """Whether a repair that Launch does not need would put a seat out of reach."""
    then = money.after(state, (repair,))
    is_needed = hours_to_launch(then) < hours_to_launch(state)
    return not is_needed and len(money.seats_in_reach(then)) < len(money.seats_in_reach(state))


def advances(state: State) -> Iterator[Action]:
    """What to spend XP on: undoing harm, then toughening the frailest, then training the worst shots."""
    injuries = state.box.catalogue.injuries
    hurt = [(who, key) for who, sheet in state.crew.items() for key in sheet.injuries]
    yield from (crew.Treat(who, key, "xp") for who, key in hurt if "doomed" in injuries[key].effects)
    for who, sheet in state.crew.items():
        if sheet.stress > state.profile(who).stress_limit:
            yield crew.Calm(who)
        yield from (crew.Treat(who, key, "xp") for key in sheet.injuries if injuries[key].is_lasting)
    stats = {who: dict(zip(STATS, sheet.stats, strict=True)) for who, sheet in state.crew.items()}
    yield from (crew.Train(who, "TGH") for who in stats if stats[who]["TGH"] < 0)
    yield from (crew.Train(who, "PRE") for who in sorted(stats, key=lambda who: stats[who]["PRE"]))


def _kitting_out(state: State) -> Iterator[Action]:
    for who, sheet in sorted(state.crew.items(), key=lambda member: member[1].hp):
        wounds = state.profile(who).max_hp - sheet.hp
        if wounds >= WOUNDS_TO_HEAL or wounds >= sheet.hp or (wounds and state.wallet >= HEALING):
            yield crew.Heal(who)
        if who in unarmed(state):
            yield trade.Buy(who, "pistol")
