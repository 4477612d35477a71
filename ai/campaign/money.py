"""The steward's purse: what is sold, how the minimums are paid, and when each member can have a seat."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import accumulate, chain, combinations, permutations
from math import ceil

from tui_salvage.ai.campaign.repairs import mod_worth
from tui_salvage.boarding.catalogue import RELOAD, Sheet
from tui_salvage.boarding.debrief import minimum
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.debts import PayMinimums, Repay, minimums, unmet
from tui_salvage.campaign.actions.trade import Sell, SellSalvage, own_goods
from tui_salvage.campaign.actions.workshop import SellMod
from tui_salvage.campaign.contracts import CORES, LAUNCH_SEATS, cores_to_come
from tui_salvage.campaign.rules import decide
from tui_salvage.campaign.settlement import wages
from tui_salvage.campaign.state import SALVAGE, State
from tui_salvage.campaign.turn import berthing
from tui_salvage.core.chance import BestLuck

Actions = tuple[Action, ...]
"""What one choice does, in order."""
Sale = Sell | SellMod | SellSalvage

_WORTH_CARRYING = {"medkit", "toolkit", "torch", "welder", "scanner", "ranged", "objective"}


def after(state: State, actions: Actions) -> State:
    """The campaign after these actions, if every roll goes well."""
    for action in actions:
        state = decide(state, action, BestLuck()).state
    return state


def once_paid(state: State, first: Actions = ()) -> State:
    """The campaign after these actions, and then the minimums and the bill."""
    return after(state, (*first, PayMinimums()))


def _is_useful(state: State, sheet: Sheet, key: str) -> bool:
    if key.startswith(RELOAD):
        return sheet.item(key.removeprefix(RELOAD)) is not None
    is_only_one = sum(item.key == key for item in sheet.gear) == 1
    return is_only_one and bool(_WORTH_CARRYING & state.box.catalogue.goods(key).effects.keys())


def junk(state: State) -> Iterator[Sell]:
    """The sales of the latest job's loot that nobody needs. Never of what the player bought."""
    sales = (Sell(who, key) for who, key in state.loot if who in state.crew)
    return (s for s in sales if s.proceeds(state) and not _is_useful(state, state.crew[s.who], s.goods))


def _sales(state: State, lacking: int) -> Iterator[Sale]:
    """What can be spared to raise so much, the least missed first."""
    yield from junk(state)
    units = ceil(lacking / max(1, state.box.terms.salvage_sale))
    for salvage in sorted(SALVAGE, key=lambda kind: -state.stores[kind]):
        yield SellSalvage(salvage, min(state.stores[salvage], units))
    yield from map(SellMod, state.mecha.shelved)
    yield from (Sell(who, key) for who, key in state.loot)


def _sacrifices(state: State) -> Iterator[Sale]:
    """What would be missed: the crew's gear, which no match needs, and then the fitted mods."""
    gear = [Sell(who, key) for who in state.crew for key in own_goods(state, who)]
    yield from sorted((sale for sale in gear if sale.proceeds(state)), key=lambda sale: -sale.proceeds(state))
    yield from map(SellMod, sorted(state.mecha.fitted, key=partial(mod_worth, state)))


def raising(state: State, amount: int, at_any_cost: bool = False) -> Actions:
    """The sales that bring the wallet up to this amount, or as near to it as they can."""
    lacking = amount - state.wallet
    sales = chain(_sales(state, lacking), _sacrifices(state) if at_any_cost else ())
    sale = next((sale for sale in sales if lacking > 0 and not sale.objection(state)), None)
    return (sale, *raising(after(state, (sale,)), amount, at_any_cost)) if sale else ()


def _covered(debts: Mapping[int, int], cash: int) -> list[int]:
    """Whose debts so much cash can clear, the smallest first."""
    line = sorted(debts, key=debts.__getitem__)
    totals = accumulate(debts[who] for who in line)
    return [who for who, total in zip(line, totals, strict=True) if total <= cash]


def seats_in_reach(state: State) -> list[int]:
    """Who has a seat or could be bought one now, with the wallet and all that can be spared.

    Nobody, while a core is missing: its lien would take the seats back.
    """
    if len(state.cores) < CORES:
        return []
    means = after(state, raising(state, state.debt)).wallet
    return _covered({who: sheet.debt for who, sheet in state.debtors.items()}, means)


def buying_seats(state: State) -> Actions:
    """The sales and repayments for every seat that is in reach."""
    owing = [who for who in seats_in_reach(state) if state.crew[who].debt]
    return *raising(state, sum(state.crew[who].debt for who in owing)), *map(Repay, owing)


def one_seat_more(state: State) -> Actions:
    """The sales and repayments for a seat beyond those in reach, if gear and fitted mods can buy one."""
    line = sorted(state.debtors, key=lambda who: state.crew[who].debt)
    reached = len(seats_in_reach(state))
    if len(state.cores) < CORES or reached == len(line):
        return ()
    owing = [who for who in line[: max(LAUNCH_SEATS, reached + 1)] if state.crew[who].debt]
    price = sum(state.crew[who].debt for who in owing)
    sales = raising(state, price, at_any_cost=True)
    return (*sales, *map(Repay, owing)) if after(state, sales).wallet >= price else ()


def ways_to_pay(state: State) -> list[Actions]:
    """The ways to pay the minimums, the best first: one for each set of members that can be left short."""
    ways: dict[frozenset[int], Actions] = {}
    dues = list(minimums(state).values())
    sums = {sum(some) for count in range(len(dues) + 1) for some in combinations(dues, count)}
    for sales in dict.fromkeys(raising(state, amount) for amount in sorted(sums)):
        sold = after(state, sales)
        for order in permutations(state.crew):
            short = frozenset(unmet(sold, order))
            ways.setdefault(short, (*sales, PayMinimums(order if short else ())))

    def harm(way: Actions) -> tuple[int, bool, int, int]:
        paid = after(state, way)
        strikes = sum(berth.strikes**2 for berth in paid.berths.values())
        is_launch_shut = bool(paid.ending) or len(seats_in_reach(paid)) < LAUNCH_SEATS
        return paid.reclaimed, is_launch_shut, strikes, len(way)

    return sorted(ways.values(), key=harm)


def debt_free_after(state: State, reward: int) -> dict[int, int]:
    """For each member who can have a seat for good, the contract after which the wallet covers it.

    Every contract pays wages and this reward, and each missing core comes as soon as it can, with its lien.
    Nothing else is earned or spent, and the last contract is kept for Launch.
    """
    if state.phase == "payday":
        state = after(state, ways_to_pay(state)[0])
    debts = {who: sheet.debt for who, sheet in state.debtors.items()}
    debts |= {who: state.inheritance(who) for who in state.vacancies}
    cash, cores, free = state.wallet, cores_to_come(state), dict[int, int]()
    for contract in range(state.turnaround, state.turnaround + state.contracts_from(state.hour)):
        if contract >= max(cores, default=0):
            free = dict.fromkeys(_covered(debts, max(0, cash)), contract) | free
        cash += wages(state, is_a_boarding=False) + reward
        for who, debt in debts.items():
            due = minimum(debt) * (minimum(debt) <= cash)
            debts[who], cash = debt - due + state.box.terms.lien * (contract + 1 in cores), cash - due
        cash -= berthing(state, state.contract_hours)
    return free
