"""Walking, climbing, jumping, dragging and leaving, and undoing a move."""

from collections.abc import Iterator
from itertools import accumulate, takewhile
from typing import Self

from msgspec.structs import replace

from tui_salvage.boarding import alarm, combat, dice, sight, wreck
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.orders.base import Action, ForFriend, Order
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import Cell, Routes

WIDEST_JUMP = 3
GAP_DEPTH = 2
DRAGGING = 2
"""Dragging multiplies the cost of every step by this."""


def is_dragging(state: State, member: Figure) -> bool:
    friend = state.figures[member.dragging] if member.dragging else None
    if friend is None or friend.fate != "downed":
        return False
    return friend.is_aboard and sight.touches(state, member.at, friend.at)


def is_laden(member: Figure) -> bool:
    """Whether what a member carries costs them their Second Move."""
    return bool(member.effects["laden"] and not member.effects["hauls"])


def _drag_cost(member: Figure) -> int:
    return 1 if member.effects["hauls"] else DRAGGING


def moves_left(state: State, member: Figure) -> tuple[int, int]:
    """How far a member can still go: keeping its action, and with a Second Move."""
    activation = state.activation_of(member.id)
    if "stuck" in member.statuses:
        return 0, 0
    second = 0 if activation.spent or is_laden(member) else member.profile.move
    slowed = _drag_cost(member) if is_dragging(state, member) else 1
    return activation.moves // slowed, (activation.moves + second) // slowed


def as_known(state: State) -> State:
    """The state without the hostiles that the crew cannot place, whom a preview would give away."""
    fallen = (hostile for hostile in state.hostiles if hostile.id in state.spotted and not hostile.is_up)
    figures = (*state.crew, *sight.visible_hostiles(state), *alarm.known_sleepers(state), *fallen)
    return replace(state, figures={figure.id: figure for figure in figures})


def destinations(state: State, member: Figure) -> tuple[Routes, list[Cell]]:
    """The ways that look open to a member this activation, and the cells to stop on, nearest first."""
    known = as_known(state)
    reach = sight.ways(known, member, moves_left(state, member)[1])
    return reach, sight.standing_room(known, member, reach.cost)


def _as_far_as_clear(state: State, member: Figure, path: list[Cell]) -> list[Cell]:
    """The path up to the last place to stop before anyone unseen who is in its way."""
    held = {hostile.at for hostile in state.hostiles if hostile.is_up}
    clear = list(takewhile(lambda cell: cell not in held, path))
    while clear and not sight.standing_room(state, member, clear[-1:]):
        clear.pop()
    return clear


def _step_cost(state: State, cell: Cell) -> int:
    return wreck.CLIMB if state.wreck.tiles[cell] == wreck.CRATE else 1


def _paced(state: State, member: Figure, path: list[Cell]) -> Iterator[tuple[Cell, bool]]:
    """Each cell of a path, and whether it is taken at a run: on a Second Move, or on oxygen."""
    activation = state.activation_of(member.id)
    quiet = 0 if activation.spent or activation.boosted else moves_left(state, member)[0]
    costs = accumulate(_step_cost(state, cell) for cell in path)
    return ((cell, cost > quiet) for cell, cost in zip(path, costs, strict=True))


def strides(state: State, member: Figure, path: list[Cell]) -> Iterator[tuple[State, Figure, bool]]:
    """The state and the member after each step of a path, if nothing reacts, and whether it is a run."""
    for cell, is_running in _paced(state, member, path):
        state = ev.DoorChanged(cell, "open").apply(state) if cell in state.doors else state
        state = ev.Stepped(member.id, cell).apply(state)
        yield state, state.figures[member.id], is_running


def woken_by(state: State, member: Figure, path: list[Cell]) -> list[Figure]:
    """The known sleepers that a walk would wake."""
    walk = strides(state, member, path) if (sleepers := alarm.known_sleepers(state)) else ()
    woken = {
        h.side for then, walker, runs in walk for h in sleepers if alarm.is_roused(then, h, walker, runs)
    }
    return [sleeper for sleeper in sleepers if sleeper.side in woken]


def _spend(turn: Turn, who: str, cost: int) -> None:
    activation = replace(turn.state.activation_of(who), moved=True)
    if cost > activation.moves:
        activation = replace(activation, moves=activation.moves + turn[who].profile.move, spent="second move")
    turn.emit(ev.Activated(replace(activation, moves=activation.moves - cost)))


def _stop(turn: Turn, who: str) -> None:
    """End the walk. Only a Second Move is left, if the action is still to hand."""
    activation = turn.state.activation_of(who)
    halted = replace(activation, moves=0, moved=True)
    turn.emit(ev.Finished(who) if activation.spent else ev.Activated(halted))


