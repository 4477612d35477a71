"""The wreck that a job is played on: its grid, its rooms, the ways across it, and the contract for it.

The grid is 24 by 16. One cell is one inch, and a diagonal counts as one.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from typing import Annotated, Literal, NewType

from msgspec import Meta, Struct

Cell = NewType("Cell", int)

WIDTH, HEIGHT = 24, 16
COLUMNS = "abcdefghijklmnopqrstuvwx"
CELLS = tuple(map(Cell, range(WIDTH * HEIGHT)))
XY = tuple((cell % WIDTH, cell // WIDTH) for cell in CELLS)


def cell_at(x: int, y: int) -> Cell:
    return Cell(y * WIDTH + x)


def cell_name(cell: Cell) -> str:
    """A cell's name, such as k7: the column's letter, and the row from 1."""
    x, y = XY[cell]
    return f"{COLUMNS[x]}{y + 1}"


CELLS_BY_NAME = {cell_name(cell): cell for cell in CELLS}


def distance(one: Cell, other: Cell) -> int:
    (x1, y1), (x2, y2) = XY[one], XY[other]
    return max(abs(x1 - x2), abs(y1 - y2))


def shifted(cell: Cell, dx: int, dy: int) -> Cell | None:
    x, y = XY[cell][0] + dx, XY[cell][1] + dy
    return cell_at(x, y) if 0 <= x < WIDTH and 0 <= y < HEIGHT else None


def heading(start: Cell, goal: Cell) -> tuple[int, int]:
    """The step that leads most directly from one cell to another."""
    (x1, y1), (x2, y2), far = XY[start], XY[goal], max(1, distance(start, goal))
    return round((x2 - x1) / far), round((y2 - y1) / far)


def is_ahead(origin: Cell, facing: Cell, cell: Cell) -> bool:
    """Whether a cell is less than 45 degrees off the way from `origin` to `facing`."""
    (x, y), (x1, y1), (x2, y2) = XY[origin], XY[facing], XY[cell]
    along = (x1 - x) * (x2 - x) + (y1 - y) * (y2 - y)
    across = (x1 - x) * (y2 - y) - (y1 - y) * (x2 - x)
    return along > abs(across)


@cache
def around(centre: Cell, radius: int = 1) -> tuple[Cell, ...]:
    """The square about a cell, that cell included, nearest first."""
    span = range(-radius, radius + 1)
    offsets = sorted(((dx, dy) for dy in span for dx in span), key=lambda d: d[0] ** 2 + d[1] ** 2)
    return tuple(cell for dx, dy in offsets if (cell := shifted(centre, dx, dy)) is not None)


@cache
def between(one: Cell, other: Cell) -> tuple[Cell, ...]:
    """The cells on the line between two, which are the same from either end."""
    if one > other:
        return between(other, one)
    (x1, y1), (x2, y2), far = XY[one], XY[other], distance(one, other)
    return tuple(
        cell_at(
            (2 * (x1 * far + (x2 - x1) * step) + far) // (2 * far),
            (2 * (y1 * far + (y2 - y1) * step) + far) // (2 * far),
        )
        for step in range(1, far)
    )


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
    eqp: int = 0
    """The rating of the hulk's mod, which adds to its difficulty."""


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
    x: Annotated[int, Meta(ge=0, lt=WIDTH)]
    y: Annotated[int, Meta(ge=0, lt=HEIGHT)]
    width: Annotated[int, Meta(gt=0, le=WIDTH)]
    height: Annotated[int, Meta(gt=0, le=HEIGHT)]

    @property
    def cells(self) -> list[Cell]:
        return [cell_at(self.x + dx, self.y + dy) for dy in range(self.height) for dx in range(self.width)]

    @property
    def middle(self) -> Cell:
        return cell_at(self.x + self.width // 2, self.y + self.height // 2)

    def distance_to(self, cell: Cell) -> int:
        """How far a cell is outside the room."""
        x, y = XY[cell]
        return max(0, self.x - x, x + 1 - self.x - self.width, self.y - y, y + 1 - self.y - self.height)


class Wreck(Struct, frozen=True):
    """The map of a job. `tiles` has one character for each cell. The crew starts on `entry`."""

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
        cell: tuple(to for to in around(cell)[1:] if to in deck and not is_around_corner(tiles, cell, to))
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


routes_from = lru_cache(maxsize=256)(routes)
"""`routes`, cached."""


def distances_over(
    tiles: str, goals: tuple[Cell, ...], blocked: frozenset[Cell] = frozenset()
) -> Mapping[Cell, int]:
    """The movement from each cell to the nearest goal."""
    return routes_from(tiles, goals, blocked, FAR).cost
