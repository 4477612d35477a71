"""Who can see and reach what: walls, doors, smoke, darkness, cover and the ways across the deck."""

from collections.abc import Collection
from functools import lru_cache

from tui_salvage.boarding import wreck
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import Cell, Routes

LIGHT_RANGE = {"darkness": 12, "partial darkness": 9}
HIDDEN_BEYOND = 3


def in_line(state: State, one: Cell, other: Cell, through_smoke: bool = False) -> bool:
    """Whether nothing blocks the line between two cells. It is the same from either end."""
    doorways = _doorways_between(state.wreck.tiles, one, other)
    if doorways is None or (doorways and any(state.doors[door] != "open" for door in doorways)):
        return False
    line = wreck.between(one, other) if state.smoke and not through_smoke else ()
    return not (line and any(cell in state.smoke for cell in (one, *line, other)))


@lru_cache(maxsize=2**14)
def _doorways_between(tiles: str, one: Cell, other: Cell) -> tuple[Cell, ...] | None:
    """The doorways on the line between two cells. None if there is a wall on it."""
    line = wreck.between(one, other)
    is_walled = any(tiles[cell] == wreck.WALL for cell in line)
    return None if is_walled else tuple(cell for cell in line if tiles[cell] == wreck.DOOR)


def touches(state: State, one: Cell, other: Cell) -> bool:
    """Whether one cell is on or beside another, and not around a wall's corner."""
    return wreck.distance(one, other) <= 1 and not wreck.is_around_corner(state.wreck.tiles, one, other)


def has_cover(state: State, shooter: Cell, target: Cell) -> bool:
    """Whether a crate beside the target is on the shooter's side of it."""
    crates = wreck.crates_beside(state.wreck.tiles).get(target, ())
    return (
        any(wreck.is_ahead(target, crate, shooter) for crate in crates)
        and wreck.distance(shooter, target) > 1
    )


def shield_faces(target: Figure) -> Cell | None:
    """Where a figure's shield is turned, if it is up: to where the figure last saw an enemy."""
    is_raised = target.effects["shielded"] and target.is_up and "stunned" not in target.statuses
    return target.last_sighting if is_raised else None


def is_shielded(attacker: Cell, target: Figure) -> bool:
    facing = shield_faces(target)
    return facing is not None and wreck.is_ahead(target.at, facing, attacker)


def is_lit(state: State, cell: Cell) -> bool:
    """Whether a cell has light. In the dark, a cell needs a torch in sight and in range."""
    reach = LIGHT_RANGE.get(state.contract.condition)
    return reach is None or any(
        member.is_aboard
        and member.effects["torch"]
        and wreck.distance(member.at, cell) <= reach
        and in_line(state, member.at, cell)
        for member in state.crew
    )


def sees(state: State, viewer: Figure, target: Figure) -> bool:
    if not (viewer.is_up and target.is_aboard and in_line(state, viewer.at, target.at)):
        return False
    apart = wreck.distance(viewer.at, target.at)
    if target.effects["hidden"] and target.is_up and apart > HIDDEN_BEYOND and not _is_scanned(state, viewer):
        return False
    is_pitch_dark = state.contract.condition == "darkness" and not viewer.effects["monster"]
    return apart <= 1 or not is_pitch_dark or is_lit(state, target.at)


def _is_scanned(state: State, viewer: Figure) -> bool:
    return viewer.is_crew and any(member.is_up and member.effects["scanner"] for member in state.crew)


def visible_hostiles(state: State) -> list[Figure]:
    """The hostiles, standing or not, that someone in the crew can see."""
    crew = state.crew
    return [hostile for hostile in state.hostiles if any(sees(state, member, hostile) for member in crew)]


def threats(state: State) -> list[Figure]:
    """The hostiles in sight that stand and are not routed."""
    return [h for h in visible_hostiles(state) if h.is_up and "fleeing" not in h.statuses]


def guards_of(state: State, goal: Cell) -> list[Figure]:
    """The threats that keep the crew from a goal of the job. Those that the alarm brought do not."""
    guards = (hostile for hostile in threats(state) if can_hold(hostile) and not hostile.is_latecomer)
    return [hostile for hostile in guards if in_line(state, hostile.at, goal)]


def engaged_with(state: State, figure: Figure, at: Cell | None = None) -> list[Figure]:
    """The alert enemies that it is in melee with, or would be on another cell."""
    cell = figure.at if at is None else at
    enemies = (other for other in state.figures.values() if other.is_alert and other.side != figure.side)
    return [enemy for enemy in enemies if touches(state, cell, enemy.at)]


def can_hold(figure: Figure) -> bool:
    """Whether it can hold an enemy in melee, or keep the crew from a goal."""
    return figure.is_alert and {"stunned", "fleeing"}.isdisjoint(figure.statuses)


def barriers(state: State) -> set[Cell]:
    """What stops everyone: fixtures, open holes, and doors that will not open."""
    solid = {at for at, fixture in state.fixtures.items() if not (fixture.kind == "breach" and fixture.done)}
    return solid | {at for at, door in state.doors.items() if door in ("locked", "welded")}


def ways(state: State, figure: Figure, most: int = wreck.FAR) -> Routes:
    """Every route open to a figure. Friends can be passed, and fire only if there is no other way."""
    blocked = barriers(state) | {f.at for f in state.figures.values() if f.is_up and f.side != figure.side}
    found = wreck.routes_from(state.wreck.tiles, (figure.at,), frozenset(blocked.union(state.fires)), most)
    if state.fires:
        through = wreck.routes_from(state.wreck.tiles, (figure.at,), frozenset(blocked), most)
        return Routes(through.cost | found.cost, through.before, preferred=found)
    return found


def standing_room(state: State, figure: Figure, cells: Collection[Cell]) -> list[Cell]:
    """Those of the cells on which a move may end: level, and free of anyone else."""
    taken = {f.at for f in state.figures.values() if f.fate != "dead" and f.id != figure.id}
    return [cell for cell in cells if cell not in taken and state.wreck.tiles[cell] != wreck.CRATE]
