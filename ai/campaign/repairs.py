"""The steward's workshop: which mods to fit, what to mend, and by which way."""

from collections.abc import Iterator, Sequence
from math import sqrt

from tui_salvage.ai.features.cards import profile
from tui_salvage.boarding.wreck import Location
from tui_salvage.campaign.actions import workshop
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.contracts import launch_needs
from tui_salvage.campaign.mecha import GAUGES
from tui_salvage.campaign.state import HullWork, State
from tui_salvage.engine.components import Mod, Rig, assemble


def kit(rig: Rig) -> float:
    """What a mecha's numbers and effects are worth over a long game. Its mods' names play no part."""
    effects = sum(float(profile(Mod(effects=(effect,))).sum()) for effect in rig.effects)
    return 2.0 * sqrt(rig.power) + 1.5 * sqrt(rig.max_fuel) + 1.5 * sqrt(rig.max_hp) + 0.8 * effects


BEARABLE_DEBT = 640
"""Repairs that Launch does not need stop here, where wages and a reward barely meet the minimums."""
DEAREST_REPAIR = 90
HOUR = 0.5
"""What an hour of the bench is worth, in credits."""
_WORST_FIRST: tuple[Location, ...] = ("weapons", "shields", "bridge", "sensors", "engines", "hyperspace")


def mod_worth(state: State, mod: str) -> float:
    components = state.box.components
    gain = kit(assemble(components.start, [components.mods[mod]])) - kit(assemble(components.start, []))
    fault = state.mended.faults.get(mod)
    return gain * (1 if fault is None else 0.66 if fault.state == "battered" else 0)


def best_spare(state: State) -> str | None:
    """The best sound mod on the shelf."""
    sound = [key for key in state.mecha.shelved if key not in state.mended.faults]
    return max(sound, key=lambda key: mod_worth(state, key), default=None)


def refits(state: State) -> Iterator[Action]:
    """Fill a free hardpoint, or make room for a better mod."""
    mecha, best = state.mecha, best_spare(state)
    if best is None:
        return
    if len(mecha.fitted) < state.mended.hardpoints:
        yield workshop.Fit(best)
    else:
        worse = [key for key in mecha.fitted if mod_worth(state, key) < mod_worth(state, best)]
        yield from map(workshop.Unfit, sorted(worse, key=lambda key: mod_worth(state, key)))


def harmful(state: State) -> list[HullWork]:
    mecha = state.mended
    gauges: list[HullWork] = [gauge for gauge in GAUGES if mecha.wear(gauge).penalty]
    return [*gauges, *(location for location in _WORST_FIRST if location in mecha.offline)]


def broken(state: State) -> list[str]:
    return [key for key in state.mecha.fitted if key in state.mended.faults]


def workload(state: State) -> int:
    """The hours until the mecha could be free of every penalty."""
    hull = [workshop.specification(state.mended, work) for work in harmful(state)]
    mods = sum(workshop.HOURS[state.mended.faults[key].state] for key in broken(state))
    return state.bench_clear_at - state.hour + sum(wanted.hours for wanted in hull if wanted) + mods


def outlay(state: State, way: workshop.BenchWork) -> float:
    """What a way of mending should cost in the end, in credits, with its time and its failures."""
    return (way.price(state) + HOUR * way.hours(state)) / way.odds(state)


def _cheapest(
    state: State, ways: Sequence[workshop.BenchWork], deadline: int, is_vital: bool = False
) -> Iterator[Action]:
    def is_sensible(way: workshop.BenchWork) -> bool:
        if way.objection(state) or way.odds(state) < (0.1 if is_vital else 0.4):
            return False
        price = way.price(state)
        is_bearable = price <= DEAREST_REPAIR and state.debt + price - state.wallet <= BEARABLE_DEBT
        return is_vital or (way.ready_at(state) <= deadline and (is_bearable or not price))

    yield from sorted(filter(is_sensible, ways), key=lambda way: outlay(state, way))[:1]


def repairs(state: State, deadline: int, for_launch: bool) -> Iterator[Action]:
    """The repairs to order, the most pressing first. Only those that Launch needs may pass the deadline."""
    needs = launch_needs(state)
    for work in harmful(state):
        is_vital = {"structure": needs.structure, "strain": needs.strain}.get(work, needs.parts) > 0
        ways = [workshop.Repair(work, way) for way in ("spare", "crew", "yard")]
        yield from _cheapest(state, ways, deadline, is_vital and for_launch)
    for key in sorted(broken(state), key=lambda key: state.mended.faults[key].difficulty):
        yield from _cheapest(state, [workshop.Mend(key, route) for route in workshop.ROUTES], deadline)
    if len(state.mecha.mods) > state.mecha.hardpoints:
        yield from _cheapest(state, [workshop.Repair("frame")], deadline)
    # With time to spare, whatever the stores can pay for.
    for chore in (workshop.Repair("structure"), workshop.Repair("strain"), workshop.Repair("frame")):
        if not chore.refusal(state) and not chore.price(state) and deadline - state.hour >= 72:
            yield from _cheapest(state, [chore], deadline)
