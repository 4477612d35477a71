"""Draws a wreck for a contract, again and again until it can be completed."""

from collections.abc import Collection, Sequence
from itertools import permutations, product
from typing import NamedTuple, TypeVar, get_args

from tui_salvage.boarding.catalogue import DEEPEST, Catalogue
from tui_salvage.boarding.grid import CELLS, HEIGHT, WIDTH, Cell, around, between, cell_at, distance
from tui_salvage.boarding.wreck import (
    CRATE,
    DOOR,
    EXIT,
    FLOOR,
    GAP,
    WALL,
    Condition,
    Contract,
    Fixture,
    FixtureKind,
    Location,
    Objective,
    Room,
    Salvage,
    Wreck,
    routes,
    steps,
)
from tui_salvage.core.chance import Chance

T = TypeVar("T")

SECTOR = 8
LONGEST_ROUTE = 36
LEAST_DISTANCE = 8
FIRES = 6
VAULT_WEAPON = "bulky-ripper"
CONDITION_DIE: tuple[Condition, ...] = ("normal", *get_args(Condition))
PARTS: tuple[Location, ...] = get_args(Location)
GOALS: dict[Objective, tuple[FixtureKind, ...]] = {
    "data": ("terminal", "terminal"),
    "seal": ("reactor", "breach"),
    "vault": ("vault",),
    "cargo": (),
    "purge": (),
}
# Rooms are numbered across the top, then across the bottom.
_NEIGHBOURS = ((0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5))
_EASTERN, _MIDDLE = (2, 5), (1, 4)
_DENS = (*_EASTERN, *_MIDDLE)


class Layout(NamedTuple):
    wreck: Wreck
    fixtures: tuple[Fixture, ...]
    fires: tuple[Cell, ...]
    hostiles: tuple[tuple[str, Cell], ...]
    items: tuple[tuple[str, Cell], ...]


def roll_contract(
    chance: Chance, depth: int, objectives: Sequence[Objective] = get_args(Objective)
) -> Contract:
    return Contract(
        chance.pick(objectives), chance.pick(CONDITION_DIE), chance.pick(get_args(Salvage)), depth
    )


def packs(catalogue: Catalogue, contract: Contract) -> list[list[str]]:
    """The hostiles aboard, as a list of keys for each type: guards first, then in the catalogue's order."""
    breeds = sorted(catalogue.hostiles.items(), key=lambda entry: not entry[1].guards)
    found = (
        [key for depth in breed.depths if depth <= contract.depth]
        for key, breed in breeds
        if contract.objective in breed.objectives
    )
    return [pack for pack in found if pack]


def check_packs(catalogue: Catalogue) -> None:
    """Raise ValueError unless every wreck has a pack, and a room for each."""
    for objective, depth in product(get_args(Objective), (1, DEEPEST)):
        count = len(packs(catalogue, Contract(objective, "normal", "metal", depth)))
        if not 1 <= count <= len(_DENS):
            raise ValueError(
                f"a {objective} job at depth {depth} has {count} packs of hostiles, "
                f"but a wreck holds 1 to {len(_DENS)}"
            )


def generate(catalogue: Catalogue, contract: Contract, mods: Sequence[str], chance: Chance) -> Layout:
    """Draw a wreck that can be completed. `mods` are those that a hulk might hold."""
    check_packs(catalogue)
    while True:
        layout = _Draft(contract, chance).finish(packs(catalogue, contract), mods)
        if layout and is_completable(layout):
            return layout


def is_completable(layout: Layout) -> bool:
    """Whether everything can be reached on foot and round the fires, by a route that is short enough."""
    tiles = layout.wreck.tiles
    blocked = {*layout.fires, *(fixture.at for fixture in layout.fixtures)}
    if steps(tiles).keys() - blocked - routes(tiles, layout.wreck.entry, blocked).cost.keys():
        return False
    # The hull never tears beside a wall, so a place to stand there cannot be lost.
    has_footing = all(
        any(_is_by_wall(tiles, cell) for cell in _beside(tiles, fixture.at, blocked))
        for fixture in layout.fixtures
    )
    is_short = has_footing and route_length(layout, blocked) <= LONGEST_ROUTE
    return is_short and _survives_a_breach(layout, blocked)


