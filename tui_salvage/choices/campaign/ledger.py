"""The ledger: who owes what, the next minimum payment, and the ways to pay."""

from collections.abc import Iterator
from itertools import groupby

from tui_salvage.ai.campaign import money, steward
from tui_salvage.campaign.actions import debts
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.crew import Heal
from tui_salvage.campaign.actions.trade import Sell
from tui_salvage.campaign.actions.workshop import BenchWork, Fit, Repair, Unfit
from tui_salvage.campaign.contracts import CORES, LAUNCH_SEATS
from tui_salvage.campaign.state import State
from tui_salvage.campaign.turn import STRIKES, is_on_last_strike
from tui_salvage.choices.campaign.page import Cell, Choice, Page, Table, forgone, offer, strike_warning
from tui_salvage.choices.campaign.workshop import DEARER_REPAIRS
from tui_salvage.words.campaign.names import duration, goods_name, label, member, members, salvage_text
from tui_salvage.words.match.cards import mod_text
from tui_salvage.words.names import counted, joined, listed, percent, tallied


def _table(state: State) -> Table:
    is_due, due = state.phase == "payday", debts.minimums(state)
    hopes, rows = money.debt_free_after(state, state.box.terms.match_reward), []
    for who, sheet in state.debtors.items():
        strikes = state.berths[who].strikes
        payer = "payer" if state.named_payer else "payer for now"
        standing = ["seat"] * (not sheet.debt) + [payer] * (who == state.payer)
        rows.append(
            [
                Cell(f"{who} {member(state, who)}"),
                Cell(f"{sheet.debt}cr", sheet.debt > state.cap(who)),
                Cell(f"{state.cap(who)}cr"),
                Cell(f"{due[who]}cr"),
                Cell(f"{strikes} of {STRIKES}", strikes > 0),
                Cell(_when(state, who, hopes.get(who)), who not in hopes),
                Cell(", ".join(standing)),
            ]
        )
    for who in state.vacancies:
        cells = (f"{who} Empty", f"{state.inheritance(who)}cr", "", "", "", "", "inherited")
        rows.append([Cell(text) for text in cells])
    return Table(
        ("Member", "Debt", "Cap", "Due now" if is_due else "Next minimum", "Strikes", "Debt-free", ""), rows
    )


def page(state: State) -> Page:
    reward = state.box.terms.match_reward
    forecast = f"Forecast: when each can be paid off, with {reward}cr won each time and nothing sold."
    notes = [] if state.ending else [outlook(state), forecast]
    return Page("Ledger", _choices(state), table=_table(state), notes=notes)


def payday(state: State) -> Page:
    """The minimums, when paying them takes a choice."""
    advice = steward.next_chore(state)
    choices = []
    for heal in map(Heal, steward.healing_at_risk(state)):
        lost = forgone(money.once_paid(state), money.once_paid(state, (heal,)))
        later = f"After the bill, it would cost {member(state, heal.who)} a Strike or a seat."
        detail = joined(f"It costs {heal.price(state)}cr.", *lost, later)
        choices.append(offer(state, heal, detail, is_advised=advice == (heal,)))
    choices += [_payment(state, way, way == advice) for way in money.ways_to_pay(state)]
    note = f"{outlook(state)} Gear can be sold from the Crew page."
    return Page("The minimums", choices, table=_table(state), notes=[note])


def _payment(state: State, way: money.Actions, is_advised: bool) -> Choice:
    *sales, paying = way
    sold, paid = money.after(state, tuple(sales)), money.after(state, way)
    lost = [who for who in state.crew if who not in paid.crew]
    warning = f"{members(state, lost)} will be Reclaimed." * bool(lost)
    seats = len(money.seats_in_reach(paid))
    launch = f"{'enough' if seats >= LAUNCH_SEATS else 'too few'} for Launch"
    launch = "Strange Tech can add to that" if debts.carriers_of_strange_tech(paid) else launch
    detail = joined(
        warning,
        f"First: {'; '.join(label(state, sale) for sale in sales)}." * bool(sales),
        f"That leaves {paid.wallet}cr.",
        f"{counted(seats, 'seat')} will be in reach: {launch}." * (len(paid.cores) == CORES),
    )
    name = f"Sell, and {label(sold, paying).replace('Pay', 'pay', 1)}" if sales else label(state, paying)
    return Choice(name, detail, does=way, is_advised=is_advised, warning=warning)


def _when(state: State, who: int, contract: int | None) -> str:
    owes = state.crew[who].debt
    if contract is None:
        return "not in time" if owes else "until a lien"
    return f"by contract {contract}" if contract > state.turnaround else "if repaid now" if owes else "now"


def last_strike(state: State, who: int) -> str:
    """A warning, if one more Strike would get this member Reclaimed."""
    return f"A third Strike gets {member(state, who)} Reclaimed." * is_on_last_strike(state, who)


