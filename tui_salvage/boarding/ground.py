"""Where a figure can go, and what happens as it gets there."""

from collections.abc import Collection

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.alarm import raise_alarm
from tui_salvage.boarding.checks import stat_check
from tui_salvage.boarding.dice import passed
from tui_salvage.boarding.grid import Cell, distance, heading, shifted
from tui_salvage.boarding.harm import fall, scorch, wake
from tui_salvage.boarding.sight import in_line, sees
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import CRATE, FAR, FLOOR, Routes, distances_over, routes, routes_from, steps

SUCTION_RANGE = 3
EARSHOT = 6


def barriers(state: State) -> set[Cell]:
    """What stops everyone: fixtures, open holes, and doors that will not open."""
    solid = {at for at, fixture in state.fixtures.items() if not (fixture.kind == "breach" and fixture.done)}
    return solid | {at for at, door in state.doors.items() if door in ("locked", "welded")}


def ways(state: State, figure: Figure, most: int = FAR) -> Routes:
    """Every route open to a figure. Friends can be passed, and fire only if there is no other way."""
    blocked = barriers(state) | {f.at for f in state.figures.values() if f.is_up and f.side != figure.side}
    found = routes_from(state.wreck.tiles, (figure.at,), frozenset(blocked.union(state.fires)), most)
    if state.fires:
        through = routes_from(state.wreck.tiles, (figure.at,), frozenset(blocked), most)
        return Routes(through.cost | found.cost, through.before, preferred=found)
    return found


def standing_room(state: State, figure: Figure, cells: Collection[Cell]) -> list[Cell]:
    """Those of the cells on which a move may end: level, and free of anyone else."""
    taken = {f.at for f in state.figures.values() if f.fate != "dead" and f.id != figure.id}
    return [cell for cell in cells if cell not in taken and state.wreck.tiles[cell] != CRATE]


def enter(turn: Turn, who: str, cell: Cell, how: ev.Gait = "walk") -> None:
    if turn.state.doors.get(cell) == "closed":
        turn.emit(ev.DoorChanged(cell, "open"))
    turn.emit(
        ev.Stepped(who, cell, "climb" if how == "walk" and turn.state.wreck.tiles[cell] == CRATE else how)
    )
    if cell in turn.state.fires:
        scorch(turn, who)


def shove(turn: Turn, who: str, way: tuple[int, int], how: ev.Gait) -> None:
    """Push a figure one cell that way, if there is room."""
    state, figure = turn.state, turn[who]
    cell = shifted(figure.at, *way)
    is_open = cell in steps(state.wreck.tiles)[figure.at] and cell not in barriers(state)
    if cell is not None and is_open and standing_room(state, figure, [cell]):
        enter(turn, who, cell, how)


def notice(turn: Turn, who: str) -> bool:
    """A figure and its enemies see each other: sleepers wake, and a first Monster shakes the crew.

    Returns whether anyone woke.
    """
    figure, side, before = turn[who], turn[who].side, len(turn.events)
    for other in turn.state.figures.values() if figure.is_up else ():
        if other.is_up and other.side != side and in_line(turn.state, figure.at, other.at):
            _react(turn, turn[other.id], turn[who])
            _react(turn, turn[who], turn[other.id])
    return any(isinstance(event, ev.Woke) for event in turn.events[before:])


def look_around(turn: Turn) -> None:
    """Have the crew and the hostiles notice each other, after any change in who sees whom."""
    for member in turn.state.crew:
        notice(turn, member.id)


def _react(turn: Turn, viewer: Figure, seen: Figure) -> None:
    if viewer.is_crew:
        if not viewer.has_seen_monster and seen.effects["monster"] and sees(turn.state, viewer, seen):
            turn.emit(ev.SawMonster(viewer.id))
            turn.stress(viewer.id, 1, "monster")
    elif not viewer.is_alert and seen.is_alert and sees(turn.state, viewer, seen):
        wake(turn, viewer.id, seen.at)


def make_noise(turn: Turn, at: Cell) -> None:
    """A shot or a blast. The first of each round raises the alarm."""
    if not turn.state.is_loud:
        raise_alarm(turn, "gunfire")
    be_heard(turn, at, EARSHOT)


def be_heard(turn: Turn, at: Cell, earshot: int) -> None:
    """Sleepers within earshot wake. Those who are awake hear twice as far, and come if they see nobody."""
    state = turn.state
    listeners = [h for h in state.hostiles if h.is_up and h.last_sighting != at and not _is_busy(state, h)]
    if not listeners:
        return
    # Sound is not slowed by crates.
    heard = distances_over(state.wreck.tiles.replace(CRATE, FLOOR), (at,))
    for hostile in listeners:
        far = heard.get(hostile.at, FAR)
        if not hostile.is_alert and far <= earshot:
            wake(turn, hostile.id, at)
        elif hostile.is_alert and far <= 2 * earshot:
            turn.emit(ev.Tracked(hostile.id, at))


def _is_busy(state: State, hostile: Figure) -> bool:
    """Whether it is awake with an enemy in sight."""
    enemies = (figure for figure in state.figures.values() if figure.is_up and figure.side != hostile.side)
    return hostile.is_alert and any(sees(state, hostile, enemy) for enemy in enemies)


def breach_hull(turn: Turn, near: Cell) -> None:
    """A hole opens in the nearest free floor, the air goes, and it drags at everyone close by."""
    state = turn.state
    hole = next((cell for cell in routes(state.wreck.tiles, [near]).cost if _can_hole(state, cell)), None)
    if hole is None:
        return
    turn.emit(ev.HullBreached(hole))
    for figure in state.figures.values():
        is_near = figure.is_up and distance(figure.at, hole) <= SUCTION_RANGE
        if is_near and in_line(state, figure.at, hole, through_smoke=True):
            _suck(turn, figure.id, hole)


def _can_hole(state: State, cell: Cell) -> bool:
    """Whether a cell is bare floor with deck all round it, so that a hole there blocks no doorway."""
    is_bare = cell not in state.fixtures and cell not in state.floor and not state.figure_at(cell)
    return is_bare and state.wreck.tiles[cell] == FLOOR and len(steps(state.wreck.tiles)[cell]) == 8


def _suck(turn: Turn, who: str, hole: Cell) -> None:
    if passed(turn.test(who, stat_check(turn.state, turn[who], "STR", "hold on"))):
        return
    if distance(turn[who].at, hole) > 1:
        shove(turn, who, heading(turn[who].at, hole), "pulled")
    elif not passed(turn.test(who, stat_check(turn.state, turn[who], "AGI", "catch the edge"))):
        fall(turn, who)
        turn.emit(ev.Left(who, "spaced"))
