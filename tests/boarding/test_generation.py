from collections import Counter
from functools import cache
from itertools import combinations, product
from statistics import median
from typing import get_args

import pytest
from msgspec.structs import replace

from tests.boarding.decks import CATALOGUE, campaign_job
from tui_salvage.boarding.generation import generate, packs, roll_contract, route_length
from tui_salvage.boarding.rules import new_job
from tui_salvage.boarding.wreck import (
    CRATE,
    DOOR,
    GAP,
    WALL,
    XY,
    Condition,
    Objective,
    between,
    cells_of,
    distance,
    routes,
    steps,
)
from tui_salvage.core.chance import Seeded

CONTRACTS = [
    replace(roll_contract(CATALOGUE, {"mod": 0}, Seeded(goal + condition), 8, [goal]), condition=condition)
    for goal, condition in product(get_args(Objective), get_args(Condition))
]
GOALS = {"data": ["terminal", "terminal"], "seal": ["reactor", "breach"], "vault": ["vault"]}
every_contract = pytest.mark.parametrize("contract", CONTRACTS, ids=lambda c: f"{c.objective}, {c.condition}")


@cache
def layout_of(contract):
    return generate(CATALOGUE, contract, Seeded(str(contract)))


def obstacles(layout):
    return {*layout.fires, *(fixture.at for fixture in layout.fixtures)}


class Face:
    """Every die shows this, or its highest."""

    def __init__(self, face):
        self.face = face

    def pick(self, options):
        return options[min(self.face, len(options)) - 1]


def test_the_condition_is_a_d8():
    assert [roll_contract(CATALOGUE, {"mod": 0}, Face(face), 1).condition for face in range(1, 9)] == [
        "normal", "normal", "vacuum", "partial darkness", "darkness", "zero-G", "fires", "planet surface",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("objective", "depth", "guards"),
    [
        ("data", 3, {}),
        ("data", 4, {"sentry": 1}),
        ("seal", 7, {"sentry": 1}),
        ("cargo", 8, {"sentry": 2}),
        ("vault", 8, {"brute": 1}),
    ],
)
def test_deeper_wrecks_have_more_guards(objective, depth, guards):
    aboard = packs(CATALOGUE, roll_contract(CATALOGUE, {}, Seeded("guards"), depth, [objective]))
    assert Counter(key for pack in aboard for key in pack if CATALOGUE.hostiles[key].guards) == guards
    assert len(aboard) == 3 + len(guards)


def test_wrecks_differ_in_who_is_aboard_and_a_first_job_has_the_simplest():
    assert {key for contract in CONTRACTS for key in contract.foes} == CATALOGUE.hostiles.keys()
    assert len({frozenset(contract.foes) for contract in CONTRACTS}) > 8
    assert set(roll_contract(CATALOGUE, {}, Seeded("first"), 1, ["data"]).foes) == {"scavenger", "crawler"}


@every_contract
def test_no_room_has_only_one_way_in(contract):
    wreck = layout_of(contract).wreck
    for door in (door for door in cells_of(wreck.tiles, DOOR) if 2 < XY[door][0] < 22):
        reached = routes(wreck.tiles, wreck.rooms[1].cells, {door}).cost
        assert all(room.middle in reached for room in wreck.rooms)


def test_the_strongboxes_lie_off_the_route():
    detours = []
    for layout in map(layout_of, CONTRACTS):
        blocked = obstacles(layout)
        for box in (fixture for fixture in layout.fixtures if fixture.kind == "strongbox"):
            # A Purge has no route but to its first pack.
            if any(fixture.is_goal for fixture in layout.fixtures):
                greedy = layout._replace(fixtures=(*layout.fixtures, replace(box, is_goal=True)))
                detours.append(route_length(greedy, blocked) - route_length(layout, blocked))
    assert median(detours) >= 6