def _leave_tracks(turn: Turn, who: str, trail: list[Cell]) -> None:
    """Have each awake hostile that has lost sight of the member remember where it last saw them."""
    state, member = turn.state, turn[who]
    for hostile in state.hostiles:
        if hostile.is_alert and not sight.sees(state, hostile, member):
            seen = (cell for cell in reversed(trail) if sight.sees(state, hostile, replace(member, at=cell)))
            if (last := next(seen, None)) is not None:
                turn.emit(ev.Tracked(hostile.id, last))


def _pull_along(turn: Turn, friend: str, trail: list[Cell]) -> None:
    """Move a dragged friend to the cell behind whoever drags them, or else any beside."""
    state = turn.state
    shut = sight.barriers(state) | {at for at, door in state.doors.items() if door == "closed"}
    beside = [cell for cell in (trail[-2], *wreck.steps(state.wreck.tiles)[trail[-1]]) if cell not in shut]
    if cells := sight.standing_room(state, turn[friend], beside):
        turn.emit(ev.Stepped(friend, cells[0], "dragged"))


class Walk(Order, frozen=True):
    """Walks to a cell. It halts on sighting a new hostile, or one that it would end beside.

    It first gets clear of any that it meant to pass. Going beyond Move spends the action on a Second Move.
    """

    verb = "move"
    cost = "move"
    to: Cell

    def own_objection(self, state: State, member: Figure) -> str | None:
        if "stuck" in member.statuses:
            return f"{member.sheet.name} is stuck"
        if self.to == member.at:
            return f"{member.sheet.name} is already there"
        if self.to not in destinations(state, member)[1]:
            return f"{member.sheet.name} cannot get to {wreck.cell_name(self.to)} and stop there"
        return None

    def resolve(self, turn: Turn) -> None:
        who = self.who
        if not combat.break_away(turn, who):
            # With the first move gone, this try was the Second Move.
            _spend(turn, who, 0 if turn.state.activation_of(who).moves else 1)
            _stop(turn, who)
            return
        reach, cells = destinations(turn.state, turn[who])
        if self.to not in cells:  # Breaking away pushed someone into the way.
            _spend(turn, who, 0)
            return
        start = turn[who]
        friend = start.dragging if is_dragging(turn.state, start) else None
        if not (path := _as_far_as_clear(turn.state, start, reach.path(self.to))):
            _spend(turn, who, 1)
            _stop(turn, who)
            return
        walked, has_halted = self._go(turn, path)
        trail = [start.at, *walked]
        _leave_tracks(turn, who, trail)
        if friend:
            _pull_along(turn, friend, trail)
        cost = sum(_step_cost(turn.state, cell) for cell in walked)
        _spend(turn, who, cost * (_drag_cost(start) if friend else 1))
        has_arrived_for_good = turn.state.activation_of(who).spent and not has_halted
        if has_arrived_for_good and turn.state.wreck.tiles[turn[who].at] != wreck.EXIT:
            turn.emit(ev.Finished(who))

    def _go(self, turn: Turn, path: list[Cell]) -> tuple[list[Cell], bool]:
        """Walk a path. Returns the part that was walked, and whether it was cut short."""
        start, known, must_halt = turn.state, as_known(turn.state), False
        beside = (h for h in start.hostiles if h.is_up and sight.touches(start, path[-1], h.at))
        lurking = [hostile for hostile in beside if hostile.id not in known.figures]
        for count, (cell, is_running) in enumerate(_paced(start, start.figures[self.who], path), start=1):
            turn.enter(self.who, cell)
            alarm.notice(turn, self.who, is_running)
            must_halt |= turn.state.spotted != start.spotted
            must_halt |= any(sight.sees(turn.state, turn[self.who], hostile) for hostile in lurking)
            is_passing = any(h.is_up and sight.touches(start, cell, h.at) for h in known.hostiles)
            if must_halt and not is_passing and sight.standing_room(turn.state, turn[self.who], [cell]):
                return path[:count], True
        return path, must_halt


