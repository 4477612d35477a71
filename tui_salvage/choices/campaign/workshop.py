"""The workshop: the mecha's damage, and each way to mend it with its price, date and odds."""

from collections.abc import Iterable
from functools import partial

from tui_salvage.ai.campaign.money import after
from tui_salvage.ai.campaign.repairs import outlay
from tui_salvage.boarding.wreck import Location
from tui_salvage.campaign.actions import workshop
from tui_salvage.campaign.contracts import CORES
from tui_salvage.campaign.mecha import GAUGES, LOCATIONS, UPGRADED_FRAME, WORST_GRADE, Broken
from tui_salvage.campaign.state import HullWork, State
from tui_salvage.choices.campaign.page import Cell, Choice, Page, Table, offer
from tui_salvage.words.campaign import names
from tui_salvage.words.match.cards import mod_text
from tui_salvage.words.names import joined, listed, percent, sentence

_COLUMNS = ("Price", "Ready", "Odds")
_LONG_SHOT = 0.2
DEARER_REPAIRS = "Structure and Strain then take 50% more salvage"
_BROKEN: dict[Broken, str] = {
    "battered": "it sits out a match on a d6 of 1 or 2.",
    "busted": "it does nothing in a match.",
    "borked": "it does nothing in a match, and cannot be unfitted.",
}


def _location_state(state: State, location: Location) -> str:
    if location not in state.mecha.offline:
        return "working"
    return f"{state.mecha.failed_component(location).name} out, {names.OFFLINE_EFFECTS[location]}"


def _condition(state: State, work: HullWork) -> str:
    if work == "frame":
        return f"upgrade to {UPGRADED_FRAME}, HP +1, hardpoint +1"
    if work == "structure" or work == "strain":
        wear = state.mecha.wear(work)
        return f"grade {wear.grade} of {WORST_GRADE}{names.penalty_text(work, wear)}"
    return _location_state(state, work)


def page(state: State) -> Page:
    mecha, mended = state.mecha, state.mended
    works: list[HullWork] = [*GAUGES, *LOCATIONS]
    rows = [[Cell(names.hull_name(work)), Cell(_condition(state, work))] for work in works]
    owned = sorted(mecha.mods, key=lambda key: key not in mended.faults)
    choices = [*hull(state, works), *mods(state, owned), *hull(state, ["frame"])]
    if state.bench and state.bench[-1].succeeds:
        then = after(state, (workshop.Abandon(),))
        clear = f"The bench is then clear on {names.date(then.bench_clear_at)}."
        choices.append(offer(state, workshop.Abandon(), clear, warning="What the work has cost is lost."))
    table = Table(("Part", ""), rows)
    return Page(
        "Workshop", choices, ("",), table, [_stores(state), _bench(state), *_carried(state)], has_diagram=True
    )


def _carried(state: State) -> list[str]:
    carries = {gauge: carry for gauge in GAUGES if (carry := state.mecha.wear(gauge).carry)}
    told = [
        f"{sentence(gauge)} {carry} of {state.box.terms.divisor(gauge)}" for gauge, carry in carries.items()
    ]
    return [f"Points towards the next grade, which no repair clears: {', '.join(told)}."] * bool(told)


def _stores(state: State) -> str:
    spares = [f"a spare for {LOCATIONS[location].name}" for location in state.spares]
    return f"Stores: {', '.join([*(f'{units} {kind}' for kind, units in state.stores.items()), *spares])}."


def _bench(state: State) -> str:
    works = [names.work_name(state, work) + " (failed)" * (not work.succeeds) for work in state.bench]
    until = names.date(state.bench_clear_at)
    bench = f"Bench, until {until}: {', '.join(works)}." if works else "The bench is clear."
    return f"{bench} A boarding would end on {names.date(state.hour + state.contract_hours)}."


def _quote(state: State, work: workshop.BenchWork, detail: str, label: str) -> Choice:
    ready = names.date(work.ready_at(state)) if work.hours(state) else "at once"
    odds = percent(work.odds(state)) if work.check(state) else "certain"
    lost = state.contracts_from(state.bench_clear_at) - state.contracts_from(work.ready_at(state))
    if lost > 0 and len(state.cores) == CORES:
        detail += f" Waiting for it would cost Launch {lost} of its tries."
    elif work.ready_at(state) > state.hour + state.contract_hours:
        detail += " It outlasts a boarding, and a match must wait for it."
    return offer(state, work, detail.strip(), f"{work.price(state)}cr", ready, odds, label=label)


# The hull


def hull(state: State, works: list[HullWork]) -> list[Choice]:
    return [
        Choice(
            names.hull_name(work), _needs(state, work), (_condition(state, work),), opens=partial(ways, work)
        )
        for work in works
        if workshop.specification(state.mended, work)
    ]


def _needs(state: State, work: HullWork) -> str:
    wanted = workshop.specification(state.mended, work)
    assert wanted is not None
    units = [f"{count} {kind}" for kind, count in wanted.salvage.items() if count]
    units += [f"{wanted.either} {'more ' * bool(units)}{listed(wanted.kinds, 'or')}"] * bool(wanted.either)
    time = names.duration(wanted.hours)
    why = ", which rises with Structure damage" * (work in LOCATIONS)
    why += f". {DEARER_REPAIRS}" * (work == "frame")
    return f"Salvage: {listed(units)}. It takes {time}, at difficulty {wanted.difficulty}{why}."


