"""Plays the crew from what the player can see. It remembers nothing, and never claims an Expense."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from tui_salvage.ai.boarding import fighting, paths
from tui_salvage.ai.boarding.paths import Distances, Landmark
from tui_salvage.ai.job_habits import JobHabit
from tui_salvage.boarding.orders import aiding, attacking, handling, moving, working
from tui_salvage.boarding.orders.base import Action, Order
from tui_salvage.boarding.orders.options import PossibleOrder, options
from tui_salvage.boarding.rounds import GOAL_ITEMS, prize_carrier
from tui_salvage.boarding.sight import engaged_with, guards_of, threats
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import FAR, LAST_ROUND, Cell

LOOTING_ROUNDS = 1
"""The rounds that a member must have to spare to stop for loot."""
BADLY_HURT = 3
_INSTEAD = {("purge", "rush"): "fight", ("purge", "run-past"): "fight", ("vault", "sensible"): "sneak"}
"""Nobody can run past the hostiles that a Purge is about, and a Brute is best left asleep."""


def choose(state: State, habit: JobHabit = "sensible") -> Action:
    """Choose a legal order for the crew. Someone must be ready."""
    begun = [member for member in state.ready if state.activation and state.activation.who == member.id]
    member = begun[0] if begun else min(state.ready, key=lambda m: _turn_order(state, m))
    return next(filter(None, _Situation(state, member, habit).wishes()), moving.End(member.id))


def _turn_order(state: State, member: Figure) -> tuple[bool, bool, bool]:
    """A key for who should act first.

    Those in melee step clear so that friends can shoot, the torch lights the way, and the medic waits.
    """
    return not engaged_with(state, member), not member.effects["torch"], bool(member.effects["medkit"])


def _first_step(option: PossibleOrder | None) -> Order | None:
    return (option.approach or option.order) if option else None


def _surest(found: Iterable[PossibleOrder]) -> Order | None:
    """The first step of whichever order has the best odds."""
    return _first_step(max(found, key=lambda option: option.check.odds if option.check else 1, default=None))


class _Situation:
    """What one member can see and reach at one moment, and the orders that follow from it."""

    def __init__(self, state: State, member: Figure, habit: JobHabit) -> None:
        self.state, self.member = state, member
        self.habit = _INSTEAD.get((state.contract.objective, habit), habit)
        self.goals = paths.goals(state)
        self.way_out = paths.distances(state, state.wreck.exits)
        self.enemies = [enemy for enemy in threats(state) if self._minds(enemy)]
        self.range = paths.range_left(state, member, with_oxygen=True)

    def _minds(self, enemy: Figure) -> bool:
        """Whether the habit is to fight this one."""
        state, habit = self.state, self.habit
        if habit == "run-past":
            return False
        if any(enemy in guards_of(state, goal.at) for goal in self.goals[:1]):
            return True
        if habit in ("ambush", "sneak") and enemy.effects["patrols"]:
            return any(other.is_crew for other in engaged_with(state, enemy))
        return habit != "rush" and (enemy.is_alert or habit != "sneak")

    def wishes(self) -> Iterator[Order | None]:
        """The orders that the member would like to give, the most pressing first."""
        state, member = self.state, self.member
        carrier = prize_carrier(state)
        has_prize, is_escort = carrier == member, carrier not in (None, member)
        if paths.is_late(state, member, with_oxygen=True) or (has_prize and self._can_get_out()):
            yield self._withdraw(is_urgent=True)
        if not state.activation_of(member.id).spent:
            yield self._first_aid()
            yield self._work()
            if self.goals or is_escort or not self._can_get_out():
                yield self._attack(self.enemies) if self.enemies else None
                yield self._rearm()
            if not threats(state):
                yield _surest([*self._options(aiding.Patch, aiding.Cure), *self._healing(BADLY_HURT)])
                yield self._loot()
        yield self._go_to_the_fallen()
        if self.goals:
            yield self._press_on()
        elif not (is_escort and member.at in state.wreck.exits):
            yield self._withdraw(is_urgent=has_prize)

    @cached_property
    def safe_stops(self) -> dict[Cell, int]:
        """The cells to stop on from which the member could still catch the shuttle."""
        is_careful = self.habit in ("sensible", "ambush", "sneak")
        is_wary = is_careful and (self.habit == "sneak" or not any(enemy.is_alert for enemy in self.enemies))
        stops = (paths.quiet_stops if is_wary else paths.stops)(self.state, self.member)
        return {at: cost for at, cost in stops.items() if not cost or self.way_out.get(at, FAR) <= self.range}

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
        takes = self._options(handling.Take) if keys else ()
        return (take for take in takes if isinstance(take.order, handling.Take) and take.order.item in keys)

    def _healing(self, up_to: int) -> Iterator[PossibleOrder]:
        """The ways to heal those who have no more than so many HP."""
        hurt = [aiding.Heal(self.member.id, m.id) for m in self.state.crew if m.sheet.hp <= up_to]
        return (option for option in self._options(aiding.Heal) if option.order in hurt)

    def _attack(self, enemies: list[Figure]) -> Order | None:
        attack = fighting.best_attack(self.state, self.member, enemies, self.stands, self._heading())
        return _first_step(attack)

    def _first_aid(self) -> Order | None:
        is_anyone_down = any(member.is_aboard and not member.is_up for member in self.state.crew)
        medkit = ("medkit",) if is_anyone_down and not self.member.effects["medkit"] else ()
        aid = [*self._healing(up_to=0), *self._options(aiding.Reboot), *self._takes(*medkit)]
        return _surest(aid or self._options(aiding.Douse))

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
        if attacking.usable_guns(self.state, self.member):
            return None
        guns = {key: gun for key, gun in self.state.catalogue.weapons.items() if gun.range}
        lying = (item for items in self.state.floor.values() for item in items if item.key in guns)
        dropped = self._takes(*(item.key for item in lying if item.left and not item.found))
        never_empty = self._takes(*(key for key, gun in guns.items() if not gun.shots))
        return _surest([*self._options(attacking.Reload, attacking.Unjam), *dropped, *never_empty])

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
        return not paths.stops(self.state, self.member).keys().isdisjoint(self.state.wreck.exits)

    def _boost(self) -> Order | None:
        boost = moving.Boost(self.member.id)
        return boost if boost.objection(self.state) is None else None

    def _withdraw(self, is_urgent: bool) -> Order | None:
        state, member = self.state, self.member
        leave = moving.Leave(member.id)
        if leave.objection(state) is None:
            return leave
        way = paths.way_round(state, member, state.wreck.exits)
        walk = paths.advance(state, member, way, paths.stops(state, member))
        return (walk and is_urgent and not self._can_get_out() and self._boost()) or walk

    def _go_to_the_fallen(self) -> Order | None:
        state, member = self.state, self.member
        downed = (m for m in state.crew if m.is_aboard and m.fate == "downed" and not m.effects["android"])
        fallen = [friend for friend in downed if member.effects["medkit"] or friend.effects["medkit"]]
        left = paths.distances(state, [cell for friend in fallen for cell in paths.beside(state, friend.at)])
        return paths.advance(state, member, left, self.safe_stops)

    def _press_on(self) -> Order | None:
        state, member, left = self.state, self.member, self._heading()
        is_far = paths.steps_left(state, left, member.at) > moving.moves_left(state, member)[1]
        if self.habit in ("rush", "run-past") and is_far and (boost := self._boost()):
            return boost
        walk = paths.advance(state, member, left, self.safe_stops)
        front = min(paths.steps_left(state, left, friend.at) for friend in state.crew if friend.is_up)
        is_barred = walk is None and 0 < front == paths.steps_left(state, left, member.at)
        if is_barred and self.habit == "sneak" and not state.activation_of(member.id).moved:
            # Not even the member in front has a quiet way on.
            return self._attack(threats(state))
        return walk

    def _heading(self) -> Distances:
        state = self.state
        if not self.goals:
            return self.way_out
        if self.enemies and state.contract.objective == "purge":
            return paths.distances(state, [enemy.at for enemy in self.enemies])
        return paths.distances(state, self.goals[0].spots)
