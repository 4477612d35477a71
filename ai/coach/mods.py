"""What tells two mods apart, in figures that a player can check."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tui_salvage.ai.coach.prices import with_die
from tui_salvage.engine import Node, Seat, State, odds, other
from tui_salvage.engine.board import HALVES, SEATS
from tui_salvage.engine.pieces import Dice, stack_dice
from tui_salvage.engine.prospects import die_loss_odds, fight_odds_at, holds_cells
from tui_salvage.engine.score import score

Gauge = Literal["points", "attack", "defence", "fight", "no_loss", "max_fuel", "cradle"]

_LEAST_ODDS = 0.06


class Future(NamedTuple):
    """What a measure counts on that is still to come: a seat's dice, a cell of its own or its raid."""

    seat: Seat
    has: Dice | Literal["cell", "raid"]

    def arrived(self, state: State) -> State:
        seat, mech, rival = self.seat, state.mechs[self.seat], state.mechs[other(self.seat)]
        if self.has == "cell":
            return state.with_mech(seat, cells=(*mech.cells, *state.site_cells[:1]))
        if self.has == "raid":
            return state.with_mech(other(seat), base_damage=rival.base_damage + 1)
        return reduce(lambda one, die: with_die(one, die, seat), self.has, state)


class Measure(NamedTuple):
    """A gauge's reading with the better mod and with the worse."""

    gauge: Gauge
    better: float
    worse: float
    node: Node | None = None
    """Where the fight is."""
    once: Future | None = None


def biggest_difference(
    start: State, after: tuple[State, State], later: State, point: float, gap: float
) -> Measure | None:
    """The measure that says most for the first of two installs, as things stand or else as they may `later`.

    `point` is what a point is worth and `gap` what the choice is, both in log-odds.
    """
    seat = start.actor
    # The field is the one that the player sees, since what a reseed adds is only a sample.
    after = replace(after[0], nodes=start.nodes), replace(after[1], nodes=start.nodes)
    weight, measure = max(_weighed(seat, after, point), key=lambda pair: pair[0])
    # One thing changes at a time, so that the player can check the figure.
    for future in _futures(after[0], seat, later) if weight < gap / 3 else ():
        for worth, one in _weighed(seat, (future.arrived(after[0]), future.arrived(after[1])), point):
            if worth / 2 > weight:
                weight, measure = worth / 2, one._replace(once=future)
    return measure if weight > gap / 8 else None


def _futures(state: State, seat: Seat, later: State) -> Iterator[Future]:
    mech, rival = state.mechs[seat], state.mechs[other(seat)]
    lying = [die for here in state.nodes.values() for die in here.dice]
    nearby = [die for node in HALVES[seat] for die in state.contents(node).dice]
    for dice in dict.fromkeys(stack_dice({*mech.ammo, *more}) for more in (later.mechs[seat].ammo, nearby)):
        if dice != mech.ammo and set(dice).isdisjoint(rival.ammo):
            yield Future(seat, dice)
    if lying:
        yield Future(other(seat), stack_dice([*rival.ammo, max(lying)]))
    yield from (Future(one, "cell") for one in SEATS if state.site_cells and not state.mechs[one].cells)
    if rival.base_damage + 1 < state.components.base_track:
        yield Future(seat, "raid")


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
    ]
    for node in (node for node, here in state.nodes.items() if here.mob):
        fight = partial(fight_odds_at, seat=seat, node=node)
        chances.append(read("fight", fight, node))
        chances.append(read("no_loss", partial(fight, odds=lambda one: 1 - die_loss_odds(one)), node))
    for measure in chances:
        if (edge := measure.better - measure.worse) >= _LEAST_ODDS:
            at = measure.node
            drawbacks = (not state.contents(at).dice) + (at not in HALVES[seat]) if at else 0
            yield 1.5 / (1 + drawbacks + (measure.gauge == "no_loss")) * use * edge, measure