def ways(work: HullWork, state: State) -> Page:
    wanted = workshop.specification(state.mended, work)
    if wanted is None:
        return Page(names.hull_name(work), [])
    own: list[workshop.Way] = list(wanted.kinds) if wanted.kinds[1:] else ["crew"]
    every: list[workshop.Way] = ["spare", *own] if work in state.spares else own
    choices = [_by_the_crew(state, workshop.Repair(work, way)) for way in every]
    yard = "The yard is quicker, and brings its own salvage."
    choices.append(_quote(state, workshop.Repair(work, "yard"), yard, "At the yard"))
    notes = [f"{sentence(_condition(state, work))}. {_needs(state, work)}", _stores(state), _bench(state)]
    return Page(names.hull_name(work), choices, _COLUMNS, notes=notes)


def _by_the_crew(state: State, repair: workshop.Repair) -> Choice:
    label = f"Use {names.salvage_text(repair.salvage(state)) or 'the spare part'}"
    if refusal := repair.own_refusal(state):
        return Choice(label, objection=refusal)
    to_buy = repair.to_buy(state)
    detail = f"It buys the missing {names.salvage_text(to_buy)}. " * bool(to_buy)
    detail += "A failure costs the time, and a 1 adds Stress."
    return _quote(state, repair, detail, label)


# Mods


def mods(state: State, keys: list[str]) -> list[Choice]:
    choices = []
    for key in keys:
        name, opens = names.mod_name(state, key), partial(_mod, key, key in state.mended.faults)
        choices.append(Choice(name, mod_detail(state, key), (_mod_state(state, key),), opens=opens))
    return choices


def _mod_state(state: State, key: str) -> str:
    place, fault = "fitted" if key in state.mecha.fitted else "on the shelf", state.mecha.faults.get(key)
    if fault is None:
        return place
    return f"{place}, {sentence(fault.state)}" + ", on the bench" * (key not in state.mended.faults)


def mod_detail(state: State, key: str) -> str:
    fault, box = state.mecha.faults.get(key), state.box
    text = f"{sentence(mod_text(box.components.mods[key]))}. Worth {box.value(key)}cr."
    if fault is None:
        return text
    margin = f", which is {fault.margin} more because its diagnosis failed" * bool(fault.margin)
    check = f"To mend it, the difficulty is {fault.difficulty + fault.margin}{margin}."
    mending = check if key in state.mended.faults else "It is on the bench."
    return f"{text} {sentence(fault.state)}: {_BROKEN[fault.state]} {mending}"


def _mod(key: str, was_broken: bool, state: State) -> Page:
    """A mod's page. It closes once the mod is gone, or its repair is in hand."""
    if key not in state.mecha.mods or (was_broken and key not in state.mended.faults):
        return Page(names.mod_name(state, key), [])
    choices = []
    if key in state.mended.faults:
        choices += _routes(state, key, _best_routes(state, key))
        choices.append(Choice(f"All {len(workshop.ROUTES)} routes", opens=partial(_every_route, key)))
        if state.mecha.faults[key].margin and not (again := workshop.Diagnose(key)).own_refusal(state):
            detail = "The new result replaces the old one, even if it is worse."
            choices.append(offer(state, again, detail, "0cr", "at once", percent(again.check(state)[1].odds)))
    hardpoints = f"{len(state.mecha.fitted)} of {state.mecha.hardpoints} hardpoints are in use."
    choices.append(
        offer(state, workshop.Unfit(key) if key in state.mecha.fitted else workshop.Fit(key), hardpoints)
    )
    if key in state.mended.faults:
        choices.append(
            offer(state, workshop.Discard(key), "It frees its hardpoint.", warning="It is gone for good.")
        )
    elif key not in state.mecha.faults:
        sale = workshop.SellMod(key)
        choices.append(offer(state, sale, "", f"+{sale.proceeds(state)}cr", warning="There is no way back."))
    return Page(names.mod_name(state, key), choices, _COLUMNS, notes=[mod_detail(state, key), _bench(state)])


def _best_routes(state: State, key: str) -> list[workshop.Route]:
    """The two that should cost least, in credits and time together."""
    every = (workshop.Mend(key, route) for route in workshop.ROUTES)
    hopeful = (way for way in every if not way.objection(state) and way.odds(state) >= _LONG_SHOT)
    return [way.route for way in sorted(hopeful, key=partial(outlay, state))[:2]]


def _routes(state: State, key: str, routes: Iterable[workshop.Route]) -> list[Choice]:
    return [
        _quote(state, workshop.Mend(key, route), _route_detail(route), names.ROUTE_NAMES[route])
        for route in routes
    ]


def _every_route(key: str, state: State) -> Page:
    choices = _routes(state, key, workshop.ROUTES) if key in state.mended.faults else []
    return Page("Routes", choices, _COLUMNS, notes=[_bench(state)])


def _route_detail(route: workshop.Route) -> str:
    spared = [need for need in ("check", "credits", "time") if not workshop.factor(route, need)]
    failure = "A failure loses what it took." * route.startswith("check+")
    return joined(f"It takes no {listed(spared, 'and no')}." * bool(spared), failure)