@every_contract
def test_rooms_doors_crates_gap_and_exits(contract):
    wreck, is_planet = layout_of(contract).wreck, contract.condition == "planet surface"
    sectors = [{(XY[cell][0] // 8, XY[cell][1] // 8) for cell in room.cells} for room in wreck.rooms]
    assert sectors == [{(x, y)} for y in range(2) for x in range(3)]
    # Seven links, two of them doubled, and two ways out.
    assert wreck.tiles.count(DOOR) == 11
    gap = cells_of(wreck.tiles, GAP)
    assert 1 <= len(gap) <= 3 and distance(gap[0], gap[-1]) == len(gap) - 1
    assert all(3 <= sum(wreck.tiles[cell] == CRATE for cell in room.cells) <= 5 for room in wreck.rooms)
    assert Counter(XY[cell][0] for cell in wreck.exits) == ({0: 16, 1: 16} if is_planet else {0: 4, 23: 4})
    assert len(set(wreck.entry)) == 4 and all(cell in wreck.exits and XY[cell][0] < 2 for cell in wreck.entry)


@every_contract
def test_what_the_wreck_holds(contract):
    layout = layout_of(contract)
    goals = [fixture for fixture in layout.fixtures if fixture.is_goal]
    assert [goal.kind for goal in goals] == GOALS.get(contract.objective, [])
    items = {"cargo": ["cargo"], "vault": ["bulky-ripper"]}.get(contract.objective, [])
    assert [key for key, _ in layout.items] == items
    assert all(XY[at][0] >= 16 for at in [*(goal.at for goal in goals[:1]), *(at for _, at in layout.items)])
    others = Counter(fixture.kind for fixture in layout.fixtures if not fixture.is_goal)
    assert others.pop("hulk", 0) <= 1 and others == {"locker": 3, "corpse": 1, "console": 1, "strongbox": 2}
    assert len(layout.fires) == 6 * (contract.condition == "fires")
    placed = [
        *layout.fires,
        *(f.at for f in layout.fixtures),
        *(at for _, at in layout.hostiles + layout.items),
    ]
    assert len(set(placed)) == len(placed) and {layout.wreck.tiles[at] for at in placed} == {"."}


def test_about_half_hold_a_hulk_with_a_mod_and_a_part():
    hulks = [f for contract in CONTRACTS for f in layout_of(contract).fixtures if f.kind == "hulk"]
    assert 0.25 < len(hulks) / len(CONTRACTS) < 0.75
    for hulk in hulks:
        assert 2 <= hulk.difficulty <= 12 and [p.split(":")[0] for p in hulk.prizes] == ["mod", "part"]


@every_contract
def test_packs_start_apart_far_off_and_out_of_sight(contract):
    layout = layout_of(contract)
    wreck = layout.wreck
    for (one, here), (other, there) in combinations(layout.hostiles, 2):
        assert (one == other) == any({here, there} <= set(room.cells) for room in wreck.rooms)
    for (_, at), start in product(layout.hostiles, wreck.entry):
        assert distance(at, start) >= 8 and {WALL, DOOR} & {wreck.tiles[cell] for cell in between(at, start)}


@every_contract
def test_everything_is_reached_on_foot_and_the_route_is_short(contract):
    layout = layout_of(contract)
    tiles, blocked = layout.wreck.tiles, obstacles(layout)
    assert routes(tiles, layout.wreck.entry, blocked).cost.keys() == steps(tiles).keys() - blocked
    assert 16 < route_length(layout, blocked) <= 36


@pytest.mark.parametrize(
    "contract", [c for c in CONTRACTS if c.condition in ("normal", "planet surface")], ids=str
)
def test_no_hull_breach_cuts_off_a_goal_or_an_exit(contract):
    layout = layout_of(contract)
    tiles, near = layout.wreck.tiles, steps(layout.wreck.tiles)
    goals = [fixture.at for fixture in layout.fixtures if fixture.is_goal]
    cargo = {at for key, at in layout.items if key == "cargo"}
    for hole in (cell for cell in near.keys() - cargo if len(near[cell]) == 8 and tiles[cell] != CRATE):
        reached = routes(tiles, layout.wreck.entry, obstacles(layout) | {hole}).cost
        assert all(cell in reached for cell in (*layout.wreck.exits, *cargo))
        assert all(any(cell in reached and tiles[cell] != CRATE for cell in near[goal]) for goal in goals)


def test_a_seed_stands_for_one_job_and_no_door_starts_locked():
    start = new_job(CATALOGUE, 7)
    assert start == new_job(CATALOGUE, 7) != new_job(CATALOGUE, 8)
    assert set(start.state.doors.values()) == {"closed"}


def test_a_hulks_difficulty_counts_the_eqp_of_its_mod():
    def difficulties(eqp):
        jobs = (campaign_job(seed, eqp=eqp).state for seed in range(4))
        return [f.difficulty for job in jobs for f in job.fixtures.values() if f.kind == "hulk"]

    assert [rated - 2 for rated in difficulties(2)] == difficulties(0) != []


def test_a_lone_job_has_no_hulk_since_there_is_no_mecha_to_use_it():
    assert not any(new_job(CATALOGUE, seed).state.contract.hulk for seed in range(8))
