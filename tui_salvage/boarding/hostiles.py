"""What a hostile means to do, which the player is shown, and its doing it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.alarm import be_heard, notice, raise_alarm
from tui_salvage.boarding.catalogue import Item
from tui_salvage.boarding.combat import break_away, fire, melee_weapons, shot_objection, splashed, strike
from tui_salvage.boarding.sight import barriers, has_cover, sees, standing_room, touches, ways
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import EXIT, FAR, Cell, Routes, distance, distances_over

HOWL_EARSHOT = 12
DOORWAY = 1
"""A member holds a door from this near."""
LONGEST_DETOUR = 12
NEXT_ON_THE_BEAT = (1, 2, 5, 4, 1, 4)
"""For each room, the one that a patrol makes for. It goes clockwise round the four eastern rooms."""


class Intent(Struct, frozen=True):
    deed: Literal["sleep", "patrol", "wait", "flee", "rearm", "approach", "flank", "howl", "strike", "fire"]
    target: str | None = None
    path: Sequence[Cell] = ()


def gun_of(state: State, hostile: Figure) -> Item | None:
    own = hostile.sheet.item(state.catalogue.hostiles[hostile.sheet.role].weapon)
    return own if own and state.catalogue.weapons[own.key].range else None


def _own_weapon_underfoot(state: State, hostile: Figure) -> Item | None:
    key = state.catalogue.hostiles[hostile.sheet.role].weapon
    return next((item for item in state.floor.get(hostile.at, ()) if item.key == key), None)


def intent(state: State, hostile: Figure, quarry: Figure | None = None) -> Intent:
    """What a hostile would do if it acted now. A hacked android is given its `quarry`."""
    if not hostile.is_alert and not quarry:
        return _patrol(state, hostile) if hostile.effects["patrols"] else Intent("sleep")
    if "stunned" in hostile.statuses:
        return Intent("wait")
    if "fleeing" in hostile.statuses:
        return Intent("flee", path=way_out(state, hostile))
    enemies = [quarry] if quarry else _enemies_by_priority(state, hostile)
    if hostile.effects["howls"] and any(enemy.is_crew and enemy.is_up for enemy in enemies):
        return Intent("howl")
    for enemy in enemies:
        if enemy.is_up and touches(state, hostile.at, enemy.at):
            return Intent("strike", enemy.id)
    if not hostile.sheet.gear and _own_weapon_underfoot(state, hostile):
        return Intent("rearm")
    return _hunt(state, hostile, enemies)


def move_of(figure: Figure) -> int:
    return 0 if "stuck" in figure.statuses else figure.profile.move


def _hunt(state: State, hostile: Figure, enemies: list[Figure]) -> Intent:
    """Attack the first enemy that one move allows, or else close in. A charge closes in twice as fast."""
    move = move_of(hostile)
    reach = ways(state, hostile, 2 * move if hostile.effects["charges"] else move)
    cells = _stands(state, hostile, reach)
    within_a_move = [cell for cell in cells if reach.cost[cell] <= move]
    # The Downed come after anyone standing whom it could attack, in sight or not.
    unseen = [member for member in state.crew if member.is_up] if enemies and not enemies[0].is_up else []
    attacks = (_attack(state, hostile, enemy, reach, within_a_move) for enemy in (*unseen, *enemies))
    attack = next(filter(None, attacks), None)
    may_flank = hostile.effects["flanks"] and (not attack or _has_packmate_ahead(state, hostile, enemies[0]))
    if plan := (may_flank and _flank(state, hostile, reach, cells)) or attack:
        return plan
    target, goal = (enemies[0].id, enemies[0].at) if enemies else (None, hostile.last_sighting)
    path = [] if goal is None or goal == hostile.at else _towards(state, [goal], reach, cells)
    return Intent("approach", target, path) if path else Intent("wait")


def _has_packmate_ahead(state: State, hostile: Figure, enemy: Figure) -> bool:
    pack = [other for other in state.hostiles if other.side == hostile.side and other.is_alert]
    return min(pack, key=lambda other: distance(other.at, enemy.at)).id != hostile.id


def _flank(state: State, hostile: Figure, reach: Routes, cells: list[Cell]) -> Intent | None:
    """A way to the rearmost member round a doorway that the crew holds, unless the detour is long."""
    squad = [member for member in state.crew if member.is_up]
    held = frozenset(door for door in state.doors if any(_holds(m, door, hostile) for m in squad))
    if not held:
        return None
    seen = [member for member in squad if sees(state, hostile, member)]
    rear = max(squad, key=lambda member: distance(member.at, hostile.at)) if seen else None
    goal, shut = rear.at if rear else hostile.last_sighting, frozenset(barriers(state))
    if goal is None or goal in held:
        return None
    direct, left, indoors = (
        distances_over(state.wreck.tiles, (goal,), shut.union(doors)) for doors in ((), held, state.doors)
    )
    if hostile.at in indoors or left.get(hostile.at, FAR) > direct.get(hostile.at, 0) + LONGEST_DETOUR:
        return None
    path = _nearest(left, reach, [cell for cell in cells if held.isdisjoint(reach.path(cell))])
    return Intent("flank", rear.id if rear else None, path) if path else None


def _holds(member: Figure, door: Cell, against: Figure) -> bool:
    is_behind_it = distance(door, against.at) <= distance(member.at, against.at)
    return distance(door, member.at) <= DOORWAY and is_behind_it


def _patrol(state: State, hostile: Figure) -> Intent:
    """A patrol's walk to the next room of its beat."""
    rooms = state.wreck.rooms
    if len(rooms) != len(NEXT_ON_THE_BEAT):
        return Intent("sleep")
    here = rooms.index(state.wreck.room_near(hostile.at))
    reach = ways(state, hostile, move_of(hostile))
    goal = rooms[NEXT_ON_THE_BEAT[here]].middle
    return Intent("patrol", path=_towards(state, [goal], reach, _stands(state, hostile, reach)))


