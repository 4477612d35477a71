"""The way about a wreck: the places worth going to, how far they are, and the best move there."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from tui_salvage.boarding import generation, sight, wreck
from tui_salvage.boarding.orders.moving import Boost, Walk, destinations, is_laden, moves_left, woken_by
from tui_salvage.boarding.rounds import GOAL_ITEMS, goal_met
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import Cell, Room

LONGEST_CORRIDOR = 3
SPARE_STEPS = 2
"""Allowed on the way out for crates and friends in the way."""

Distances = Mapping[Cell, int]


def distances(state: State, goals: Iterable[Cell], avoiding: Iterable[Cell] | None = None) -> Distances:
    """The movement from each cell to the nearest goal. It ignores figures, and by default avoids fires."""
    blocked = frozenset(sight.barriers(state).union(state.fires if avoiding is None else avoiding))
    return wreck.distances_over(state.wreck.tiles, tuple(at for at in goals if at not in blocked), blocked)


def way_round(state: State, member: Figure, goals: Sequence[Cell]) -> Distances:
    """The `distances` round the hostiles in sight, if that way is at most a run longer."""
    left = distances(state, goals, [*state.fires, *(hostile.at for hostile in sight.threats(state))])
    direct = distances(state, goals)
    detour = steps_left(state, left, member.at) - steps_left(state, direct, member.at)
    return left if detour <= 2 * member.profile.move else direct


def steps_left(state: State, left: Distances, at: Cell) -> int:
    """The movement from a cell to the goal, even from one that routes avoid, such as a fire."""
    if at in left:
        return left[at]
    near = wreck.steps(state.wreck.tiles)[at]
    return min((left[cell] + 1 for cell in near if cell in left), default=wreck.FAR)


def beside(state: State, at: Cell) -> list[Cell]:
    """Where someone can stand to touch a cell."""
    tiles = state.wreck.tiles
    return [cell for cell in (at, *wreck.steps(tiles)[at]) if tiles[cell] != wreck.CRATE]


def stops(state: State, member: Figure) -> dict[Cell, int]:
    """Where a member can end a move without crossing fire, its own cell first, and what each costs."""
    reach, cells = destinations(state, member)
    cost = (reach.preferred or reach).cost
    return {member.at: 0} | {cell: cost[cell] for cell in cells if cell in cost}


def quiet_stops(state: State, member: Figure) -> dict[Cell, int]:
    """The `stops` that wake no known sleeper, and take no run where an unknown one could see it."""
    reach, walk = destinations(state, member)[0], moves_left(state, member)[0]
    dens = unentered_dens(state)
    near = {at for den in dens for at in wreck.around(den.middle, generation.SECTOR // 2)}
    opened = [at for at, door in state.doors.items() if door == "open"]
    peepholes = [at for at in opened if any(den.distance_to(at) <= LONGEST_CORRIDOR for den in dens)]

    def is_quiet(cell: Cell, cost: int) -> bool:
        is_rash = cost > walk and (cell in near or any(sight.in_line(state, cell, at) for at in peepholes))
        return not is_rash and not woken_by(state, member, reach.path(cell))

    return {cell: cost for cell, cost in stops(state, member).items() if is_quiet(cell, cost)}


def advance(
    state: State, member: Figure, left: Distances, cells: Mapping[Cell, int], limit: int = 0
) -> Walk | None:
    """A walk to whichever of the cells is nearest the goal, down to `limit`. None if none is nearer."""
    limit, near = max(0, limit), wreck.steps(state.wreck.tiles)
    here = steps_left(state, left, member.at)

    def rank(cell: Cell) -> tuple[int, int]:
        is_doorway = len(near[cell]) <= 2 or cell in state.doors
        return max(left[cell], limit) + is_doorway, cells[cell]

    nearer = [cell for cell in cells if left.get(cell, wreck.FAR) < here] if here > limit else []
    return Walk(member.id, min(nearer, key=rank)) if nearer else None


def range_left(state: State, member: Figure, with_oxygen: bool = False) -> int:
    """How far from an airlock a member can end this round, and still catch the shuttle."""
    rounds = wreck.LAST_ROUND - state.round
    moves = rounds * (1 if is_laden(member) else 2) + min(rounds, member.oxygen) * with_oxygen
    return moves * member.profile.move - SPARE_STEPS


def is_late(state: State, member: Figure, with_oxygen: bool = False) -> bool:
    """Whether a member must start for the shuttle this round."""
    way_out = distances(state, state.wreck.exits)
    return steps_left(state, way_out, member.at) > range_left(state, member, with_oxygen)


def can_get_out(state: State, member: Figure) -> bool:
    """Whether a member could still catch the shuttle, by running and with any oxygen."""
    most = range_left(state, member, with_oxygen=True) + SPARE_STEPS
    if member in state.ready:
        has_spare = member.oxygen > wreck.LAST_ROUND - state.round and not Boost(member.id).objection(state)
        most += moves_left(state, member)[1] + member.profile.move * has_spare
    barring = [hostile.at for hostile in sight.threats(state) if state.round == wreck.LAST_ROUND]
    way_out = distances(state, state.wreck.exits, avoiding=barring)
    return not member.is_aboard or steps_left(state, way_out, member.at) <= most


_SPOILS = ("locker", "corpse", "hulk", "strongbox")


class Landmark(Struct, frozen=True):
    """A place that the squad can be sent to. A member on one of its `spots` has got there."""

    name: str
    at: Cell
    is_goal: bool
    spots: tuple[Cell, ...]

    @property
    def is_exit(self) -> bool:
        return self.name.startswith("exit")


def landmarks(state: State) -> list[Landmark]:
    """Where the squad can be sent, the most useful first. The exit leads once it is time to go."""
    squad = [member for member in state.crew if member.is_up]
    if not squad:
        return []
    work, way_out = goals(state), _nearest_first(state, _airlocks(state))[0]
    is_time_to_go = not work or any(is_late(state, member) for member in squad)
    return [*([way_out, *work] if is_time_to_go else [*work, way_out]), *spoils(state)]


def goals(state: State) -> list[Landmark]:
    """What the job still needs, in the order to do it. Empty when only leaving remains."""
    if goal_met(state):
        return []
    if state.contract.objective == "purge":
        return _rooms_to_search(state)
    work = [fixture for fixture in state.fixtures.values() if fixture.is_goal and not fixture.done]
    found = _nearest_first(state, [_thing(state, fixture.kind, fixture.at, True) for fixture in work])
    needed = GOAL_ITEMS.get(state.contract.objective)
    if any(fixture.kind == "breach" for fixture in work):
        needed = "welder"
    if needed and not any(member.is_up and member.sheet.item(needed) for member in state.crew):
        return [*(_thing(state, needed, at, True) for at in _lying(state, needed)), *found]
    return found


def spoils(state: State) -> list[Landmark]:
    """What has yet to be looted, the nearest first."""
    left = [fixture for fixture in state.fixtures.values() if fixture.kind in _SPOILS and not fixture.done]
    return _nearest_first(state, [_thing(state, fixture.kind, fixture.at, False) for fixture in left])


def _thing(state: State, word: str, at: Cell, is_goal: bool) -> Landmark:
    return Landmark(f"{word} {wreck.cell_name(at)}", at, is_goal, tuple(beside(state, at)))


def _lying(state: State, key: str) -> Iterator[Cell]:
    yield from (at for at, items in state.floor.items() if any(item.key == key for item in items))
    yield from (figure.at for figure in state.figures.values() if figure.is_aboard and figure.sheet.item(key))


def _nearest_first(state: State, places: list[Landmark]) -> list[Landmark]:
    def remoteness(place: Landmark) -> int:
        left = distances(state, place.spots)
        return sum(left.get(member.at, wreck.FAR) for member in state.crew if member.is_up)

    return sorted(places, key=remoteness) if len(places) > 1 else places


def _airlocks(state: State) -> list[Landmark]:
    west = tuple(cell for cell in state.wreck.exits if wreck.XY[cell][0] < generation.SECTOR)
    east = tuple(cell for cell in state.wreck.exits if cell not in west)
    is_goal = not goals(state)
    middles = {side: side[len(side) // 2] for side in (east, west) if side}
    return [Landmark(f"exit {wreck.cell_name(at)}", at, is_goal, side) for side, at in middles.items()]


def airlock_near(state: State, at: Cell) -> Landmark:
    return min(_airlocks(state), key=lambda airlock: steps_left(state, distances(state, airlock.spots), at))


def ways_towards(state: State, member: Figure, place: Landmark) -> list[Walk]:
    """One member's best walks to a landmark: a move that wakes nobody, and all that they can run.

    For the exit, the run comes first unless it wakes a sleeper.
    """
    left = way_round(state, member, state.wreck.exits if place.is_exit else place.spots)
    near = {c: cost for c, cost in quiet_stops(state, member).items() if cost <= moves_left(state, member)[0]}
    walks = [advance(state, member, left, cells) for cells in (near, stops(state, member))]
    found = [walk for walk in dict.fromkeys(walks) if walk and not walk.objection(state)]
    is_quiet = not any(woken_by(state, member, destinations(state, member)[0].path(w.to)) for w in found)
    return found[::-1] if place.is_exit and is_quiet else found


def _dens(state: State) -> list[Room]:
    """The rooms that may hold a pack: none starts in the west."""
    return [room for room in state.wreck.rooms if room.x >= generation.SECTOR] or list(state.wreck.rooms)


def unentered_dens(state: State) -> list[Room]:
    return [room for room in _dens(state) if state.trodden.isdisjoint(room.cells)]


def _rooms_to_search(state: State) -> list[Landmark]:
    if unseen := unentered_dens(state):
        return _nearest_first(state, [_room(state, room) for room in unseen])
    # Something has slipped past, so patrol, with two rounds for each room.
    dens = _dens(state)
    return [_room(state, dens[state.round // 2 % len(dens)])] if dens else []


def _room(state: State, room: Room) -> Landmark:
    floor = tuple(cell for cell in room.cells if state.wreck.tiles[cell] != wreck.CRATE)
    return Landmark(f"room {wreck.cell_name(room.middle)}", room.middle, True, floor)
