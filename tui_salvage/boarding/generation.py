"""Rolls a job's contract, and draws a wreck for it again and again until one can be completed."""

from collections.abc import Collection, Container, Mapping, Sequence
from itertools import permutations
from math import dist
from typing import NamedTuple, TypeVar, get_args

from tui_salvage.boarding import wreck
from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.wreck import Cell, Contract, Fixture, Objective, Room, Wreck
from tui_salvage.core.chance import Chance, drawn

CONDITION_DIE: tuple[wreck.Condition, ...] = ("normal", *get_args(wreck.Condition))
MOST_PACKS = 4
THIRD_PACK_FROM = 3
"""The depth from which a wreck has three packs besides its guards, and not two."""


def roll_contract(
    catalogue: Catalogue,
    mods: Mapping[str, int],
    chance: Chance,
    depth: int,
    objectives: Sequence[Objective] = get_args(Objective),
) -> Contract:
    """Roll a job's terms. Half of all wrecks have a hulk with one of the `mods`, which map to their EQP."""
    objective, condition = chance.pick(objectives), chance.pick(CONDITION_DIE)
    salvage, suited = chance.pick(get_args(wreck.Salvage)), _suited(catalogue, objective, depth)
    guards = [key for key in suited if catalogue.hostiles[key].guards]
    others = [key for key in suited if key not in guards]
    foes = (*drawn(chance, guards, 1), *drawn(chance, others, 2 + (depth >= THIRD_PACK_FROM)))
    has_hulk = chance.pick(range(2))
    hulk = chance.pick(list(mods)) if mods and has_hulk else None
    return Contract(objective, condition, salvage, depth, foes, hulk, eqp=mods[hulk] if hulk else 0)


def _suited(catalogue: Catalogue, objective: Objective, depth: int) -> list[str]:
    """The types of hostile that such a wreck could hold."""
    return [
        key
        for key, breed in catalogue.hostiles.items()
        if objective in breed.objectives and any(first <= depth for first in breed.depths)
    ]


def packs(catalogue: Catalogue, contract: Contract) -> list[list[str]]:
    """The hostiles aboard, as a list of keys for each type. Guards come first."""
    suited = _suited(catalogue, contract.objective, contract.depth)
    foes = [key for key in contract.foes if key in suited] or suited
    return [
        [key for first in catalogue.hostiles[key].depths if first <= contract.depth]
        for key in sorted(foes, key=lambda key: not catalogue.hostiles[key].guards)[:MOST_PACKS]
    ]


def check_packs(catalogue: Catalogue) -> None:
    """Raise ValueError unless even the shallowest wreck of each kind has a pack."""
    for objective in get_args(Objective):
        if not _suited(catalogue, objective, 1):
            raise ValueError(f"a {objective} job at depth 1 has no hostiles")


