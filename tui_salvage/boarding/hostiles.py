"""What a hostile means to do, which the player is shown, and its doing it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.combat import break_away, fire, melee_weapons, shot_objection, strike
from tui_salvage.boarding.grid import Cell, distance
from tui_salvage.boarding.ground import barriers, enter, notice, standing_room, ways
from tui_salvage.boarding.sheet import Item
from tui_salvage.boarding.sight import has_cover, sees, touches
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import EXIT, Routes, routes


class Intent(Struct, frozen=True):
    deed: Literal["sleep", "wait", "flee", "rearm", "approach", "strike", "fire"]
    target: str | None = None
    path: Sequence[Cell] = ()


def _gun(state: State, hostile: Figure) -> Item | None:
    return next((item for item in hostile.sheet.gear if state.catalogue.weapons[item.key].range), None)


def _own_weapon_underfoot(state: State, hostile: Figure) -> Item | None:
    key = state.catalogue.hostiles[hostile.sheet.role].weapon
    return next((item for item in state.floor.get(hostile.at, ()) if item.key == key), None)


def intent(state: State, hostile: Figure, quarry: Figure | None = None) -> Intent:
    """What a hostile would do if it acted now. A hacked android is given its `quarry`."""
    if not hostile.is_alert and not quarry:
        return Intent("sleep")
    if "stunned" in hostile.statuses:
        return Intent("wait")
    if "fleeing" in hostile.statuses:
        return Intent("flee", path=way_out(state, hostile))
    enemies = [quarry] if quarry else _enemies_by_priority(state, hostile)
    for enemy in enemies:
        if enemy.is_up and touches(state, hostile.at, enemy.at):
            return Intent("strike", enemy.id)
    if not hostile.sheet.gear and _own_weapon_underfoot(state, hostile):
        return Intent("rearm")
    return _hunt(state, hostile, enemies)


def _move(figure: Figure) -> int:
    return 0 if "stuck" in figure.statuses else figure.profile.move


def _hunt(state: State, hostile: Figure, enemies: list[Figure]) -> Intent:
    """Attack the first enemy that one move allows, or else close in. A charge closes in twice as fast."""
    move = _move(hostile)
    reach = ways(state, hostile, 2 * move if hostile.effects["charges"] else move)
    cells = _stands(state, hostile, reach)
    within_a_move = [cell for cell in cells if reach.cost[cell] <= move]
    for enemy in enemies:
        if attack := _attack(state, hostile, enemy, reach, within_a_move):
            return attack
    target, goal = (enemies[0].id, enemies[0].at) if enemies else (None, hostile.last_sighting)
    path = [] if goal is None or goal == hostile.at else _towards(state, hostile, [goal], reach, cells)
    return Intent("approach", target, path) if path else Intent("wait")


def _stands(state: State, hostile: Figure, reach: Routes) -> list[Cell]:
    """Where it would stop: the nearest first, and fires last."""
    cells = standing_room(state, hostile, reach.cost)
    if hostile.effects["holds_room"] and state.wreck.rooms:
        # The nearest room, since a hit in zero-G can push it out of the door.
        rooms = (room.cells for room in state.wreck.rooms)
        home = min(rooms, key=lambda room: min(distance(hostile.at, cell) for cell in room))
        cells = [cell for cell in cells if cell in home or cell == hostile.at]
    return sorted(cells, key=lambda cell: cell in state.fires)


def _enemies_by_priority(state: State, hostile: Figure) -> list[Figure]:
    """The enemies in sight, the nearest and then the weakest first.

    Downed crew count only if nobody stands.
    """
    figures = state.figures.values()
    seen = [figure for figure in figures if figure.side != hostile.side and sees(state, hostile, figure)]
    standing = [figure for figure in seen if figure.is_up]
    downed = [figure for figure in seen if figure.is_crew and figure.fate == "downed"]
    return sorted(standing or downed, key=lambda figure: (distance(hostile.at, figure.at), figure.sheet.hp))


def _attack(state: State, hostile: Figure, enemy: Figure, reach: Routes, cells: list[Cell]) -> Intent | None:
    gun = _gun(state, hostile)
    if gun is None:
        cell = next((cell for cell in cells if touches(state, cell, enemy.at)), None)
        return None if cell is None else Intent("strike", enemy.id, reach.path(cell))
    if hostile.effects["seeks_cover"]:
        cells = sorted(cells, key=lambda cell: not has_cover(state, enemy.at, cell))
    weapon = state.catalogue.weapons[gun.key]
    for cell in cells:
        if cell not in state.fires and not shot_objection(state, replace(hostile, at=cell), weapon, enemy.at):
            return Intent("fire", enemy.id, reach.path(cell))
    return None


def _towards(
    state: State, figure: Figure, goals: Iterable[Cell], reach: Routes, cells: list[Cell]
) -> list[Cell]:
    left = routes(state.wreck.tiles, goals, barriers(state)).cost
    best = min(cells, key=lambda cell: (left.get(cell, 999), reach.cost[cell]), default=figure.at)
    return reach.path(best)


def way_out(state: State, figure: Figure) -> list[Cell]:
    """The path towards the nearest airlock, as far as one move goes."""
    reach = ways(state, figure, _move(figure))
    return _towards(state, figure, state.wreck.exits, reach, standing_room(state, figure, reach.cost))


def _follow(turn: Turn, who: str, path: Sequence[Cell]) -> None:
    for cell in path:
        enter(turn, who, cell)
        notice(turn, who)


def flee(turn: Turn, who: str) -> None:
    """One move towards an airlock, and out of it."""
    if way_out(turn.state, turn[who]) and not break_away(turn, who):
        return
    # Breaking away can push someone into the way.
    _follow(turn, who, way_out(turn.state, turn[who]))
    if turn.state.wreck.tiles[turn[who].at] == EXIT and "stuck" not in turn[who].statuses:
        turn.emit(ev.Left(who, "extracted" if turn[who].is_crew else "fled"))


def act(turn: Turn, who: str, quarry: str | None = None) -> None:
    """Decide and do at once. Only a hacked android, after its `quarry`, walks out of a melee to attack."""

    def plan() -> Intent:
        return intent(turn.state, turn[who], turn[quarry] if quarry else None)

    if not (quarry and plan().path) or break_away(turn, who):
        carry_out(turn, who, plan())


def carry_out(turn: Turn, who: str, plan: Intent) -> None:
    # With no path it stays put, even if it has pulled free of glue since it decided.
    if plan.deed == "flee" and (plan.path or turn.state.wreck.tiles[turn[who].at] == EXIT):
        flee(turn, who)
        return
    if plan.deed == "rearm" and (item := _own_weapon_underfoot(turn.state, turn[who])):
        turn.emit(ev.Lifted(item, turn[who].at))
        turn.emit(ev.Gained(who, item, "took"))
    _follow(turn, who, plan.path)
    if plan.target is None:
        return
    turn.emit(ev.Tracked(who, turn[plan.target].at))
    if plan.deed == "fire" and (gun := _gun(turn.state, turn[who])):
        fire(turn, who, plan.target, gun)
    elif plan.deed == "strike":
        strike(turn, who, plan.target, melee_weapons(turn.state, turn[who])[0])
