"""Terms that anyone can read off the table: the nodes, the dashboards and the fight that is on."""

from collections.abc import Iterator

import numpy as np

from tui_salvage.ai.exact import Array
from tui_salvage.ai.features.field import CAMP_NUMBERS, FIELD_NUMBERS, SITE_NUMBERS, TO_SITES, Field, one_of
from tui_salvage.ai.readings.columns import Readings, Side


def board(readings: Readings, field: Field) -> Iterator[Array]:
    count, at, turned = len(readings.seat), field.at, field.turned
    yield from (turned == at[0], turned == at[1])
    by_state, by_side = turned * count + np.arange(count), field.along(turned[:, None])
    yield from (field.gain.take(by_side[FIELD_NUMBERS]) / 8, 1 - field.clean.take(by_side[FIELD_NUMBERS]))
    yield field.gain.take(by_side[[*SITE_NUMBERS, *CAMP_NUMBERS], 0]) / 8
    yield from (
        readings.loot.take(by_state[FIELD_NUMBERS]) / 8,
        readings.die.take(by_state[FIELD_NUMBERS]) / 20,
    )

    here, mover = at[0] * count + np.arange(count), field.along(at)[0]
    came_from = readings.came_from.astype(np.intp)
    fight = (
        *(readings.sides.hit.take(mover), field.clean.take(mover), readings.hits.take(here) / 3),
        *(readings.loot.take(here) / 8, field.gain.take(mover) / 8, readings.die.take(here) / 20),
        *(came_from == CAMP_NUMBERS[field.seat[0]], TO_SITES[:, came_from].min(axis=0) == 0),
    )
    yield np.array(fight) * field.is_fighting


def gauges(sides: Side) -> Iterator[Array]:
    yield from (sides.kit, sides.cradle, sides.replaced / 4, sides.mods / 6, one_of(6 - sides.mods, 3))
    yield from (
        sides.fuel / 8,
        one_of(sides.fuel, 8),
        sides.hp / 6,
        one_of(sides.hp - 1, 4),
        sides.haul / 10,
    )
    yield from (one_of(sides.cells, 3), one_of(sides.strikes_left - 1, 3), one_of(sides.reboot, 3))


def fight(readings: Readings) -> Iterator[Array]:
    """The odds again for a mecha with cells, which a collapse would cost it."""
    odds, cells = readings.fight[:4], readings.sides.cells[0]
    yield from (readings.fight, odds * (cells > 0), odds * (cells == 2))