def strongboxes(contract: Contract) -> tuple[int, int]:
    """The credits in the strongbox by the way in, and in the one among the hostiles."""
    return 20, 40 + 5 * (contract.depth // 2)


LONGEST_ROUTE = 36


class Layout(NamedTuple):
    wreck: Wreck
    fixtures: tuple[Fixture, ...]
    fires: tuple[Cell, ...]
    hostiles: tuple[tuple[str, Cell], ...]
    items: tuple[tuple[str, Cell], ...]


def is_completable(layout: Layout) -> bool:
    """Whether everything can be reached on foot and round the fires, by a route that is short enough."""
    tiles = layout.wreck.tiles
    blocked = {*layout.fires, *(fixture.at for fixture in layout.fixtures)}
    if wreck.steps(tiles).keys() - blocked - wreck.routes(tiles, layout.wreck.entry, blocked).cost.keys():
        return False
    # The hull never tears beside a wall, so a place to stand there cannot be lost.
    has_footing = all(
        any(is_by_wall(tiles, cell) for cell in _beside(tiles, fixture.at, blocked))
        for fixture in layout.fixtures
    )
    is_short = has_footing and route_length(layout, blocked) <= LONGEST_ROUTE
    return is_short and _survives_a_breach(layout, blocked)


def _survives_a_breach(layout: Layout, blocked: set[Cell]) -> bool:
    """Whether every goal and exit can still be reached, wherever a grenade holes the hull."""
    plan, goals, near = layout.wreck, _goals(layout), wreck.steps(layout.wreck.tiles)
    # There is always a way round a hole that has nothing beside it.
    beside_something = {cell for at in {*blocked, *goals} for cell in near[at]}
    for hole in beside_something - blocked:
        if plan.tiles[hole] == wreck.FLOOR and not is_by_wall(plan.tiles, hole):
            reached = wreck.routes(plan.tiles, plan.entry, blocked | {hole}).cost.keys()
            places = ([goal, *_beside(plan.tiles, goal, blocked)] for goal in goals)
            if not reached >= set(plan.exits) or any(reached.isdisjoint(cells) for cells in places):
                return False
    return True


def _goals(layout: Layout) -> list[Cell]:
    fixtures = [fixture.at for fixture in layout.fixtures if fixture.is_goal]
    return fixtures + [at for key, at in layout.items if key == "cargo"]


def is_by_wall(tiles: Sequence[str], cell: Cell) -> bool:
    return any(tiles[near] == wreck.WALL for near in wreck.around(cell))


def _beside(tiles: str, cell: Cell, blocked: Collection[Cell]) -> list[Cell]:
    """Where one can stand to work on it."""
    return [near for near in wreck.steps(tiles)[cell] if near not in blocked and tiles[near] != wreck.CRATE]


def route_length(layout: Layout, blocked: Collection[Cell]) -> int:
    """The movement from the entry, by each goal in the best order, to an exit.

    A Purge's goal is its first pack.
    """
    plan = layout.wreck
    from_entry = wreck.routes(plan.tiles, plan.entry, blocked).cost

    def length(order: Sequence[Cell]) -> int:
        total, costs = 0, from_entry
        for goal in order:
            stop = min(_beside(plan.tiles, goal, blocked) or [goal], key=costs.__getitem__)
            total, costs = total + costs[stop], wreck.routes(plan.tiles, [stop], blocked).cost
        return total + min(costs[cell] for cell in plan.exits)

    return min(map(length, permutations(_goals(layout) or [layout.hostiles[0][1]])))


T = TypeVar("T")

SECTOR = 8
LEAST_DISTANCE = 8
FIRES = 6
VAULT_WEAPON = "bulky-ripper"
PARTS: tuple[wreck.Location, ...] = get_args(wreck.Location)
GOALS: dict[Objective, tuple[wreck.FixtureKind, ...]] = {
    "data": ("terminal", "terminal"),
    "seal": ("reactor", "breach"),
    "vault": ("vault",),
    "cargo": (),
    "purge": (),
}
# Rooms are numbered across the top, then across the bottom.
_NEIGHBOURS = ((0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5))
_TWO_DOORS = ((1, 2), (4, 5))
_EASTERN, _MIDDLE, _WESTERN = (2, 5), (1, 4), (0, 3)
_DENS = (*_EASTERN, *_MIDDLE)


def generate(catalogue: Catalogue, contract: Contract, chance: Chance) -> Layout:
    """Draw a wreck that can be completed."""
    check_packs(catalogue)
    while True:
        layout = _Draft(contract, chance).finish(packs(catalogue, contract))
        if layout and is_completable(layout):
            return layout


class _Draft:
    def __init__(self, contract: Contract, chance: Chance) -> None:
        self.contract, self.chance = contract, chance
        self.tiles = [wreck.WALL] * len(wreck.CELLS)
        self.is_planet = contract.condition == "planet surface"
        self.entry_room, self.exit_room = chance.pick(_WESTERN), chance.pick(_EASTERN)
        self.rooms = [self._dig_room(number) for number in range(6)]
        self.taken: set[Cell] = set()
        self.thresholds: list[tuple[Cell, Cell]] = []
        """The cell just inside each doorway, and the one at the other end of its corridor."""

    def _between(self, least: int, most: int) -> int:
        return self.chance.pick(range(least, most + 1))

    def _shuffled(self, things: Sequence[T]) -> list[T]:
        return drawn(self.chance, things, len(things))

    def _dig_room(self, number: int) -> Room:
        left, top = number % 3 * SECTOR + 1, number // 3 * SECTOR + 1
        right = left + SECTOR - 2
        if number % 3 == 0:
            left += 2 if self.is_planet else number == self.entry_room
        right -= number == self.exit_room and not self.is_planet
        width, height = self._between(min(5, right - left), right - left), self._between(5, SECTOR - 2)
        x, y = self._between(left, right - width), top + self._between(0, SECTOR - 2 - height)
        room = Room(x, y, width, height)
        self._lay(room.cells, wreck.FLOOR)
        return room

    def _lay(self, cells: Sequence[Cell], tile: str) -> None:
        for cell in cells:
            self.tiles[cell] = tile

    def _dig(self, one: Room, other: Room, count: int = 1, has_gap: bool = False) -> None:
        """Dig straight corridors to the room on the right or below. Each has a door, or the last a gap."""
        if other.x >= one.x + one.width:
            rows = range(max(one.y, other.y), min(one.y + one.height, other.y + other.height))
            lanes = [(wreck.cell_at(one.x + one.width - 1, y), wreck.cell_at(other.x, y)) for y in rows]
        else:
            columns = range(max(one.x, other.x), min(one.x + one.width, other.x + other.width))
            lanes = [(wreck.cell_at(x, one.y + one.height - 1), wreck.cell_at(x, other.y)) for x in columns]
        # Two lie as far apart as they can, so that each opens on another side of the room.
        chosen = [self.chance.pick(lanes)] if count == 1 or len(lanes) < 3 else [lanes[0], lanes[-1]]
        for number, ends in enumerate(self._shuffled(chosen)):
            corridor = wreck.between(*ends)
            self._lay(corridor, wreck.FLOOR)
            if has_gap and number:
                self._lay(corridor[: self._between(1, 3)], wreck.GAP)
            else:
                self._lay([self.chance.pick(corridor)], wreck.DOOR)
            self.taken.update(ends)
            self.thresholds += [ends, ends[::-1]]

    def _join_rooms(self) -> None:
        """Join every two neighbours. The way east has two doors, and one other link a shortcut over a gap."""
        shortcut = self.chance.pick([link for link in _NEIGHBOURS if link not in _TWO_DOORS])
        for link in _NEIGHBOURS:
            count = 1 + (link in _TWO_DOORS or link == shortcut)
            self._dig(self.rooms[link[0]], self.rooms[link[1]], count, has_gap=link == shortcut)

    def _add_exits(self) -> tuple[Cell, ...]:
        first = self.rooms[self.entry_room]
        entry = Room(0, first.y + 1, 1, 4)
        if self.is_planet:
            band = Room(0, 0, 2, wreck.HEIGHT)
            self._lay(band.cells, wreck.EXIT)
            self._dig(band, self.rooms[0])
            self._dig(band, self.rooms[3])
            return tuple(Room(0, first.y + 1, 2, 2).cells)
        last = self.rooms[self.exit_room]
        east = Room(wreck.WIDTH - 1, last.y + 1, 1, 4)
        self._lay(entry.cells + east.cells, wreck.EXIT)
        self._dig(entry, first)
        self._dig(last, east)
        return tuple(entry.cells)

    def _place(self, room: int, by_wall: bool = False, among: Container[Cell | None] = ()) -> Cell:
        """Take a free cell of a room: if it can be, one `among` these, or else by a wall or clear of one."""
        free = [cell for cell in self.rooms[room].cells if cell not in self.taken]
        suited = [cell for cell in free if is_by_wall(self.tiles, cell) == by_wall]
        cell = self.chance.pick([cell for cell in free if cell in among] or suited or free)
        self.taken.add(cell)
        return cell

    def _fixtures(self, goal_room: int) -> list[Fixture]:
        goal_rooms = (goal_room, self.chance.pick([n for n in _DENS if n != goal_room]))
        goals = list(zip(GOALS[self.contract.objective], goal_rooms, strict=False))
        fixtures = [
            Fixture(kind, self._place(room, by_wall=True), is_goal=True, prizes=("core",) * (kind == "vault"))
            for kind, room in goals
        ]
        rooms = self._shuffled(range(len(self.rooms)))
        kinds: tuple[wreck.FixtureKind, ...] = ("locker", "locker", "locker", "corpse", "console")
        fixtures += [
            Fixture(kind, self._place(room, by_wall=True)) for kind, room in zip(kinds, rooms, strict=False)
        ]
        if self.contract.hulk:
            prizes = (f"mod:{self.contract.hulk}", f"part:{self.chance.pick(PARTS)}")
            difficulty = self._between(1, 6) + self._between(1, 6) + self.contract.eqp
            fixtures.append(
                Fixture("hulk", self._place(rooms[-1], by_wall=True), difficulty=difficulty, prizes=prizes)
            )
        return fixtures + self._strongboxes({goal_room, *(room for _, room in goals)})

    def _strongboxes(self, goal_rooms: set[int]) -> list[Fixture]:
        """Place a strongbox in the west and one among the hostiles, in corners far from the crew's way."""
        visited = (self.entry_room, self.exit_room, *goal_rooms)

        def remoteness(cell: Cell) -> float:
            return sum(dist(wreck.XY[cell], wreck.XY[self.rooms[room].middle]) for room in visited)

        boxes = []
        for rooms, credits in zip((_WESTERN, _DENS), strongboxes(self.contract), strict=True):
            room = max(rooms, key=lambda room: (room not in visited, remoteness(self.rooms[room].middle)))
            corner = sorted(self.rooms[room].cells, key=remoteness)[-3:]
            at = self._place(room, True, corner)
            boxes.append(Fixture("strongbox", at, prizes=(f"credits:{credits}",)))
        return boxes

    def _items(self, goal_room: int) -> list[tuple[str, Cell]]:
        if self.contract.objective == "cargo":
            return [("cargo", self._place(goal_room))]
        if self.contract.objective == "vault":
            return [(VAULT_WEAPON, self._place(goal_room, by_wall=True))]
        return []

    def _hostiles(self, aboard: list[list[str]], goal_room: int) -> list[tuple[str, Cell]]:
        """Place each pack in a room of its own, beside crates. The first guards the goal."""
        dens = [goal_room, *self._shuffled([n for n in _DENS if n != goal_room])]
        sheltered = wreck.crates_beside("".join(self.tiles))
        return [
            (breed, self._place(den, among=sheltered))
            for pack, den in zip(aboard, dens, strict=False)
            for breed in pack
        ]

    def _stack_crates(self) -> None:
        """Place crates, most of them two steps inside a doorway, as cover for whoever comes in."""
        posts = {
            wreck.shifted(inside, *(-2 * step for step in wreck.heading(inside, beyond)))
            for inside, beyond in self.thresholds
        }
        for room in range(len(self.rooms)):
            for number in range(self._between(3, 4)):
                self._lay([self._place(room, among=posts if number < 2 else ())], wreck.CRATE)

    def _fires(self) -> list[Cell]:
        count = FIRES if self.contract.condition == "fires" else 0
        return [self._place(number % len(self.rooms)) for number in range(count)]

    def finish(self, aboard: list[list[str]]) -> Layout | None:
        """Join and fill the rooms. Returns None if a hostile is badly placed."""
        self._join_rooms()
        entry = self._add_exits()
        goal_room = self.chance.pick(_EASTERN)
        fixtures = self._fixtures(goal_room)
        items = self._items(goal_room)
        self._stack_crates()
        hostiles = self._hostiles(aboard, goal_room)
        fires = self._fires()
        for breed, at in hostiles:
            if self._is_exposed(at, entry) or self._sees_another_pack(breed, at, hostiles):
                return None
        plan = Wreck("".join(self.tiles), tuple(self.rooms), entry)
        return Layout(plan, tuple(fixtures), tuple(fires), tuple(hostiles), tuple(items))

    def _in_sight(self, one: Cell, other: Cell) -> bool:
        return not any(self.tiles[cell] in (wreck.WALL, wreck.DOOR) for cell in wreck.between(one, other))

    def _is_exposed(self, at: Cell, entry: Sequence[Cell]) -> bool:
        return any(wreck.distance(at, start) < LEAST_DISTANCE or self._in_sight(at, start) for start in entry)

    def _sees_another_pack(self, breed: str, at: Cell, hostiles: Sequence[tuple[str, Cell]]) -> bool:
        return any(other != breed and self._in_sight(at, there) for other, there in hostiles)
