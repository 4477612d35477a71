"""The shop: gear at list price, and half of that back for gear and salvage."""

from functools import partial

from tui_salvage.campaign.actions.trade import Buy, Give, Sell, SellSalvage, own_goods, resale
from tui_salvage.campaign.state import State
from tui_salvage.choices.campaign.page import Cell, Choice, Opener, Page, Table, offer
from tui_salvage.words.boarding.names import goods_in_full, shelves
from tui_salvage.words.campaign.names import goods_name, member, salvage_text
from tui_salvage.words.names import sentence


def _purses(state: State) -> Table:
    rows = [
        [
            Cell(f"{who} {member(state, who)}"),
            Cell(f"{state.credit(who)}cr"),
            Cell(str(max(0, state.profile(who).free_slots))),
            Cell(goods_name(state, sheet.suit) if sheet.suit else "none", not sheet.suit),
        ]
        for who, sheet in state.crew.items()
    ]
    return Table(("Member", "Credit", "Free slots", "Suit"), rows)


def page(state: State) -> Page:
    choices = [
        Choice("Sell salvage", f"The stores hold {salvage_text(state.stores)}.", opens=_salvage),
        *(Choice(name, opens=partial(shelf, name)) for name in shelves(state.box.catalogue)),
    ]
    return Page("Shop", choices, table=_purses(state), notes=["Gear is sold from its owner's sheet."])


def _text(state: State, key: str) -> str:
    return f"{sentence(goods_in_full(state.box.catalogue, key).rstrip('.'))}."


def _goods(state: State, key: str, price: int | None, opens: Opener) -> Choice:
    return Choice(goods_name(state, key), _text(state, key), (f"{price}cr",), opens=opens)


def shelf(name: str, state: State) -> Page:
    catalogue = state.box.catalogue
    keys = shelves(catalogue)[name]
    choices = [_goods(state, key, catalogue.goods(key).cost, partial(_buyers, key)) for key in keys]
    return Page(name, choices, ("Price",), is_shelf=True)


def _buyers(key: str, state: State) -> Page:
    choices = []
    for who, sheet in state.crew.items():
        old = sheet.suit if key in state.box.catalogue.suits else None
        trade_in = f"The {goods_name(state, old)} is sold for {resale(state, old)}cr." if old else ""
        buy = Buy(who, key)
        label = f"Buy for {member(state, who)}"
        choices.append(offer(state, buy, trade_in, f"{buy.price(state)}cr", label=label))
    return Page(goods_name(state, key), choices, ("Price",), _purses(state), [_text(state, key)])


def _salvage(state: State) -> Page:
    sales = [SellSalvage(kind, n) for kind, held in state.stores.items() for n in sorted({1, held}) if held]
    choices = [offer(state, sale, "", f"+{sale.proceeds(state)}cr") for sale in sales]
    note = f"A repair buys what it lacks, at {state.box.terms.salvage_price}cr a unit."
    return Page("Salvage", choices, ("Price",), notes=[note])


def belongings(who: int, state: State) -> Page:
    choices = [
        _goods(state, key, Sell(who, key).proceeds(state), partial(_parting, who, key))
        for key in own_goods(state, who)
    ]
    note = "Issued gear stays with its member. What an Expense or a Fabricator gave fetches nothing."
    return Page(f"{member(state, who)}'s gear", choices, ("Sells for",), notes=[note])


def _parting(who: int, key: str, state: State) -> Page:
    if key not in own_goods(state, who):
        return Page(goods_name(state, key), [])
    takers = [other for other in state.crew if other != who and key not in state.box.catalogue.suits]
    choices = [offer(state, Sell(who, key), "", f"+{Sell(who, key).proceeds(state)}cr")]
    choices += [offer(state, Give(who, key, taker)) for taker in takers]
    return Page(goods_name(state, key), choices, ("Price",), _purses(state), [_text(state, key)])