class Jump(Order, frozen=True):
    verb = "jump"
    test = ("AGI", "jump")
    cost = "move"
    reach = WIDEST_JUMP + 1
    to: Cell

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        tiles = state.wreck.tiles
        sides = [
            wreck.shifted(gap, *way)
            for gap in wreck.cells_of(tiles, wreck.GAP)
            for way in ((0, 1), (0, -1), (1, 0), (-1, 0))
        ]
        return (cls(member.id, cell) for cell in sides if cell is not None and cell in wreck.steps(tiles))

    def focus(self, state: State) -> Cell:
        return self.to

    def own_objection(self, state: State, member: Figure) -> str | None:
        (x1, y1), (x2, y2) = wreck.XY[member.at], wreck.XY[self.to]
        over = wreck.between(member.at, self.to)
        if (x1 != x2 and y1 != y2) or not over or any(state.wreck.tiles[cell] != wreck.GAP for cell in over):
            return "a jump goes straight over a gap, from its edge"
        can_land = self.to in wreck.steps(state.wreck.tiles) and self.to not in sight.barriers(state)
        if not (can_land and sight.standing_room(state, member, [self.to])):
            return "there is no room to land"
        if len(over) > WIDEST_JUMP or wreck.distance(member.at, self.to) > moves_left(state, member)[1]:
            return "it is too far"
        if sight.engaged_with(state, member) or is_dragging(state, member):
            return "there is no jumping in melee, or while dragging"
        return None

    def resolve(self, turn: Turn) -> None:
        _spend(turn, self.who, wreck.distance(turn[self.who].at, self.to))
        outcome = self.roll(turn)
        if dice.passed(outcome):
            turn.enter(self.who, self.to, "jump")
            return
        turn.hurt(self.who, GAP_DEPTH, "fall")
        if outcome == "fumble":
            turn.injure(self.who)
        _stop(turn, self.who)


class Boost(Order, frozen=True):
    """Buys an extra move for 1 oxygen, once a round. Its noise raises the alarm."""

    verb = "boost"
    cost = "move"

    def own_objection(self, state: State, member: Figure) -> str | None:
        if state.activation_of(self.who).boosted:
            return "the extra move is once a round"
        if "stuck" in member.statuses:
            return f"{member.sheet.name} is stuck"
        return None if member.oxygen else f"{member.sheet.name} has no oxygen"

    def alarm_raised(self, state: State) -> int:
        return alarm.RISES["oxygen"]

    def resolve(self, turn: Turn) -> None:
        member, activation = turn[self.who], turn.state.activation_of(self.who)
        alarm.raise_alarm(turn, "oxygen")
        turn.emit(ev.Breathed(self.who, member.oxygen - 1, "extra move"))
        moves = activation.moves + member.profile.move
        turn.emit(ev.Activated(replace(activation, moves=moves, boosted=True)))


class Drag(ForFriend, frozen=True):
    """Take hold of a Downed friend, who then comes along at half speed."""

    verb = "drag"
    test = ("STR", "drag")
    can_be_retried = True

    def friend_objection(self, state: State, member: Figure, friend: Figure) -> str | None:
        if member.dragging == friend.id and is_dragging(state, member):
            return f"{member.sheet.name} has hold already"
        return None if friend.fate == "downed" else f"{friend.sheet.name} is not Downed"

    def resolve(self, turn: Turn) -> None:
        if self.passes(turn):
            turn.emit(ev.Gripped(self.who, self.friend))


class Release(Order, frozen=True):
    """Let go of whoever is being dragged."""

    verb = "release"
    cost = "free"

    def own_objection(self, state: State, member: Figure) -> str | None:
        return None if is_dragging(state, member) else f"{member.sheet.name} is dragging nobody"

    def resolve(self, turn: Turn) -> None:
        turn.emit(ev.Gripped(self.who, None))


class Leave(Order, frozen=True):
    """Board the shuttle from an airlock, with anyone being dragged."""

    verb = "leave"
    cost = "free"

    def own_objection(self, state: State, member: Figure) -> str | None:
        if state.wreck.tiles[member.at] != wreck.EXIT:
            return f"{member.sheet.name} is not in an airlock"
        return f"{member.sheet.name} is stuck" if "stuck" in member.statuses else None

    def resolve(self, turn: Turn) -> None:
        member = turn[self.who]
        if not combat.break_away(turn, self.who):
            turn.emit(ev.Finished(self.who))
            return
        if member.dragging and is_dragging(turn.state, member):
            turn.emit(ev.Left(member.dragging, "extracted"))
        turn.emit(ev.Left(self.who, "extracted"))


class End(Order, frozen=True):
    verb = "end"
    cost = "free"

    def resolve(self, turn: Turn) -> None:
        turn.emit(ev.Finished(self.who))


class Undo(Action, frozen=True):
    verb = "undo"

    def objection(self, state: State) -> str | None:
        latest = state.latest
        if latest is None or latest.action.split()[1:2] != [Walk.verb]:
            return "only a move can be undone, and only straight away"
        has_shown = {h.id for h in sight.threats(state)} - {h.id for h in sight.threats(latest.before)}
        is_final = latest.rolls or latest.revealed or has_shown
        return "that move rolled or revealed something" if is_final else None

    def play(self, turn: Turn) -> None:
        turn.emit(ev.TakenBack())
