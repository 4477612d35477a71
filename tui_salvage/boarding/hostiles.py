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
from tui_salvage.boarding.sight import engaged_with, has_cover, sees, touches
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
    """Were it to act now. A hacked android is given its `quarry`."""
    if not hostile.is_alert and not quarry:
        return Intent("sleep")
    if "fleeing" in hostile.statuses:
        return Intent("flee", path=way_out(state, hostile))
    enemies = [quarry] if quarry else _enemies_by_priority(state, hostile)
    standing = [enemy for enemy in enemies if enemy.is_up]
    if close := [enemy for enemy in standing if touches(state, hostile.at, enemy.at)]:
        return Intent("strike", close[0].id)
    if not hostile.sheet.gear and _own_weapon_underfoot(state, hostile):
        return Intent("rearm")

    move = 0 if "stuck" in hostile.statuses else hostile.profile.move
    reach = ways(state, hostile, move * (1 + hostile.effects["charges"]))
    cells = standing_room(state, hostile, reach.cost)
    if hostile.effects["holds_room"] and (room := state.wreck.room_at(hostile.at)):
        cells = [cell for cell in cells if cell in room.cells]
    for enemy in standing or enemies:
        if attack := _attack(
            state, hostile, enemy, reach, [cell for cell in cells if reach.cost[cell] <= move]
        ):
            return attack
    goal = (standing or enemies)[0].at if enemies else hostile.last_sighting
    if goal is None or goal == hostile.at or not (path := _towards(state, hostile, [goal], reach, cells)):
        return Intent("wait")
    return Intent("approach", (standing or enemies)[0].id if enemies else None, path)


def _enemies_by_priority(state: State, hostile: Figure) -> list[Figure]:
    seen = [
        figure
        for figure in state.figures.values()
        if figure.side != hostile.side and figure.fate != "dead" and sees(state, hostile, figure)
    ]
    # It leaves other hostiles alone once they are down.
    seen = [figure for figure in seen if figure.is_up or figure.is_crew]
    return sorted(seen, key=lambda figure: (distance(hostile.at, figure.at), figure.sheet.hp))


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
    """As far as one move takes it towards the nearest airlock."""
    reach = ways(state, figure, 0 if "stuck" in figure.statuses else figure.profile.move)
    return _towards(state, figure, state.wreck.exits, reach, standing_room(state, figure, reach.cost))


def _follow(turn: Turn, who: str, path: Sequence[Cell]) -> bool:
    """Returns whether it got to the end."""
    if path and engaged_with(turn.state, turn[who]) and not break_away(turn, who):
        return False
    for cell in path:
        enter(turn, who, cell)
    notice(turn, who)
    return True


def flee(turn: Turn, who: str) -> None:
    _follow(turn, who, way_out(turn.state, turn[who]))
    if turn[who].is_up and turn.state.wreck.tiles[turn[who].at] == EXIT:
        turn.emit(ev.Left(who, "extracted" if turn[who].is_crew else "fled"))


def act(turn: Turn, who: str, quarry: str | None = None) -> None:
    plan = intent(turn.state, turn[who], turn[quarry] if quarry else None)
    if plan.deed == "flee":
        flee(turn, who)
    elif plan.deed == "rearm" and (item := _own_weapon_underfoot(turn.state, turn[who])):
        turn.emit(ev.Lifted(item, turn[who].at))
        turn.emit(ev.Gained(who, item, "took"))
    elif _follow(turn, who, plan.path) and plan.target and turn[who].is_up:
        turn.emit(ev.Tracked(who, turn[plan.target].at))
        if plan.deed == "fire" and (gun := _gun(turn.state, turn[who])):
            fire(turn, who, plan.target, gun)
        elif plan.deed == "strike":
            strike(turn, who, plan.target, melee_weapons(turn.state, turn[who])[0])
