"""Who can see and reach what: walls, doors, smoke, darkness and cover."""

from tui_salvage.boarding.grid import Cell, between, distance
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import CRATE, WALL, is_around_corner

LIGHT_RANGE = {"darkness": 12, "partial darkness": 9}
HIDDEN_BEYOND = 3


def in_line(state: State, one: Cell, other: Cell, through_smoke: bool = False) -> bool:
    """Whether nothing blocks the line between two cells. It is the same from either end."""
    tiles, doors = state.wreck.tiles, state.doors
    line = between(one, other)
    for cell in line:
        if tiles[cell] == WALL or doors.get(cell, "open") != "open":
            return False
    return through_smoke or not (
        state.smoke and line and any(cell in state.smoke for cell in (one, *line, other))
    )


def touches(state: State, one: Cell, other: Cell) -> bool:
    """Whether one cell is on or beside another, and not around a wall's corner."""
    return distance(one, other) <= 1 and not is_around_corner(state.wreck.tiles, one, other)


def has_cover(state: State, shooter: Cell, target: Cell) -> bool:
    return any(
        state.wreck.tiles[cell] == CRATE and distance(cell, target) == 1 for cell in between(shooter, target)
    )


def is_lit(state: State, cell: Cell) -> bool:
    """Whether a cell has light. In the dark, a cell needs a torch in sight and in range."""
    reach = LIGHT_RANGE.get(state.contract.condition)
    return reach is None or any(
        member.is_aboard
        and member.effects["torch"]
        and distance(member.at, cell) <= reach
        and in_line(state, member.at, cell)
        for member in state.crew
    )


def sees(state: State, viewer: Figure, target: Figure) -> bool:
    if not (viewer.is_up and target.is_aboard and in_line(state, viewer.at, target.at)):
        return False
    apart = distance(viewer.at, target.at)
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


def engaged_with(state: State, figure: Figure, at: Cell | None = None) -> list[Figure]:
    """The alert enemies that it is in melee with, or would be on another cell."""
    cell = figure.at if at is None else at
    return [
        enemy
        for enemy in state.figures.values()
        if enemy.is_alert and enemy.side != figure.side and touches(state, cell, enemy.at)
    ]
