"""Takes the whole squad to a landmark, one order at a time, while nothing needs the player.

The member in front goes first in each round, unless badly hurt. Only they open a door or enter a new room,
and only while the whole squad is near and has its actions. The rest close up behind.
"""

from collections.abc import Iterator
from functools import cached_property

from tui_salvage.ai.boarding import paths
from tui_salvage.ai.boarding.autoplay import BADLY_HURT
from tui_salvage.ai.boarding.paths import Landmark, advance, distances, is_late, steps_left
from tui_salvage.boarding.events import Finished
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.orders.handling import Take
from tui_salvage.boarding.orders.moving import End, Leave, destinations, moves_left, woken_by
from tui_salvage.boarding.orders.options import PossibleOrder, Reach
from tui_salvage.boarding.orders.working import Crack, Diagnose, Hack, Loot, Repair, Strip, Weld
from tui_salvage.boarding.sight import threats
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import FAR, Cell, distance, steps

ARRIVED = "a member has arrived"
CONTACT = "a hostile is in sight"
NO_HEADWAY = "nobody would get nearer in this round"
SPLIT = "some have had their turn in this round"
LEAD = 3
"""How far anyone may get ahead of the squad's last member."""
TORCH_LEAD = 4
"""In the dark, a member with a torch goes first from up to this far behind."""
DOOR_SLACK = 1
"""A door stays shut until everyone is within a move and this many cells of it."""
_WORK = (Hack, Repair, Weld, Crack, Loot, Diagnose, Strip, Take)


