"""The first page of a turnaround: what must be settled, then its few real choices, then the contracts."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from tui_salvage.ai.campaign import money, repairs, steward
from tui_salvage.boarding.debrief import STRANGE_TECH
from tui_salvage.campaign.actions.crew import ADVANCE, Heal
from tui_salvage.campaign.actions.debts import Surrender, unmet
from tui_salvage.campaign.actions.flow import Begin, GiveUp, Take, Wait
from tui_salvage.campaign.actions.incidents import Answer
from tui_salvage.campaign.actions.workshop import BenchWork, Fit, Repair, Unfit
from tui_salvage.campaign.contracts import CORES, LAUNCH_GRADE, LAUNCH_SEATS, is_launch_in_reach
from tui_salvage.campaign.state import State
from tui_salvage.choices.campaign import contracts, crew, ledger, workshop
from tui_salvage.choices.campaign.page import Choice, Page, UsualTurnaround, offer, priced, strike_warning
from tui_salvage.words.campaign.names import contract_name, hull_name, member, members, mod_name, told
from tui_salvage.words.campaign.standing import match_start, reckoning
from tui_salvage.words.campaign.story import effects, greeting
from tui_salvage.words.names import counted, listed, percent, sentence

MATTERS = 3
"""The most that are put before the contracts."""


def page(state: State) -> Page:
    match state.phase:
        case "muster":
            return _muster(state)
        case "incident":
            return _incident(state)
        case "payday":
            return ledger.payday(state)
        case _ if not state.board:
            return Page("Contracts", [], notes=[reckoning(state)] if state.ending else [])
    notes = [
        greeting(state),
        f"Mecha{', once mended' * (state.mended != state.mecha)}: {match_start(state, state.mended)}.",
    ]
    notes += filter(None, [contracts.pay(state), strike_warning(state)])
    choices = _choices(state) if is_launch_in_reach(state) else _last_choices(state)
    return Page(f"Contract {state.turnaround + 1}", choices, contracts.COLUMNS, notes=notes)


def _choices(state: State) -> list[Choice]:
    advice = steward.next_actions(state)
    usual = [] if isinstance(advice[0], Take | Wait) else [_usual(state)]
    return [*islice(_matters(state), MATTERS), *usual, *contracts.choices(state, advice)]


def _last_choices(state: State) -> list[Choice]:
    """The choices once the campaign cannot be won. No contract is advised."""
    give_up = offer(state, GiveUp(), "Launch is out of reach.", warning="The campaign will be lost.")
    open_ones = [choice for choice in contracts.choices(state, advice=()) if not choice.objection]
    return [*([_usual(state)] if state.vacancies else open_ones), give_up]


def _usual(state: State) -> Choice:
    chores = steward.chores(state)
    is_rolled = any(isinstance(chore, BenchWork) for chore in chores)
    then, detail = money.after(state, chores), ledger.plan(state, chores)
    if is_launch_in_reach(then):
        detail = f"With {contract_name(then, steward.wanted_contract(then))} next: {detail}"
        if steward.next_actions(then) == (Wait(),):
            detail += f" {contracts.waiting(then, is_advised=False).detail}"
    detail += " They stop if a roll fails, and a fumble adds Stress." * is_rolled
    return Choice("Leave it all to the crew", detail, does=UsualTurnaround(), is_advised=True)


def _muster(state: State) -> Page:
    terms = state.box.terms
    first, second, vault = terms.cores_from
    story = (
        f"The sun goes in {terms.days} days, and a contract takes {terms.contract_days}. Get {CORES} launch "
        f"cores, clear {LAUNCH_SEATS} members' debts, hold damage to grade {LAUNCH_GRADE} and win the Launch "
        f"match. Matches hold a core from contracts {first} and {second}, and the Vault from {vault}."
    )
    begin = offer(state, Begin(), "After this, the crew changes only if a member is lost.", is_advised=True)
    choices = [begin, *(crew.hiring(state, who) for who in state.berths)]
    return Page("The crew", choices, table=crew.roster(state), notes=[story])


def _incident(state: State) -> Page:
    choices = []
    for number, option in enumerate(state.incident.options, start=1):
        answer, detail = Answer(number), f"{sentence(effects(state, option))}."
        if option.failure:
            passed, failed = (effects(state, upshot) for upshot in option.upshots)
            detail = f"On a pass: {passed}. Or else: {failed}."
        odds = [percent(check[1].odds)] if (check := answer.check(state)) else []
        warning = ledger.last_strike(state, state.subject) * any(one.strikes > 0 for one in option.upshots)
        if not (answer.objection(state) or option.test):
            then = money.after(state, (answer,))
            detail += " The minimums then fall short." * bool(unmet(then, list(then.crew)))
        choices.append(offer(state, answer, detail, *odds, warning=warning))
    notes = [told(state, state.incident.text), ledger.outlook(state)]
    return Page(told(state, state.incident.title), choices, table=crew.roster(state), notes=notes)


def _matters(state: State) -> Iterator[Choice]:
    """What is worth deciding before a contract, the most pressing first."""
    yield from (crew.hiring(state, who) for who in state.vacancies)
    chores, wounded = steward.chores(state), steward.wounded(state)
    pieces = sum(item.key == STRANGE_TECH for sheet in state.crew.values() for item in sheet.gear)
    is_due = len(state.cores) == CORES or any(isinstance(chore, Surrender) for chore in chores)
    if pieces and state.debt and is_due and not state.has_shopped:
        detail = f"The crew has {counted(pieces, 'piece')}. A piece clears one debt whole, now or later."
        yield Choice("Strange Tech: whose debt?", detail, opens=ledger.surrenders)
    yield from ledger.seats(state)
    if (spare := repairs.best_spare(state)) and not all(a.objection(state) for a in repairs.refits(state)):
        name, text = f"Fit {mod_name(state, spare)}?", workshop.mod_detail(state, spare)
        swaps = Choice(name, text, opens=partial(_swaps, spare))
        yield swaps if Fit(spare).objection(state) else offer(state, Fit(spare), text, label=name)
    if damage := _damage(state).choices:
        names = [
            *map(hull_name, repairs.harmful(state)),
            *(mod_name(state, key) for key in repairs.broken(state)),
        ]
        detail = f"Damaged: {listed(names)}. The bench works while the crew is on a boarding."
        opens = _damage if damage[1:] else damage[0].opens
        yield Choice(f"Repair {names[0]}{' and more' * bool(names[1:])}?", detail, opens=opens)
    may_board = steward.wanted_contract(state).key != "launch"
    if may_board and (hurt := [who for who in state.crew if who in wounded or Heal(who) in chores]):
        yield Choice(f"Heal {members(state, hurt)}?", "It matters only for a boarding.", opens=_wounds)
    if may_board and state.xp >= ADVANCE:
        yield Choice(f"Spend {ADVANCE} of {state.xp} XP?", "On a stat, a skill or a cure.", opens=_advances)
    upgrade = Repair("frame")
    if len(state.mecha.mods) > state.mecha.hardpoints and not upgrade.refusal(state):
        detail = "It adds 1 HP, and a hardpoint for a mod that is on the shelf."
        yield Choice("Upgrade the frame?", detail, opens=partial(workshop.ways, "frame"))


def _swaps(spare: str, state: State) -> Page:
    """The fitted mods that a spare could replace."""
    choices = []
    for key in state.mecha.fitted if spare in state.mecha.shelved else ():
        name, detail = f"In place of {mod_name(state, key)}", workshop.mod_detail(state, key)
        choices += [Choice(name, detail, does=(Unfit(key), Fit(spare)))] * (not Unfit(key).objection(state))
    return Page(mod_name(state, spare), choices, notes=[workshop.mod_detail(state, spare)], has_diagram=True)


def _damage(state: State) -> Page:
    choices = [*workshop.hull(state, repairs.harmful(state)), *workshop.mods(state, repairs.broken(state))]
    return Page("Damage", choices, ("",), has_diagram=True)


def _wounds(state: State) -> Page:
    choices = [choice for who in state.crew for choice in priced(state, Heal(who))]
    return Page("Wounds", choices, ("Price",), crew.roster(state))


def _advances(state: State) -> Page:
    if state.xp < ADVANCE:
        return Page("Advances", [])
    best = islice((action for action in steward.advances(state) if not action.objection(state)), MATTERS)
    choices = [offer(state, action, crew.advance_text(state, action)) for action in best]
    choices += [
        Choice(f"Something else for {member(state, who)}", opens=partial(crew.advances, who))
        for who in state.crew
    ]
    return Page("Advances", choices, table=crew.roster(state))
