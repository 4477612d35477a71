"""The ground that a job is played on, and the contract for it."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tui_salvage.boarding.grid import CELLS, XY, Cell, around, cell_at

Objective = Literal["data", "cargo", "seal", "purge", "vault"]
Condition = Literal["normal", "vacuum", "partial darkness", "darkness", "zero-G", "fires", "planet surface"]
Salvage = Literal["mechanical", "electronic", "metal"]
Location = Literal["bridge", "engines", "hyperspace", "weapons", "shields", "sensors"]
"""The parts of a mecha."""
FixtureKind = Literal["locker", "corpse", "console", "hulk", "terminal", "reactor", "breach", "vault"]

WALL, FLOOR, DOOR, CRATE, GAP, EXIT = "#.+c_E"
CLIMB = 2
LAST_ROUND = 10


class Contract(Struct, frozen=True):
    """`depth` is the contract's number in a campaign; deeper wrecks have more hostiles."""

    objective: Objective
    condition: Condition
    salvage: Salvage
    depth: int = 1


class Fixture(Struct, frozen=True, omit_defaults=True):
    """Something to work on. A hulk has a `difficulty`, `prizes`, and a `margin` once it is diagnosed."""

    kind: FixtureKind
    at: Cell
    done: bool = False
    is_goal: bool = False
    difficulty: int = 0
    margin: int | None = None
    prizes: tuple[str, ...] = ()


class Room(Struct, frozen=True, array_like=True):
    x: int
    y: int
    width: int
    height: int

    @property
    def cells(self) -> list[Cell]:
        return [cell_at(self.x + dx, self.y + dy) for dy in range(self.height) for dx in range(self.width)]


class Wreck(Struct, frozen=True):
    """`tiles` has one character for each cell. The crew starts on `entry`."""

    tiles: Annotated[str, Meta(pattern=r"\A[#.+c_E]{384}\Z")]
    rooms: tuple[Room, ...]
    entry: tuple[Cell, ...]

    @property
    def exits(self) -> list[Cell]:
        return cells_of(self.tiles, EXIT)


@lru_cache(maxsize=64)
def cells_of(tiles: str, kind: str) -> list[Cell]:
    return [cell for cell in CELLS if tiles[cell] == kind]


def is_around_corner(tiles: str, one: Cell, other: Cell) -> bool:
    (x1, y1), (x2, y2) = XY[one], XY[other]
    return x1 != x2 and y1 != y2 and WALL in (tiles[cell_at(x1, y2)], tiles[cell_at(x2, y1)])


@lru_cache(maxsize=16)
def steps(tiles: str) -> Mapping[Cell, tuple[Cell, ...]]:
    """Where one step leads from each cell of deck: straight steps first, and none around a wall's corner."""
    deck = {cell for cell in CELLS if tiles[cell] not in (WALL, GAP)}
    return {
        cell: tuple(
            near for near in around(cell)[1:] if near in deck and not is_around_corner(tiles, cell, near)
        )
        for cell in sorted(deck)
    }


class Routes(Struct, frozen=True):
    """The movement that each cell costs to reach, and the cell before it on the way."""

    cost: dict[Cell, int]
    before: dict[Cell, Cell]
    preferred: "Routes | None" = None
    """The ways to take instead, to those cells that they reach."""

    def path(self, goal: Cell) -> list[Cell]:
        """The cells from the first step to the goal."""
        if self.preferred and goal in self.preferred.cost:
            return self.preferred.path(goal)
        path = []
        while goal in self.before:
            path.append(goal)
            goal = self.before[goal]
        return path[::-1]


def routes(tiles: str, starts: Iterable[Cell], blocked: Collection[Cell] = (), most: int = 999) -> Routes:
    """The cheapest ways out from the starts. Climbing a crate costs double."""
    cost, before, near = dict.fromkeys(starts, 0), {}, steps(tiles)
    waves = [list(cost), [], []]
    for spent in range(most):
        wave = waves.pop(0)
        waves.append([])
        for cell in wave:
            for step in near[cell]:
                if step not in cost and step not in blocked:
                    price = CLIMB if tiles[step] == CRATE else 1
                    if spent + price <= most:
                        cost[step], before[step] = spent + price, cell
                        waves[price - 1].append(step)
        if not any(waves):
            break
    return Routes(cost, before)