def _survives_a_breach(layout: Layout, blocked: set[Cell]) -> bool:
    """Whether every goal and exit can still be reached, wherever a grenade holes the hull."""
    wreck, goals, near = layout.wreck, _goals(layout), steps(layout.wreck.tiles)
    # There is always a way round a hole that has nothing beside it.
    beside_something = {cell for at in {*blocked, *goals} for cell in near[at]}
    for hole in beside_something - blocked:
        if wreck.tiles[hole] == FLOOR and not _is_by_wall(wreck.tiles, hole):
            reached = routes(wreck.tiles, wreck.entry, blocked | {hole}).cost.keys()
            places = ([goal, *_beside(wreck.tiles, goal, blocked)] for goal in goals)
            if not reached >= set(wreck.exits) or any(reached.isdisjoint(cells) for cells in places):
                return False
    return True


def _goals(layout: Layout) -> list[Cell]:
    fixtures = [fixture.at for fixture in layout.fixtures if fixture.is_goal]
    return fixtures + [at for key, at in layout.items if key == "cargo"]


def _is_by_wall(tiles: Sequence[str], cell: Cell) -> bool:
    return any(tiles[near] == WALL for near in around(cell))


def _beside(tiles: str, cell: Cell, blocked: Collection[Cell]) -> list[Cell]:
    """Where one can stand to work on it."""
    return [near for near in steps(tiles)[cell] if near not in blocked and tiles[near] != CRATE]


def route_length(layout: Layout, blocked: Collection[Cell]) -> int:
    """The movement from the entry, by each goal in the best order, to an exit.

    A Purge's goal is its first pack.
    """
    wreck = layout.wreck
    from_entry = routes(wreck.tiles, wreck.entry, blocked).cost

    def length(order: Sequence[Cell]) -> int:
        total, costs = 0, from_entry
        for goal in order:
            stop = min(_beside(wreck.tiles, goal, blocked) or [goal], key=costs.__getitem__)
            total, costs = total + costs[stop], routes(wreck.tiles, [stop], blocked).cost
        return total + min(costs[cell] for cell in wreck.exits)

    return min(map(length, permutations(_goals(layout) or [layout.hostiles[0][1]])))


