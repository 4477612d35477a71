"""Numbers by which the positions in two lines can be set side by side."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tui_salvage.ai.coach.deeds import clock
from tui_salvage.ai.coach.lines import Line
from tui_salvage.engine import Load, State, odds, other
from tui_salvage.engine.board import CAMPS, DISTANCE, SEATS, SITES
from tui_salvage.engine.foresight import load_odds, moves_to_close
from tui_salvage.engine.score import haul_points, score

Measure = Literal[
    "lead", "throw", "attack", "defence", "fuel", "hp",
    "to_close", "to_cell", "to_base", "to_prey", "from_hunter",
    "points", "fight", "max_fuel", "max_hp", "power", "cradle",
]  # fmt: skip

SHARES: tuple[Measure, ...] = ("throw", "attack", "defence", "fight")
LAST_RESORTS: tuple[Measure, ...] = ("fuel", "hp", "to_close", "to_cell", "to_base", "to_prey", "from_hunter")

_MOBS_COMPARED = 8


class Gauge(NamedTuple):
    """`what` is the mob of a `fight`."""

    measure: Measure
    what: str = ""


class Reading(NamedTuple):
    gauge: Gauge
    value: float
    weight: float
    """Roughly what one unit is worth, in chances of winning. It only picks which true thing to say."""


def readings(line: Line, last_round: int) -> Iterator[Reading]:
    """For the seat that decides first. The lead is read where the line ends, the rest when this turn does."""
    start, first = line.steps[0].state, line.steps[1]
    seat, rounds_left = start.actor, start.components.rounds - start.round
    after = next((step.state for step in line.steps if clock(step.state) > clock(start)), line.end)
    mech, rival = after.mechs[seat], after.mechs[other(seat)]

    # A sampled draw is part of the lead, so it counts for little until the count is near.
    totals = [
        score(line.end, side).total + haul_points(line.end, side) * (not line.end.result) for side in SEATS
    ]
    is_counted = last_round == start.components.rounds
    if is_counted or start.phase != "install":
        yield Reading(Gauge("lead"), totals[seat] - totals[other(seat)], 0.04 if is_counted else 0.006)
    if isinstance(first.action, Load):
        yield Reading(Gauge("throw"), load_odds(start, first.action.dice), 0.12)
    if start.phase == "install":
        yield from _of_a_refit(after, start)
    if not rounds_left:
        return

    stake = 0.3 if start.phase == "install" else 0.1
    attack = odds.best_attack_odds(mech.rig, mech.ammo, rival.rig, rival.ammo)
    defence = 1 - odds.best_attack_odds(rival.rig, rival.ammo, mech.rig, mech.ammo)
    yield Reading(Gauge("attack"), attack, stake * (1 if rival.cells else 0.5))
    yield Reading(Gauge("defence"), defence, stake * (1 if mech.cells else 0.5))
    if start.phase == "install":
        return
    yield from (Reading(Gauge("fuel"), mech.fuel, 0.002), Reading(Gauge("hp"), mech.hp, 0.004))
    moves_to = DISTANCE[mech.at]
    if start.phase != "site":
        yield Reading(Gauge("to_close"), moves_to_close(after, seat), -0.003)
    yield Reading(Gauge("to_base"), moves_to[CAMPS[other(seat)]], -0.001)
    if cells := [moves_to[site] for site, cell in SITES.items() if cell in start.site_cells]:
        yield Reading(Gauge("to_cell"), min(cells), -0.004)
    if start.mechs[other(seat)].cells and not start.mechs[other(seat)].rig.cradle:
        yield Reading(Gauge("to_prey"), moves_to[rival.at], -0.002)
    if start.mechs[seat].cells and not start.mechs[seat].rig.cradle:
        yield Reading(Gauge("from_hunter"), moves_to[rival.at], 0.002)


def _of_a_refit(after: State, start: State) -> Iterator[Reading]:
    mech, box = after.mechs[start.actor], start.components
    use = (box.rounds - start.round) / box.rounds
    yield Reading(Gauge("points"), score(after, start.actor).total, 0.012 + 0.03 * (1 - use) ** 2)
    if not use:
        return
    yield Reading(Gauge("max_fuel"), mech.rig.max_fuel, 0.006 * use)
    yield Reading(Gauge("max_hp"), mech.rig.max_hp, 0.003 * use)
    yield Reading(Gauge("power"), mech.rig.power, 0.008 * use)
    yield Reading(Gauge("cradle"), mech.rig.cradle, 0.03 + 0.05 * len(mech.cells))
    on_the_field = [here.mob for here in start.nodes.values() if here.mob]
    for key in (on_the_field or list(box.mobs))[:_MOBS_COMPARED]:
        mob = box.mobs[key]
        fight = odds.fight_odds(mech.rig, mech.ammo, mech.hp, mob, mob.hits, box.coin_any_time)
        yield Reading(Gauge("fight", key), fight.win, 0.2 * use)
