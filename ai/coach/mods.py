"""What tells two mods apart, in figures that a player can check."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tui_salvage.engine import Seat, State, odds, other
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
    mob: str = ""
    """The one that a `fight` is with."""
    dice: Dice | None = None
    """The dice that it counts on, if the mecha has still to find them."""


def biggest_difference(
    start: State, after: tuple[State, State], later: State, point: float, gap: float
) -> Measure | None:
    """The measure that says most for the first of two installs, as things stand or else as they will `later`.

    `point` is what a point is worth and `gap` what the choice is, both in log-odds.
    """
    seat = start.actor
    # The field is the one that the player sees, since what a reseed adds is only a sample.
    after = replace(after[0], nodes=start.nodes), replace(after[1], nodes=start.nodes)
    weighed = list(_weighed(seat, after, point))
    if not later.result and (dice := later.mechs[seat].ammo) != after[0].mechs[seat].ammo:
        # Only its own dice change, since the player can check no other guess.
        first, second = (state.with_mech(seat, dice=dice, haul_dice=()) for state in after)
        is_free = set(dice).isdisjoint(start.mechs[other(seat)].ammo)
        weighed += [
            (weight / 2, one._replace(dice=dice))
            for weight, one in _weighed(seat, (first, second), point)
            if is_free and one.gauge in ("attack", "defence", "fight")
        ]
    weight, measure = max(weighed, key=lambda pair: pair[0])
    return measure if weight > gap / 6 else None


def _weighed(seat: Seat, after: tuple[State, State], point: float) -> Iterator[tuple[float, Measure]]:
    """Each measure, with a rough guess at what it is worth in log-odds."""
    state = after[0]
    use = (1 - state.round / state.components.rounds) ** 0.5

    def read(gauge: Gauge, reading: Callable[[State], float], mob: str = "") -> Measure:
        return Measure(gauge, reading(after[0]), reading(after[1]), mob)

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
            read("fight", partial(fight_odds_at, seat=seat, node=node), here.mob)
            for node, here in state.nodes.items()
            if here.mob and node in HALVES[seat]
        ),
    ]
    unarmed = {here.mob for here in state.nodes.values() if not here.dice}
    for measure in chances:
        if (edge := measure.better - measure.worse) >= _LEAST_ODDS:
            yield (0.75 if measure.mob in unarmed else 1.5) * use * edge, measure
