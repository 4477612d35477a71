"""Plays the crew from what the player can see. It remembers nothing, and never claims an Expense."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from tui_salvage.ai.boarding.fighting import best_attack, loaded_guns, threats
from tui_salvage.ai.boarding.landmarks import goals
from tui_salvage.ai.boarding.paths import (
    FAR,
    Distances,
    advance,
    beside,
    distances,
    is_late,
    lead_limit,
    range_left,
    steps_left,
    stops,
)
from tui_salvage.boarding.grid import Cell, distance
from tui_salvage.boarding.options import Option, standing_at
from tui_salvage.boarding.orders.aiding import Cure, Douse, Heal, Patch, Reboot
from tui_salvage.boarding.orders.attacking import Reload, Unjam
from tui_salvage.boarding.orders.base import Action, Order
from tui_salvage.boarding.orders.handling import Take
from tui_salvage.boarding.orders.moving import Boost, End, Leave, Walk, moves_left
from tui_salvage.boarding.orders.working import Diagnose, Hack, Loot, Repair, Strip, Weld
from tui_salvage.boarding.rounds import GOAL_ITEMS
from tui_salvage.boarding.sight import engaged_with
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import LAST_ROUND

WORK_UNDER_FIRE_FROM = 7
"""The round from which the job comes before the fight."""
LOOTING_ROUNDS = 3
"""The rounds that a member must have to spare to stop for loot."""
KEPT_OXYGEN = 2
"""What it holds back against a breach, unless it is running for the shuttle."""


def choose(state: State) -> Action:
    """A legal order, whenever someone is ready."""
    ready = state.ready
    begun = [member for member in ready if state.activation and state.activation.who == member.id]
    return choose_for(state, (begun[0] if begun else min(ready, key=lambda m: _turn_order(state, m))).id)


def _turn_order(state: State, member: Figure) -> tuple[bool, bool, bool]:
    """Those in melee step clear so that friends can shoot, the torch lights the way, and the medic waits."""
    return not engaged_with(state, member), not member.effects["torch"], bool(member.effects["medkit"])


def choose_for(state: State, who: str) -> Action:
    """A legal order for a member who is ready. Where a deed needs an approach, the walk comes first."""
    return next(filter(None, _Outlook(state, state.figures[who]).wishes()), End(who))


def _first_step(option: Option | None) -> Order | None:
    return (option.approach or option.order) if option else None


class _Outlook:
    """One member's view of one moment."""

    def __init__(self, state: State, member: Figure) -> None:
        self.state, self.member = state, member
        self.enemies = threats(state)
        self.goals = goals(state)
        self.way_out = distances(state, state.wreck.exits)
        self.range = range_left(state, member, with_oxygen=True)
        self.has_action = not state.activation_of(member.id).spent

    def wishes(self) -> Iterator[Order | None]:
        """What it would like to do, the most pressing first."""
        state, member = self.state, self.member
        has_prize = any(member.sheet.item(key) for key in GOAL_ITEMS.values())
        if is_late(state, member, with_oxygen=True) or (has_prize and self._can_get_out()):
            yield self._withdraw(is_urgent=True)
        if self.has_action:
            yield self._first_aid()
            if state.round >= WORK_UNDER_FIRE_FROM or not self.enemies:
                yield self._work()
            if self.enemies and (self.goals or not self._can_get_out()):
                yield _first_step(best_attack(state, member, self.enemies, self.stands))
                yield self._work()
            yield self._rearm()
            if not self.enemies:
                yield self._best(self._candidates(Patch, Cure))
                yield self._loot()
        yield self._go_to_the_fallen()
        if self.goals:
            yield self._press_on()
        else:
            yield self._withdraw(is_urgent=has_prize)

    @cached_property
    def stops(self) -> dict[Cell, int]:
        return stops(self.state, self.member)

    @cached_property
    def safe_stops(self) -> dict[Cell, int]:
        """Those from which it could still catch the shuttle."""
        return {
            cell: cost
            for cell, cost in self.stops.items()
            if not cost or self.way_out.get(cell, FAR) <= self.range
        }

    @cached_property
    def stands(self) -> dict[Cell, int]:
        """Those that leave it its action, the nearest first."""
        most = moves_left(self.state, self.member)[0]
        return {cell: cost for cell, cost in self.safe_stops.items() if cost <= most}

    # Deeds

    def _candidates(self, *kinds: type[Order]) -> Iterator[Order]:
        return (order for kind in kinds for order in kind.candidates(self.state, self.member))

    def _best(self, orders: Iterable[Order]) -> Order | None:
        """The first step of the one with the best odds."""
        found = [option for order in orders if (option := self._option(order))]
        return _first_step(max(found, key=lambda o: o.check.odds if o.check else 1, default=None))

    def _option(self, order: Order) -> Option | None:
        state, member = self.state, self.member
        if order.objection(state) is None:
            return Option(order, None, order.check(state), state)
        focus = order.focus(state)
        if focus is None or distance(member.at, focus) > moves_left(state, member)[0] + order.reach:
            return None
        # What cannot be done even from on top of it needs no search for a stand.
        if order.objection(standing_at(state, member, focus)):
            return None
        for cell, cost in self.stands.items():
            if cost and distance(cell, focus) <= order.reach:
                there = standing_at(state, member, cell, cost)
                if order.objection(there) is None:
                    return Option(order, Walk(member.id, cell), order.check(there), there)
        return None

    def _takes(self, keys: Iterable[str]) -> Iterator[Order]:
        wanted = set(keys)
        return (take for take in Take.candidates(self.state, self.member) if take.item in wanted)

    def _first_aid(self) -> Order | None:
        crew = self.state.crew
        if any(member.is_aboard and not member.is_up for member in crew):
            medkit = () if self.member.effects["medkit"] else ("medkit",)
            if aid := self._best([*self._candidates(Heal, Reboot), *self._takes(medkit)]):
                return aid
        return self._best(Douse(self.member.id, m.id) for m in crew if m.is_up and "burning" in m.statuses)

    def _work(self) -> Order | None:
        state, member = self.state, self.member
        places = {goal.at for goal in self.goals}
        if state.contract.objective == "purge" or not places:
            return None
        tools = () if member.effects["welder"] else ("welder",)
        orders = [*self._candidates(Hack, Repair, Weld), *self._takes((*GOAL_ITEMS.values(), *tools))]
        return self._best(order for order in orders if order.focus(state) in places)

    def _rearm(self) -> Order | None:
        state, member = self.state, self.member
        if loaded_guns(state, member):
            return None
        guns = [key for key, weapon in state.catalogue.weapons.items() if weapon.range and not weapon.shots]
        return self._best([*self._candidates(Reload, Unjam), *self._takes(guns)])

    def _loot(self) -> Order | None:
        state, member = self.state, self.member
        journey = self.way_out.get(member.at, FAR)
        if self.goals:
            # Each piece of work is allowed a round of its own, and as long again to get to the next.
            goal = self.goals[0]
            there = steps_left(state, distances(state, goal.spots), member.at)
            journey = there + min(self.way_out.get(spot, FAR) for spot in goal.spots)
        rounds = journey / (2 * member.profile.move) + 2 * len(self.goals)
        if LAST_ROUND - state.round - rounds < (LOOTING_ROUNDS if self.goals else 1):
            return None
        return self._best(self._candidates(Loot, Diagnose, Strip))

    # Moves

    def _can_get_out(self) -> bool:
        return self.way_out.get(self.member.at, FAR) <= moves_left(self.state, self.member)[1]

    def _boost(self, kept: int) -> Order | None:
        boost = Boost(self.member.id)
        return boost if self.member.oxygen > kept and boost.objection(self.state) is None else None

    def _withdraw(self, is_urgent: bool) -> Order | None:
        state, member = self.state, self.member
        leave = Leave(member.id)
        if leave.objection(state) is None:
            return leave
        if is_urgent and not self._can_get_out() and (boost := self._boost(0)):
            return boost
        return advance(state, member, self.way_out, self.stops)

    def _go_to_the_fallen(self) -> Order | None:
        state, member = self.state, self.member
        fallen = [
            friend
            for friend in state.crew
            if friend.is_aboard
            and friend.fate == "downed"
            and not friend.effects["android"]
            and (member.effects["medkit"] or friend.effects["medkit"])
        ]
        if not fallen:
            return None
        left = distances(state, [cell for friend in fallen for cell in beside(state, friend.at)])
        return advance(state, member, left, self.safe_stops)

    def _press_on(self) -> Order | None:
        state, member = self.state, self.member
        left = self._heading()
        limit = lead_limit(state, left) if state.round < WORK_UNDER_FIRE_FROM else 0
        is_behind = steps_left(state, left, member.at) - moves_left(state, member)[1] >= max(1, limit + 3)
        if is_behind and not state.activation_of(member.id).moved and (boost := self._boost(KEPT_OXYGEN)):
            return boost
        return advance(state, member, left, self.safe_stops, limit)

    def _heading(self) -> Distances:
        state = self.state
        if self.enemies and state.contract.objective == "purge":
            return distances(state, [enemy.at for enemy in self.enemies])
        return distances(state, self.goals[0].spots)