def _stands(state: State, hostile: Figure, reach: Routes) -> list[Cell]:
    """The cells that a hostile could stop on: the nearest first, and fires last."""
    cells = standing_room(state, hostile, reach.cost)
    if hostile.effects["holds_room"] and state.wreck.rooms:
        # The nearest room, since a hit in zero-G can push it out of the door.
        home = state.wreck.room_near(hostile.at)
        cells = [cell for cell in cells if not home.distance_to(cell) or cell == hostile.at]
    return sorted(cells, key=lambda cell: cell in state.fires)


def _enemies_by_priority(state: State, hostile: Figure) -> list[Figure]:
    """The enemies in sight, the nearest and then the weakest first.

    With a Splash weapon, those in a crowd come before all. Downed crew count only if nobody stands.
    """
    figures = state.figures.values()
    seen = [figure for figure in figures if figure.side != hostile.side and sees(state, hostile, figure)]
    standing = [figure for figure in seen if figure.is_up]
    downed = [figure for figure in seen if figure.is_crew and figure.fate == "downed"]
    weapon = state.catalogue.weapons[state.catalogue.hostiles[hostile.sheet.role].weapon]

    def rank(enemy: Figure) -> tuple[int, int, int]:
        return -len(splashed(state, hostile, weapon, enemy)), distance(hostile.at, enemy.at), enemy.sheet.hp

    return sorted(standing or downed, key=rank)


def _attack(state: State, hostile: Figure, enemy: Figure, reach: Routes, cells: list[Cell]) -> Intent | None:
    gun = gun_of(state, hostile)
    if gun is None:
        cell = next((cell for cell in cells if touches(state, cell, enemy.at)), None)
        return None if cell is None else Intent("strike", enemy.id, reach.path(cell))
    if hostile.effects["seeks_cover"]:
        cells = sorted(cells, key=lambda cell: not has_cover(state, enemy.at, cell))
    if hostile.effects["flanks"]:
        cells = sorted(cells, key=lambda cell: has_cover(state, cell, enemy.at))
    weapon = state.catalogue.weapons[gun.key]
    for cell in cells:
        if cell not in state.fires and not shot_objection(state, replace(hostile, at=cell), weapon, enemy.at):
            return Intent("fire", enemy.id, reach.path(cell))
    return None


def _towards(state: State, goals: Iterable[Cell], reach: Routes, cells: list[Cell]) -> list[Cell]:
    return _nearest(distances_over(state.wreck.tiles, tuple(goals), frozenset(barriers(state))), reach, cells)


def _nearest(left: Mapping[Cell, int], reach: Routes, cells: list[Cell]) -> list[Cell]:
    """The path to whichever of the cells has the least way left."""
    return reach.path(min(cells, key=lambda cell: (left.get(cell, FAR), reach.cost[cell]))) if cells else []


def way_out(state: State, figure: Figure) -> list[Cell]:
    """The path towards the nearest airlock, as far as one move goes."""
    reach = ways(state, figure, move_of(figure))
    return _towards(state, state.wreck.exits, reach, standing_room(state, figure, reach.cost))


def follow(turn: Turn, who: str, path: Sequence[Cell]) -> None:
    """Walk a hostile or a fleeing member along a path. A patrol halts once it has seen someone."""
    is_patrolling = turn[who].effects["patrols"] and not turn[who].is_alert
    for cell in path:
        turn.enter(who, cell)
        notice(turn, who)
        if is_patrolling and turn[who].is_alert and standing_room(turn.state, turn[who], [cell]):
            return


def flee(turn: Turn, who: str) -> None:
    """Take a figure one move towards an airlock, and out of the wreck if it gets there."""
    if way_out(turn.state, turn[who]) and not break_away(turn, who):
        return
    # Breaking away can push someone into the way.
    follow(turn, who, way_out(turn.state, turn[who]))
    if turn.state.wreck.tiles[turn[who].at] == EXIT and "stuck" not in turn[who].statuses:
        turn.emit(ev.Left(who, "extracted" if turn[who].is_crew else "fled"))


def carry_out(turn: Turn, who: str, plan: Intent) -> None:
    # With no path it stays put, even if it has pulled free of glue since it decided.
    if plan.deed == "flee" and (plan.path or turn.state.wreck.tiles[turn[who].at] == EXIT):
        flee(turn, who)
        return
    if plan.deed == "rearm" and (item := _own_weapon_underfoot(turn.state, turn[who])):
        turn.emit(ev.Lifted(item, turn[who].at))
        turn.emit(ev.Gained(who, item, "took"))
    if plan.deed == "howl":
        turn.emit(ev.Howled(who))
        raise_alarm(turn, "howl")
        be_heard(turn, turn[who].at, HOWL_EARSHOT)
    follow(turn, who, plan.path)
    if plan.target is None:
        return
    turn.emit(ev.Tracked(who, turn[plan.target].at))
    if plan.deed == "fire" and (gun := gun_of(turn.state, turn[who])):
        fire(turn, who, plan.target, gun)
    elif plan.deed == "strike":
        strike(turn, who, plan.target, melee_weapons(turn.state, turn[who])[0])