class Trip:
    """The squad on its way to a landmark, at one moment. Someone must be ready."""

    def __init__(self, state: State, landmark: Landmark) -> None:
        self.state, self.landmark = state, landmark
        self.left = distances(state, landmark.spots)
        self.far = {m.id: steps_left(state, self.left, m.at) for m in state.crew if m.is_up}
        is_dark = "darkness" in state.contract.condition
        begun = state.activation.who if state.activation else None

        def turn_order(member: Figure) -> tuple[bool, int]:
            lead = TORCH_LEAD * (is_dark and member.effects["torch"]) - LEAD * (member.sheet.hp <= BADLY_HURT)
            return member.id != begun, self.far[member.id] - lead

        self.member = min(state.ready, key=turn_order)
        self.is_point = len(state.ready) == len(self.far)
        """Whether this member is the first to act in the round."""

    @cached_property
    def hindrance(self) -> str | None:
        """Why the squad cannot travel."""
        state = self.state
        if reason := _contact(state) or _trouble(state):
            return reason
        if any(self.far[member.id] == FAR for member in state.ready):
            through = distances(state, self.landmark.spots, avoiding=())
            return "fire is in the way" if all(m.at in through for m in state.ready) else "the way is shut"
        if self.landmark.is_exit and (slow := next(filter(self._misses_the_shuttle, state.ready), None)):
            return f"{slow.sheet.name} would miss the shuttle{' without extra moves' * bool(slow.oxygen)}"
        if self._work is None and not self.landmark.is_exit:
            if any(self.far[member.id] == 0 for member in state.ready):
                return ARRIVED
            if any(is_late(state, member, with_oxygen=True) for member in state.ready):
                return "time is short"
        return ARRIVED if self._work and not self._work.approach else None

    def _misses_the_shuttle(self, member: Figure) -> bool:
        later = paths.range_left(self.state, member) + paths.SPARE_STEPS
        return self.far[member.id] > moves_left(self.state, member)[1] + later

    @cached_property
    def obstacle(self) -> str | None:
        """Why the squad should not set off: a hindrance, or a trip that would only end everyone's turn."""
        if self.hindrance or not isinstance(self.next_order(), End):
            return self.hindrance
        if self.is_point and (sleepers := self._sleepers_in_the_way()):
            return f"the way on would wake {' and '.join(sleeper.id for sleeper in sleepers)}"
        state = Finished(self.member.id).apply(self.state)
        if state.ready and not Trip(state, self.landmark).obstacle:
            return None
        return NO_HEADWAY if self.is_point else SPLIT

    def _sleepers_in_the_way(self) -> list[Figure]:
        """Whom the member would wake, if no quiet step is nearer the landmark."""
        state, member = self.state, self.member
        walk = advance(state, member, self.left, paths.stops(state, member))
        if walk is None or advance(state, member, self.left, paths.quiet_stops(state, member)):
            return []
        return woken_by(state, member, destinations(state, member)[0].path(walk.to))

    @cached_property
    def door(self) -> Cell | None:
        """The closed door to a new room that the next order would open."""
        if self.hindrance or self._work or self._is_running or not self.is_point:
            return None
        door = next((at for at in self._way_on(self.member.at) if at in self._doors_to_the_unknown), None)
        if door is None or self.far[self.member.id] - self.left[door] > self._first_move:
            return None
        others = (member for member in self.state.ready if member != self.member)
        is_closed_up = all(self.far[m.id] - self.left[door] <= m.profile.move + DOOR_SLACK for m in others)
        return door if is_closed_up else None

    def next_order(self) -> Action:
        """The order that takes the trip on. The squad must have no hindrance."""
        state, member, leave = self.state, self.member, Leave(self.member.id)
        if self._work and self._work.approach:
            return self._work.approach
        if self.landmark.is_exit and not leave.objection(state):
            return leave
        if self._is_running:
            return advance(state, member, self.left, paths.stops(state, member)) or End(member.id)
        reach = destinations(state, member)[0]
        # The few cells beside a breach are left to whoever can weld it.
        is_idle_hand = self.landmark.name.startswith("breach") and not member.effects["welder"]
        safe = {
            cell: cost
            for cell, cost in paths.quiet_stops(state, member).items()
            if self._is_safe(reach.path(cell)) and not (is_idle_hand and cell in self.landmark.spots)
        }
        front = state.figures[min(self.far, key=self.far.__getitem__)]
        if front not in state.ready and self.far[front.id] < self.far[member.id]:
            # Two ways to the landmark may be as short, and the squad must take the same.
            behind = distances(state, [front.at])
            gap = min(LEAD, behind.get(member.at, FAR))
            near = {cell: cost for cell, cost in safe.items() if behind.get(cell, FAR) <= gap}
            return advance(state, member, *((self.left, near) if near else (behind, safe))) or End(member.id)
        to_go = {m.id: moves_left(state, m)[1] for m in state.ready}
        rear = max((far - to_go.get(who, 0) for who, far in self.far.items() if far < FAR), default=0)
        return advance(state, member, self.left, safe, rear - LEAD) or End(member.id)

    @property
    def _first_move(self) -> int:
        return moves_left(self.state, self.member)[0] * (not self.state.activation_of(self.member.id).spent)

    @cached_property
    def _is_running(self) -> bool:
        """Whether time is so short that each member runs for the shuttle alone."""
        return self.landmark.is_exit and any(is_late(self.state, member) for member in self.state.ready)

    @cached_property
    def _unknown(self) -> set[Cell]:
        """The cells of the rooms that nobody has entered."""
        rooms = (room.cells for room in self.state.wreck.rooms)
        stood = self.state.trodden | {member.at for member in self.state.crew}
        return {cell for cells in rooms if stood.isdisjoint(cells) for cell in cells}

    @cached_property
    def _doors_to_the_unknown(self) -> set[Cell]:
        rooms = {cell for room in self.state.wreck.rooms for cell in room.cells}
        return {
            door
            for door, how in self.state.doors.items()
            if how == "closed" and next((c for c in self._way_on(door) if c in rooms), None) in self._unknown
        }

    def _way_on(self, cell: Cell) -> Iterator[Cell]:
        """A shortest way from a cell to the landmark."""
        near = steps(self.state.wreck.tiles)
        while 0 < steps_left(self.state, self.left, cell) < FAR:
            cell = min(near[cell], key=lambda step: self.left.get(step, FAR))
            yield cell

    def _is_safe(self, path: list[Cell]) -> bool:
        """Whether anything that a walk turns up will find the squad with its actions in hand."""
        if any(cell in self._doors_to_the_unknown and cell != self.door for cell in path):
            return False
        front = min(self.far.values())
        is_ahead = bool(path) and self.left.get(path[-1], FAR) < front < self.far[self.member.id]
        return self.is_point or (not is_ahead and self._unknown.isdisjoint(path))

    @cached_property
    def _work(self) -> PossibleOrder | None:
        """The best that anyone could do at the landmark in this activation. Whoever has begun must finish."""
        state, at = self.state, self.landmark.at
        workers = [self.member] if state.activation else state.ready
        found = [
            option
            for member in workers
            if distance(member.at, at) <= member.profile.move + Hack.reach
            for kind in _WORK
            for order in kind.candidates(state, member)
            if order.focus(state) == at
            and (option := Reach(state, member).option(order))
            and all(option.state.doors[door] == "closed" for door in self._doors_to_the_unknown)
        ]
        return max(found, key=lambda o: (o.check.odds if o.check else 1, not o.approach), default=None)


def _contact(state: State) -> str | None:
    is_new = bool(state.latest and state.latest.before.spotted != state.spotted)
    return CONTACT if any(is_new or hostile.is_alert for hostile in threats(state)) else None


def _trouble(state: State) -> str | None:
    """An ailment that should stop the squad. Only one that they can mend counts, or none could go on."""
    aboard = [member for member in state.crew if member.is_aboard]
    has_medkit = any(member.effects["medkit"] for member in aboard)
    has_patch = any(member.effects["patch"] for member in aboard if member.is_up)
    mendable = ("burning", "bleeding", "poisoned") if has_medkit else ("burning",)
    for member in aboard:
        name = member.sheet.name
        if member.fate == "downed" and has_medkit and not member.effects["android"]:
            return f"{name} is Downed"
        if member.is_up and (status := next((s for s in mendable if s in member.statuses), None)):
            return f"{name} is {status}"
        if member.is_up and member.breached and has_patch:
            return f"{name}'s suit is breached"
    return None
