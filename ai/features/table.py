"""Features that can be read off the table: the turn, the nodes, the dashboards and the fight that is on."""

from collections.abc import Iterator

import numpy as np

from tui_salvage.ai.features.cards import PROFILE
from tui_salvage.ai.features.field import (
    CAMP_NUMBERS,
    FIELD_NUMBERS,
    SITE_NUMBERS,
    TO_SITES,
    Feature,
    Field,
    one_of,
)
from tui_salvage.ai.features.readings import PHASES, Box, Fight, Kit, Readings, Side

_BOX = [f"box: {name}" for name in Box._fields]
_KIT = [f"kit: {name}" for name in Kit._fields]
_FIGHT = [f"fight: {name}" for name in Fight._fields]
_CARDS = [f"cards: {name}" for name in PROFILE]


def turn(readings: Readings) -> Iterator[Feature]:
    yield "phase", one_of(readings.phase, len(PHASES))
    yield "seat", readings.seat
    yield "has thrown", readings.thrown
    yield "odds of the attack", readings.attack_odds
    yield "pips of the attack", readings.attack_size / 20
    yield "picks left in the draft", one_of(readings.draft, 5)[1:]
    yield _BOX, readings.box
    yield "die in the supply", readings.supply
    yield "points of the next mod", readings.next_mod / 5
    yield "points of a later mod", readings.later_mod / 5
    yield "cells on their sites", readings.cells.sum(axis=0) / 2
    yield "rounds left", readings.rounds_left / 24
    yield "rounds left, exactly", one_of(readings.rounds_left, 13)


def board(readings: Readings, field: Field) -> Iterator[Feature]:
    count, turned = len(readings.seat), field.turned
    by_state, by_side = turned * count + np.arange(count), field.along(turned[:, None])
    yield "mover's node", turned == field.at[0]
    yield "rival's node", turned == field.at[1]
    yield "gain on a field node", field.gain.take(by_side[FIELD_NUMBERS]) / 8
    yield "risk on a field node", 1 - field.clean.take(by_side[FIELD_NUMBERS])
    yield "gain on a site or camp", field.gain.take(by_side[[*SITE_NUMBERS, *CAMP_NUMBERS], 0]) / 8
    yield "loot on a field node", readings.loot.take(by_state[FIELD_NUMBERS]) / 8
    yield "pips on a field node", readings.die.take(by_state[FIELD_NUMBERS]) / 20


def gauges(sides: Side) -> Iterator[Feature]:
    yield _KIT, sides.kit
    yield _CARDS, sides.cards
    yield "holds the die", sides.holds
    yield "mean clash total", sides.mean_total / 20
    yield "unbanked pips", sides.hauled_pips / 20
    yield "keeps its cells", sides.cradle
    yield "points to replace", sides.replaced / 4
    yield "mods", sides.mods / 6
    yield "free slots", one_of(sides.free_slots, 3)
    yield "fuel", sides.fuel / 8
    yield "fuel, exactly", one_of(sides.fuel, 8)
    yield "hp", sides.hp / 6
    yield "hp, exactly", one_of(sides.hp - 1, 4)
    yield "haul", sides.haul / 10
    yield "cells", one_of(sides.cells, 3)
    yield "raids from losing", one_of(sides.strikes_left - 1, 3)
    yield "reboot", one_of(sides.reboot, 3)


def fight(readings: Readings, field: Field) -> Iterator[Feature]:
    count, is_on = len(readings.seat), field.is_fighting
    here, mover = field.at[0] * count + np.arange(count), field.along(field.at)[0]
    came_from, odds, cells = readings.came_from.astype(np.intp), readings.fight[:4], readings.sides.cells[0]
    yield _FIGHT, readings.fight
    yield "fight with a cell at stake", odds * (cells > 0)
    yield "fight with two cells", odds * (cells == 2)
    yield "fight: odds of a hit", readings.sides.hit.take(mover) * is_on
    yield "fight: odds of no miss", field.clean.take(mover) * is_on
    yield "fight: hits left", readings.hits.take(here) / 3 * is_on
    yield "fight: loot", readings.loot.take(here) / 8 * is_on
    yield "fight: gain", field.gain.take(mover) / 8 * is_on
    yield "fight: pips", readings.die.take(here) / 20 * is_on
    yield "fight: came from home", (came_from == CAMP_NUMBERS[field.seat[0]]) & is_on
    yield "fight: came from a site", (TO_SITES[:, came_from].min(axis=0) == 0) & is_on
