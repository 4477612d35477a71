"""The places on the wreck's plan that are worth going to."""

from collections.abc import Iterator

from msgspec import Struct

from tui_salvage.ai.boarding.paths import beside, distances, is_late
from tui_salvage.boarding.generation import SECTOR
from tui_salvage.boarding.rounds import GOAL_ITEMS, goal_met
from tui_salvage.boarding.state import State
from tui_salvage.boarding.wreck import CRATE, FAR, XY, Cell, Room, cell_name

EXIT_NAME = "exit"
_SPOILS = ("locker", "corpse", "hulk", "strongbox")


class Landmark(Struct, frozen=True):
    """`spots` are the cells on which a member has got there."""

    name: str
    at: Cell
    is_goal: bool
    spots: tuple[Cell, ...]

    @property
    def is_exit(self) -> bool:
        return self.name == EXIT_NAME


def landmarks(state: State) -> list[Landmark]:
    """The places that the squad can be sent to.

    The most useful first. The exit leads once the work is done or time is short.
    """
    squad = [member for member in state.crew if member.is_up]
    if not squad:
        return []
    work, way_out = goals(state), _exit(state)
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
    return Landmark(f"{word} {cell_name(at)}", at, is_goal, tuple(beside(state, at)))


def _lying(state: State, key: str) -> Iterator[Cell]:
    yield from (at for at, items in state.floor.items() if any(item.key == key for item in items))
    yield from (figure.at for figure in state.figures.values() if figure.is_aboard and figure.sheet.item(key))


def _nearest_first(state: State, places: list[Landmark]) -> list[Landmark]:
    def remoteness(place: Landmark) -> int:
        left = distances(state, place.spots)
        return sum(left.get(member.at, FAR) for member in state.crew if member.is_up)

    return sorted(places, key=remoteness) if len(places) > 1 else places


def _exit(state: State) -> Landmark:
    """The nearer airlock."""
    west = tuple(cell for cell in state.wreck.exits if XY[cell][0] < SECTOR)
    east = tuple(cell for cell in state.wreck.exits if cell not in west)
    is_goal = not goals(state)
    airlocks = [Landmark(EXIT_NAME, side[len(side) // 2], is_goal, side) for side in (east, west) if side]
    return _nearest_first(state, airlocks)[0]


def _rooms_to_search(state: State) -> list[Landmark]:
    """The rooms that nobody has entered, leaving out the western ones, where no pack starts."""
    dens = [room for room in state.wreck.rooms if room.x >= SECTOR] or list(state.wreck.rooms)
    if unseen := [room for room in dens if state.trodden.isdisjoint(room.cells)]:
        return _nearest_first(state, [_room(state, room) for room in unseen])
    # Something has slipped past, so patrol, with two rounds for each room.
    return [_room(state, dens[state.round // 2 % len(dens)])] if dens else []


def _room(state: State, room: Room) -> Landmark:
    floor = tuple(cell for cell in room.cells if state.wreck.tiles[cell] != CRATE)
    return Landmark(f"room {cell_name(room.middle)}", room.middle, True, floor)