class _Draft:
    def __init__(self, contract: Contract, chance: Chance) -> None:
        self.contract, self.chance = contract, chance
        self.tiles = [WALL] * len(CELLS)
        self.is_planet = contract.condition == "planet surface"
        self.entry_room, self.exit_room = chance.pick((0, 3)), chance.pick(_EASTERN)
        self.rooms = [self._dig_room(number) for number in range(6)]
        self.taken: set[Cell] = set()

    def _between(self, least: int, most: int) -> int:
        return self.chance.pick(range(least, most + 1))

    def _shuffled(self, things: Sequence[T]) -> list[T]:
        left = list(things)
        return [left.pop(self.chance.pick(range(len(left)))) for _ in things]

    def _dig_room(self, number: int) -> Room:
        left, top = number % 3 * SECTOR + 1, number // 3 * SECTOR + 1
        right = left + SECTOR - 2
        if number % 3 == 0:
            left += 2 if self.is_planet else number == self.entry_room
        right -= number == self.exit_room and not self.is_planet
        width, height = self._between(min(5, right - left), right - left), self._between(5, SECTOR - 2)
        room = Room(
            self._between(left, right - width), top + self._between(0, SECTOR - 2 - height), width, height
        )
        self._lay(room.cells, FLOOR)
        return room

    def _lay(self, cells: Sequence[Cell], tile: str) -> None:
        for cell in cells:
            self.tiles[cell] = tile

    def _dig(self, one: Room, other: Room, gap: bool = False) -> None:
        """A straight corridor to the room on the right or below, with a door or else a gap."""
        if other.x >= one.x + one.width:
            y = self._between(max(one.y, other.y), min(one.y + one.height, other.y + other.height) - 1)
            ends = cell_at(one.x + one.width - 1, y), cell_at(other.x, y)
        else:
            x = self._between(max(one.x, other.x), min(one.x + one.width, other.x + other.width) - 1)
            ends = cell_at(x, one.y + one.height - 1), cell_at(x, other.y)
        corridor = between(*ends)
        self._lay(corridor, FLOOR)
        self._lay(
            corridor[: self._between(1, 3)] if gap else [self.chance.pick(corridor)], GAP if gap else DOOR
        )
        self.taken.update(ends)

    def _join_rooms(self) -> None:
        """A spanning tree and two more links, of which the last is the shortcut over a gap."""
        joined = {self.entry_room}
        spare = self._shuffled(_NEIGHBOURS)
        while len(joined) < len(self.rooms):
            link = next(link for link in spare if (link[0] in joined) != (link[1] in joined))
            spare.remove(link)
            joined.update(link)
            self._dig(self.rooms[link[0]], self.rooms[link[1]])
        for one, other in spare:
            self._dig(self.rooms[one], self.rooms[other], gap=(one, other) == spare[-1])

    def _add_exits(self) -> tuple[Cell, ...]:
        first = self.rooms[self.entry_room]
        entry = Room(0, first.y + 1, 1, 4)
        if self.is_planet:
            band = Room(0, 0, 2, HEIGHT)
            self._lay(band.cells, EXIT)
            self._dig(band, self.rooms[0])
            self._dig(band, self.rooms[3])
            return tuple(Room(0, first.y + 1, 2, 2).cells)
        last = self.rooms[self.exit_room]
        east = Room(WIDTH - 1, last.y + 1, 1, 4)
        self._lay(entry.cells + east.cells, EXIT)
        self._dig(entry, first)
        self._dig(last, east)
        return tuple(entry.cells)

    def _place(self, room: int, by_wall: bool = False) -> Cell:
        free = [cell for cell in self.rooms[room].cells if cell not in self.taken]
        suited = [cell for cell in free if _is_by_wall(self.tiles, cell) == by_wall]
        cell = self.chance.pick(suited or free)
        self.taken.add(cell)
        return cell

    def _fixtures(self, goal_room: int, mods: Sequence[str]) -> list[Fixture]:
        goal_rooms = (goal_room, self.chance.pick([n for n in _DENS if n != goal_room]))
        fixtures = [
            Fixture(kind, self._place(room, by_wall=True), is_goal=True, prizes=("core",) * (kind == "vault"))
            for kind, room in zip(GOALS[self.contract.objective], goal_rooms, strict=False)
        ]
        rooms = self._shuffled(range(len(self.rooms)))
        kinds: tuple[FixtureKind, ...] = ("locker", "locker", "locker", "corpse", "console")
        fixtures += [
            Fixture(kind, self._place(room, by_wall=True)) for kind, room in zip(kinds, rooms, strict=False)
        ]
        if self.chance.pick((False, True)):
            prizes = (f"mod:{self.chance.pick(mods)}", f"part:{self.chance.pick(PARTS)}")
            difficulty = self._between(1, 6) + self._between(1, 6)
            fixtures.append(
                Fixture("hulk", self._place(rooms[-1], by_wall=True), difficulty=difficulty, prizes=prizes)
            )
        return fixtures

    def _items(self, goal_room: int) -> list[tuple[str, Cell]]:
        if self.contract.objective == "cargo":
            return [("cargo", self._place(goal_room))]
        if self.contract.objective == "vault":
            return [(VAULT_WEAPON, self._place(goal_room, by_wall=True))]
        return []

    def _hostiles(self, aboard: list[list[str]], goal_room: int) -> list[tuple[str, Cell]]:
        """Place each pack in a room of its own. The first guards the goal."""
        dens = [goal_room, *self._shuffled([n for n in _DENS if n != goal_room])]
        return [(breed, self._place(den)) for pack, den in zip(aboard, dens, strict=False) for breed in pack]

    def _stack_crates(self) -> None:
        for room in range(len(self.rooms)):
            crates = [self._place(room, by_wall=number % 3 == 2) for number in range(self._between(3, 5))]
            self._lay(crates, CRATE)

    def _fires(self) -> list[Cell]:
        count = FIRES if self.contract.condition == "fires" else 0
        return [self._place(number % len(self.rooms)) for number in range(count)]

    def finish(self, aboard: list[list[str]], mods: Sequence[str]) -> Layout | None:
        """Join and fill the rooms. Returns None if a hostile is badly placed."""
        self._join_rooms()
        entry = self._add_exits()
        goal_room = self.chance.pick(_EASTERN)
        fixtures = self._fixtures(goal_room, mods)
        items = self._items(goal_room)
        hostiles = self._hostiles(aboard, goal_room)
        self._stack_crates()
        fires = self._fires()
        for breed, at in hostiles:
            if self._is_exposed(at, entry) or self._sees_another_pack(breed, at, hostiles):
                return None
        wreck = Wreck("".join(self.tiles), tuple(self.rooms), entry)
        return Layout(wreck, tuple(fixtures), tuple(fires), tuple(hostiles), tuple(items))

    def _in_sight(self, one: Cell, other: Cell) -> bool:
        return not any(self.tiles[cell] in (WALL, DOOR) for cell in between(one, other))

    def _is_exposed(self, at: Cell, entry: Sequence[Cell]) -> bool:
        return any(distance(at, start) < LEAST_DISTANCE or self._in_sight(at, start) for start in entry)

    def _sees_another_pack(self, breed: str, at: Cell, hostiles: Sequence[tuple[str, Cell]]) -> bool:
        return any(other != breed and self._in_sight(at, there) for other, there in hostiles)
