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
FixtureKind = Literal[
    "locker", "corpse", "console", "hulk", "terminal", "reactor", "breach", "vault", "strongbox"
]

WALL, FLOOR, DOOR, CRATE, GAP, EXIT = "#.+c_E"
CLIMB = 2
FAR = 999
"""Further than any way through a wreck."""
LAST_ROUND = 10
REWARD = 60


class Contract(Struct, frozen=True):
    """What a job is, as it is posted. Deeper wrecks have more hostiles, and richer strongboxes."""

    objective: Objective
    condition: Condition
    salvage: Salvage
    depth: int = 1
    foes: tuple[str, ...] = ()
    """The types of hostile aboard. If none is named, the first that suit the objective and the depth."""
    hulk: str | None = None
    """The mod in the wreck's hulk, if it has one."""
    reward: int = REWARD


class Fixture(Struct, frozen=True, omit_defaults=True):
    """Something to work on, and its `prizes`. A hulk has a `difficulty`, and a diagnosis's `margin`."""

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

    @property
    def middle(self) -> Cell:
        return cell_at(self.x + self.width // 2, self.y + self.height // 2)

    def distance_to(self, cell: Cell) -> int:
        """0 for a cell in the room."""
        x, y = XY[cell]
        return max(0, self.x - x, x + 1 - self.x - self.width, self.y - y, y + 1 - self.y - self.height)


class Wreck(Struct, frozen=True):
    """`tiles` has one character for each cell. The crew starts on `entry`."""

    tiles: Annotated[str, Meta(pattern=r"\A[#.+c_E]{384}\Z")]
    rooms: tuple[Room, ...]
    entry: tuple[Cell, ...]

    @property
    def exits(self) -> list[Cell]:
        return cells_of(self.tiles, EXIT)

    def room_near(self, cell: Cell) -> Room:
        """The room that a cell is in, or else the nearest."""
        return min(self.rooms, key=lambda room: room.distance_to(cell))


@lru_cache(maxsize=64)
def cells_of(tiles: str, kind: str) -> list[Cell]:
    return [cell for cell in CELLS if tiles[cell] == kind]


@lru_cache(maxsize=16)
def crates_beside(tiles: str) -> Mapping[Cell, list[Cell]]:
    """The crates next to each cell that has any."""
    found: dict[Cell, list[Cell]] = {}
    for crate in cells_of(tiles, CRATE):
        for cell in around(crate)[1:]:
            found.setdefault(cell, []).append(crate)
    return found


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


def routes(tiles: str, starts: Iterable[Cell], blocked: Collection[Cell] = (), most: int = FAR) -> Routes:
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


@lru_cache(maxsize=256)
def routes_from(tiles: str, starts: tuple[Cell, ...], blocked: frozenset[Cell], most: int) -> Routes:
    """The same as `routes`, remembered."""
    return routes(tiles, starts, blocked, most)


def distances_over(
    tiles: str, goals: tuple[Cell, ...], blocked: frozenset[Cell] = frozenset()
) -> Mapping[Cell, int]:
    """The movement from each cell to the nearest goal."""
    return routes_from(tiles, goals, blocked, FAR).cost
