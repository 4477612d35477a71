"""What tells two mods apart, in figures that a player can check."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tui_salvage.engine import Node, Seat, State, odds, other
from tui_salvage.engine.board import HALVES
from tui_salvage.engine.pieces import Dice
from tui_salvage.engine.prospects import fight_odds_at, holds_cells
from tui_salvage.engine.score import score

Gauge = Literal["points", "attack", "defence", "fight", "max_fuel", "cradle"]

_LEAST_ODDS = 0.06


class Measure(NamedTuple):
    """A gauge's reading with the better mod and with the worse."""

    gauge: Gauge
    better: float
    worse: float
    node: Node | None = None
    """Where a `fight` is."""
    once: Dice | Literal["cell", "raid"] | None = None
    """What it counts on, if that is still to come: these dice, a cell or a raid."""


def biggest_difference(
    start: State, after: tuple[State, State], later: State, point: float, gap: float
) -> Measure | None:
    """The measure that says most for the first of two installs, as things stand or else as they may `later`.

    `point` is what a point is worth and `gap` what the choice is, both in log-odds.
    """
    seat = start.actor
    # The field is the one that the player sees, since what a reseed adds is only a sample.
    after = replace(after[0], nodes=start.nodes), replace(after[1], nodes=start.nodes)
    mech, rival, dice = start.mechs[seat], start.mechs[other(seat)], later.mechs[seat].ammo
    # Only one thing changes at a time, so that the player can check the figure.
    futures: dict[Dice | Literal["cell", "raid"], Callable[[State], State]] = {}
    if not later.result and dice != after[0].mechs[seat].ammo and set(dice).isdisjoint(rival.ammo):
        futures[dice] = lambda state: state.with_mech(seat, dice=dice, haul_dice=())
    if start.site_cells and not mech.cells:
        futures["cell"] = lambda state: state.with_mech(seat, cells=start.site_cells[:1])
    if rival.base_damage + 1 < start.components.base_track:
        futures["raid"] = lambda state: state.with_mech(other(seat), base_damage=rival.base_damage + 1)
    weighed = list(_weighed(seat, after, point))
    for once, changed in futures.items():
        found = _weighed(seat, (changed(after[0]), changed(after[1])), point)
        weighed += [(weight / 2, one._replace(once=once)) for weight, one in found if one.gauge != "cradle"]
    weight, measure = max(weighed, key=lambda pair: pair[0])
    return measure if weight > gap / 6 else None


def _weighed(seat: Seat, after: tuple[State, State], point: float) -> Iterator[tuple[float, Measure]]:
    """Each measure, with a rough guess at what it is worth in log-odds."""
    state = after[0]
    use = (1 - state.round / state.components.rounds) ** 0.5

    def read(gauge: Gauge, reading: Callable[[State], float], node: Node | None = None) -> Measure:
        return Measure(gauge, reading(after[0]), reading(after[1]), node)

    points = read("points", lambda one: score(one, seat).total)
    yield point * (points.better - points.worse), points
    fuel = read("max_fuel", lambda one: one.mechs[seat].rig.max_fuel)
    yield 0.07 * use * (fuel.better - fuel.worse), fuel
    cradle = read("cradle", lambda one: holds_cells(one, seat))
    yield (0.3 + 0.4 * len(state.mechs[seat].cells)) * use * (cradle.better - cradle.worse), cradle
    chances = [
        read("attack", lambda one: odds.best_attack_odds(one, seat)),
        read("defence", lambda one: 1 - odds.best_attack_odds(one, other(seat))),
        *(
            read("fight", partial(fight_odds_at, seat=seat, node=node), node)
            for node, here in state.nodes.items()
            if here.mob
        ),
    ]
    for measure in chances:
        if (edge := measure.better - measure.worse) >= _LEAST_ODDS:
            node = measure.node
            drawbacks = (not state.contents(node).dice) + (node not in HALVES[seat]) if node else 0
            yield 1.5 / (1 + drawbacks) * use * edge, measure
