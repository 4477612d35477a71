"""Plays the crew from what the player can see. It remembers nothing, and never claims an Expense."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from tui_salvage.ai.boarding import fighting, paths
from tui_salvage.ai.boarding.paths import Distances, Landmark
from tui_salvage.boarding.orders import aiding, attacking, handling, moving, working
from tui_salvage.boarding.orders.base import Action, Order
from tui_salvage.boarding.orders.options import PossibleOrder, options
from tui_salvage.boarding.rounds import GOAL_ITEMS
from tui_salvage.boarding.sight import engaged_with, threats
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import FAR, LAST_ROUND, Cell

WORK_UNDER_FIRE_FROM = 7
"""The round from which the job comes before the fight."""
LOOTING_ROUNDS = 1
"""The rounds that a member must have to spare to stop for loot."""
BADLY_HURT = 3
KEPT_OXYGEN = 2
"""What it holds back against a breach, unless it is running for the shuttle."""


def choose(state: State) -> Action:
    """Choose a legal order for the crew. Someone must be ready."""
    ready = state.ready
    begun = [member for member in ready if state.activation and state.activation.who == member.id]
    return choose_for(state, (begun[0] if begun else min(ready, key=lambda m: _turn_order(state, m))).id)


def _turn_order(state: State, member: Figure) -> tuple[bool, bool, bool]:
    """A key for who should act first.

    Those in melee step clear so that friends can shoot, the torch lights the way, and the medic waits.
    """
    return not engaged_with(state, member), not member.effects["torch"], bool(member.effects["medkit"])


def choose_for(state: State, who: str) -> Action:
    """A legal order for a member who is ready. Where a deed needs an approach, the walk comes first."""
    return next(filter(None, _Situation(state, state.figures[who]).wishes()), moving.End(who))


def _first_step(option: PossibleOrder | None) -> Order | None:
    return (option.approach or option.order) if option else None


def _surest(found: Iterable[PossibleOrder]) -> Order | None:
    """The first step of whichever order has the best odds."""
    return _first_step(max(found, key=lambda option: option.check.odds if option.check else 1, default=None))


class _Situation:
    """What one member can see and reach at one moment, and the orders that follow from it."""

    def __init__(self, state: State, member: Figure) -> None:
        self.state, self.member = state, member
        self.enemies = threats(state)
        self.goals = paths.goals(state)
        self.way_out = paths.distances(state, state.wreck.exits)
        self.range = paths.range_left(state, member, with_oxygen=True)
        self.has_action = not state.activation_of(member.id).spent

    def wishes(self) -> Iterator[Order | None]:
        """The orders that the member would like to give, the most pressing first."""
        state, member = self.state, self.member
        has_prize = any(member.sheet.item(key) for key in GOAL_ITEMS.values())
        if paths.is_late(state, member, with_oxygen=True) or (has_prize and self._can_get_out()):
            yield self._withdraw(is_urgent=True)
        if self.has_action:
            yield self._first_aid()
            if state.round >= WORK_UNDER_FIRE_FROM or not self.enemies:
                yield self._work()
            if self.enemies and (self.goals or not self._can_get_out()):
                yield _first_step(fighting.best_attack(state, member, self.enemies, self.stands))
                yield self._work()
            yield self._rearm()
            if not self.enemies:
                yield self._mend()
                yield self._loot()
        yield self._go_to_the_fallen()
        if self.goals:
            is_caught_out = self.enemies and not self.has_action and state.round < WORK_UNDER_FIRE_FROM
            yield self._take_cover() if is_caught_out else self._press_on()
        else:
            if not (has_prize or self.enemies):
                yield self._go_looting()
            yield self._withdraw(is_urgent=has_prize)

    @cached_property
    def stops(self) -> dict[Cell, int]:
        return paths.stops(self.state, self.member)

    @cached_property
    def safe_stops(self) -> dict[Cell, int]:
        """The cells to stop on from which the member could still catch the shuttle."""
        return {
            cell: cost
            for cell, cost in self.stops.items()
            if not cost or self.way_out.get(cell, FAR) <= self.range
        }

    @cached_property
    def stands(self) -> dict[Cell, int]:
        """The cells to stop on that leave the member its action, the nearest first."""
        most = moving.moves_left(self.state, self.member)[0]
        return {cell: cost for cell, cost in self.safe_stops.items() if cost <= most}

    # Deeds

    def _options(self, *kinds: type[Order]) -> Iterator[PossibleOrder]:
        for option in options(self.state, self.member, kinds):
            if option.approach is None or option.approach.to in self.stands:
                yield option

    def _takes(self, *keys: str) -> Iterator[PossibleOrder]:
        for option in self._options(handling.Take) if keys else ():
            if isinstance(option.order, handling.Take) and option.order.item in keys:
                yield option

    def _healing(self, up_to: int) -> Iterator[PossibleOrder]:
        """The ways to heal those who have no more than so many HP."""
        for option in self._options(aiding.Heal):
            if (
                isinstance(option.order, aiding.Heal)
                and self.state.figures[option.order.friend].sheet.hp <= up_to
            ):
                yield option

    def _first_aid(self) -> Order | None:
        if any(member.is_aboard and not member.is_up for member in self.state.crew):
            medkit = () if self.member.effects["medkit"] else ("medkit",)
            if aid := _surest(
                [*self._healing(up_to=0), *self._options(aiding.Reboot), *self._takes(*medkit)]
            ):
                return aid
        is_anyone_alight = any("burning" in member.statuses for member in self.state.crew)
        return _surest(self._options(aiding.Douse)) if is_anyone_alight else None

    def _work(self) -> Order | None:
        places = {goal.at for goal in self.goals}
        if self.state.contract.objective == "purge" or not places:
            return None
        tools = () if self.member.effects["welder"] else ("welder",)
        found = [
            *self._options(working.Hack, working.Repair, working.Weld),
            *self._takes(*GOAL_ITEMS.values(), *tools),
        ]
        return _surest(option for option in found if option.order.focus(self.state) in places)

    def _rearm(self) -> Order | None:
        if fighting.loaded_guns(self.state, self.member):
            return None
        guns = [key for key, gun in self.state.catalogue.weapons.items() if gun.range and not gun.shots]
        return _surest([*self._options(attacking.Reload, attacking.Unjam), *self._takes(*guns)])

    def _mend(self) -> Order | None:
        is_needed = self.member.effects["patch"] or self.member.effects["medkit"]
        return (
            _surest([*self._options(aiding.Patch, aiding.Cure), *self._healing(BADLY_HURT)])
            if is_needed
            else None
        )

    def _loot(self) -> Order | None:
        # Each piece of work is allowed a round of its own, and as long again to get to the next.
        if self._spare_rounds(*self.goals[:1]) < LOOTING_ROUNDS + 2 * len(self.goals):
            return None
        return _surest(self._options(working.Crack, working.Loot, working.Diagnose, working.Strip))

    def _spare_rounds(self, via: Landmark | None = None) -> float:
        """The rounds left over after running to the shuttle."""
        state, member = self.state, self.member
        journey = paths.steps_left(state, self.way_out, member.at)
        if via:
            onward = min((self.way_out.get(spot, FAR) for spot in via.spots), default=FAR)
            journey = paths.steps_left(state, paths.distances(state, via.spots), member.at) + onward
        return LAST_ROUND - state.round - journey / (2 * member.profile.move)

    # Moves

    def _can_get_out(self) -> bool:
        return self.way_out.get(self.member.at, FAR) <= moving.moves_left(self.state, self.member)[1]

    def _boost(self, kept: int) -> Order | None:
        boost = moving.Boost(self.member.id)
        return boost if self.member.oxygen > kept and boost.objection(self.state) is None else None

    def _withdraw(self, is_urgent: bool) -> Order | None:
        state, member = self.state, self.member
        leave = moving.Leave(member.id)
        if leave.objection(state) is None:
            return leave
        if is_urgent and not self._can_get_out() and (boost := self._boost(0)):
            return boost
        return paths.advance(state, member, self.way_out, self.stops)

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
        left = paths.distances(state, [cell for friend in fallen for cell in paths.beside(state, friend.at)])
        return paths.advance(state, member, left, self.safe_stops)

    def _take_cover(self) -> Order | None:
        cell = min(self.safe_stops, key=lambda cell: fighting.exposure(self.state, cell, self.enemies))
        return None if cell == self.member.at else moving.Walk(self.member.id, cell)

    def _go_looting(self) -> Order | None:
        places = paths.spoils(self.state)
        if not places or self._spare_rounds(places[0]) < LOOTING_ROUNDS + 1:
            return None
        return paths.advance(
            self.state, self.member, paths.distances(self.state, places[0].spots), self.safe_stops
        )

    def _press_on(self) -> Order | None:
        state, member = self.state, self.member
        left = self._heading()
        limit = paths.lead_limit(state, left) if state.round < WORK_UNDER_FIRE_FROM else 0
        shortfall = paths.steps_left(state, left, member.at) - moving.moves_left(state, member)[1]
        is_behind = shortfall >= max(1, limit + paths.LEAD)
        if is_behind and not state.activation_of(member.id).moved and (boost := self._boost(KEPT_OXYGEN)):
            return boost
        return paths.advance(state, member, left, self.safe_stops, limit)

    def _heading(self) -> Distances:
        state = self.state
        if self.enemies and state.contract.objective == "purge":
            return paths.distances(state, [enemy.at for enemy in self.enemies])
        return paths.distances(state, self.goals[0].spots)