def surrenders(state: State) -> Page:
    choices = [
        offer(state, debts.Surrender(who), f"It clears {sheet.debt}cr. {_seat(state)}")
        for who, sheet in sorted(state.debtors.items(), key=lambda debtor: -debtor[1].debt)
        if sheet.debt and debts.carriers_of_strange_tech(state)
    ]
    return Page("Strange Tech", choices, table=_table(state))


def outlook(state: State) -> str:
    due = sum(debts.minimums(state).values())
    if state.phase not in ("incident", "payday"):
        return strike_warning(state) or f"Cash and wages cover the next minimums, which come to {due}cr."
    missing, liens = due - state.wallet, state.box.terms.lien * state.liens_due
    on_debt = ", and what cash cannot cover goes on the payer's debt" * (missing + state.bill > 0)
    return joined(
        f"The minimums come to {due}cr, and the wallet holds {state.wallet}cr.",
        f"That is {missing}cr short." * (missing > 0),
        f"Then comes a bill of {state.bill}cr{on_debt}." * bool(state.bill),
        f"The lien adds {liens}cr to each debt." * bool(liens),
    )


def _choices(state: State) -> list[Choice]:
    owing = [who for who, sheet in state.debtors.items() if sheet.debt and state.wallet]
    detail = "The payer takes shared costs on debt. Until you name one, it is whoever owes most."
    payers = [offer(state, debts.Payer(who), detail) for who in state.debtors if who != state.named_payer]
    return [*(_repayment(state, debts.Repay(who)) for who in owing), *surrenders(state).choices, *payers]


def _repayment(state: State, repay: debts.Repay) -> Choice:
    left = state.crew[repay.who].debt - repay.sum(state)
    detail = f"That leaves {left}cr. Debts bear no interest, so cash can wait." if left else _seat(state)
    return offer(state, repay, detail)


def _until_a_lien(state: State) -> str:
    return ", until the next lien" * (len(state.cores) - state.liens_due < CORES)


def _seat(state: State) -> str:
    return f"That earns a seat{_until_a_lien(state)}."


def seats(state: State) -> Iterator[Choice]:
    """Buying every seat that is in reach, and then one more by selling what would be missed."""
    if debts.carriers_of_strange_tech(state) and not state.has_shopped:
        return  # It clears a debt for nothing, so it is used first.
    if owing := [who for who in money.seats_in_reach(state) if who not in state.seated]:
        actions, price = money.buying_seats(state), sum(state.crew[who].debt for who in owing)
        yield Choice(f"Pay {price}cr to seat {members(state, owing)}?", plan(state, actions), does=actions)
    if not debts.carriers_of_strange_tech(state) and (actions := money.one_seat_more(state)):
        then = money.after(state, actions)
        what = "gear" if then.mecha.fitted == state.mecha.fitted else "gear and fitted mods"
        more = [who for who in then.seated if who not in (*state.seated, *owing)]
        name = f"Sell {what} to seat {members(state, more)}{' too' * bool(owing)}?"
        warning = f"That sells {what} for good, even if Launch is lost."
        yield Choice(name, plan(state, actions), does=actions, warning=warning)


def plan(start: State, actions: money.Actions) -> str:
    """These actions, each with what it costs and gives if every roll goes well. Sales are told together."""
    chores, state = [], start
    for is_sale, run in groupby(actions, key=lambda action: isinstance(action, money.Sale)):
        for chore in [tuple(run)] if is_sale else zip(run):
            then = money.after(state, chore)
            things = tallied(_thing(state, action) for action in chore)
            terms = ", ".join(_terms(state, chore[0], then))
            chores.append("Sell " * is_sale + listed(things) + f" ({terms})" * bool(terms))
            state = then
    return joined(f"{'; '.join(chores)}.", *forgone(start, state))


def _thing(state: State, action: Action) -> str:
    """What an action is called or, for a sale, what it sells."""
    if isinstance(action, Sell):
        return goods_name(state, action.goods)
    return label(state, action).removeprefix("Sell ")


def _terms(state: State, action: Action, then: State) -> Iterator[str]:
    if price := action.price(state):
        share = f", {price - state.wallet}cr of it" * bool(state.wallet)
        on_debt = f"{share} on {member(state, action.debtor(state))}'s debt"
        yield f"{price}cr{on_debt * (price > state.wallet)}"
    if then.wallet > state.wallet:
        yield f"+{then.wallet - state.wallet}cr"
    if then.xp < state.xp:
        yield f"{state.xp - then.xp} XP"
    match action:
        case BenchWork():
            if isinstance(action, Repair) and (used := action.salvage(state)):
                yield f"uses {salvage_text(used)}"
            yield f"{duration(action.hours(state))} on the bench" if action.hours(state) else "at once"
            yield percent(action.odds(state)) if action.check(state) else "certain"
            if isinstance(action, Repair) and action.work == "frame":
                yield from ("gives HP +1 and a hardpoint", DEARER_REPAIRS)
        case debts.Surrender():
            yield f"clears {state.debt - then.debt}cr{_until_a_lien(state)}"
        case Fit(mod=key) | Unfit(mod=key):
            yield "loses: " * isinstance(action, Unfit) + mod_text(state.box.components.mods[key])
