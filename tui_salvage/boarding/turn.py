"""Carries one action forward, recording each event and roll as it happens."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from tui_salvage.boarding import catalogue
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.checks import stat_check
from tui_salvage.boarding.dice import Check, CheckResult, Purpose, passed, stress_from
from tui_salvage.boarding.state import Figure, Roll, State
from tui_salvage.boarding.wreck import CRATE, Cell, distance
from tui_salvage.core.chance import Chance

T = TypeVar("T")

GRIEF_RANGE = 6
FAILED_MORALE_STRESS = 2


class Turn:
    def __init__(self, state: State, chance: Chance) -> None:
        self.state = state
        self.chance = chance
        self.events: list[ev.Event] = []
        self._settled: deque[ev.Rolled] = deque()

    def __getitem__(self, who: str) -> Figure:
        """A figure as it is now. One that was looked up before an event may be stale."""
        return self.state.figures[who]

    def emit(self, event: ev.Event) -> None:
        self.events.append(event)
        self.state = event.apply(self.state)

    # Dice

    def settle(self, rolls: Iterable[ev.Rolled]) -> None:
        """Fix the next rolls, as when an Expense plays an action again."""
        self._settled.extend(rolls)

    def faces(self, sides: int, dice: int) -> tuple[int, ...]:
        return tuple([self.chance.pick(range(1, sides + 1)) for _ in range(dice)])

    def _roll(self, who: str, check: Check, is_test: bool) -> Roll:
        rolled = self._settled.popleft() if self._settled else None
        # An action that was first played under earlier rules may have rolled for other things.
        if rolled is None or (rolled.roll.who, rolled.roll.purpose) != (who, check.purpose):
            faces = self.faces(check.sides, check.dice)
            roll = Roll(who, check.purpose, check.sides, faces, check.modifier)
            rolled = ev.Rolled(roll.judged(check.target) if is_test else roll)
        self.emit(rolled)
        return rolled.roll

    def roll(self, who: str, purpose: str, sides: int, dice: int = 1, bonus: int = 0) -> int:
        check = Check(purpose, (("bonus", bonus),), dice=dice, sides=sides)
        return self._roll(who, check, is_test=False).total

    def pick(self, who: str, purpose: str, table: Sequence[T]) -> T:
        """Roll on a table."""
        return table[self.roll(who, purpose, len(table)) - 1] if len(table) > 1 else table[0]

    def attempt(self, who: str, check: Check) -> Roll:
        roll = self._roll(who, check, is_test=True)
        self.stress(who, stress_from(roll.outcome), "fumble")
        return roll

    def test(self, who: str, check: Check) -> CheckResult:
        outcome = self.attempt(who, check).outcome
        assert outcome is not None
        return outcome

    def passes(self, who: str, stat: catalogue.Stat, purpose: str) -> bool:
        """Roll a plain test of a stat."""
        return passed(self.test(who, stat_check(self.state, self[who], stat, purpose)))

    def stress(self, who: str, by: int, cause: ev.StressCause) -> None:
        if by and self[who].is_crew and self[who].profile.feels_stress and self[who].fate != "dead":
            self.emit(ev.Stressed(who, by, cause))

    # Gear

    def give(self, who: str, key: str, how: ev.Gain) -> None:
        """Give a figure a new item. If there is no slot for it, it lands at their feet."""
        items = catalogue.new_items(self.state.catalogue, key, found=True)
        has_room = catalogue.fits(self.state.catalogue, items[0], self[who].profile)
        for item in items:
            self.emit(ev.Gained(who, item, how) if has_room else ev.Landed(item, self[who].at))

    def lose(self, who: str, item: catalogue.Item, how: ev.Loss, lands_at: Cell | None = None) -> None:
        for part in catalogue.with_other_mode(self.state.catalogue, item, self[who].sheet.gear):
            self.emit(ev.Lost(who, part, how))
            if lands_at is not None:
                self.emit(ev.Landed(part, lands_at))

    def use(self, who: str, item: catalogue.Item, count: int = 1) -> catalogue.Item:
        """Spend an item's shots or uses, and return it as it now is. Only a weapon outlasts its last."""
        if not item.left:
            return item
        used = replace(item, left=item.left - count)
        is_gone = not used.left and item.key not in self.state.catalogue.weapons
        self.emit(ev.Lost(who, item, "used up") if is_gone else ev.Changed(who, item, used, "used"))
        return used

    # Moving

    def enter(self, who: str, cell: Cell, how: ev.Gait = "walk") -> None:
        if self.state.doors.get(cell) == "closed":
            self.emit(ev.DoorChanged(cell, "open"))
        self.emit(
            ev.Stepped(who, cell, "climb" if how == "walk" and self.state.wreck.tiles[cell] == CRATE else how)
        )
        if cell in self.state.fires:
            self.scorch(who)

    # Wounds, nerves and lasting injuries

    def wake(self, who: str, sighting: Cell, is_ambush: bool = False) -> None:
        """Wake a sleeping hostile, and its pack with it. An ambush stuns them."""
        for hostile in () if self[who].is_latecomer else self.state.hostiles:
            if hostile.side == self[who].side and hostile.is_up and hostile.last_sighting is None:
                self.emit(ev.Woke(hostile.id, sighting))
                if is_ambush:
                    self.afflict(hostile.id, "stunned")

    def hurt(self, who: str, hp: int, cause: str, absorbed: int = 0) -> None:
        """Deal damage that is past any armour. At 0 HP a figure is Downed, and any more kills it."""
        was_downed = self[who].fate == "downed"
        if self[who].fate == "dead":
            return
        self.emit(ev.Harmed(who, hp, cause, absorbed))
        if hp and was_downed:
            self.fall(who, dead=True)
        elif hp and not self[who].sheet.hp:
            self.fall(who)

    def fall(self, who: str, dead: bool = False, suffocated: bool = False) -> None:
        figure = self[who]
        self.emit(ev.Died(who) if dead else ev.Downed(who, suffocated))
        if not figure.is_up:
            return
        for friend in self.state.crew if figure.is_crew else ():
            if friend.is_up and distance(friend.at, figure.at) <= GRIEF_RANGE:
                self.stress(friend.id, 1, "friend down")
        # What a hostile held can be picked up.
        for item in figure.sheet.gear if not figure.is_crew else ():
            weapon = self.state.catalogue.weapons.get(item.key)
            if not (weapon and "natural" in weapon.keywords):
                self.lose(who, item, "dropped", figure.at)

    def revive(self, who: str, hp: int) -> None:
        self.emit(ev.Revived(who, max(1, min(hp, self[who].profile.max_hp)), ashore=not self[who].is_aboard))
        for member in self.state.crew:
            if member.dragging == who:
                self.emit(ev.Gripped(member.id, None))

    def afflict(self, who: str, status: catalogue.Status) -> None:
        if self[who].is_up and status not in self[who].statuses:
            self.emit(ev.Afflicted(who, status))

    def resist(self, who: str, stat: catalogue.Stat, purpose: str, status: catalogue.Status) -> None:
        """Give a figure a status, unless it passes a test."""
        figure = self[who]
        is_at_risk = figure.is_up and status not in figure.statuses
        if is_at_risk and not self.passes(who, stat, purpose):
            self.afflict(who, status)

    def scorch(self, who: str) -> None:
        """Test a figure against catching fire, from the Burn keyword or a burning cell."""
        if not self[who].effects["fireproof"]:
            self.resist(who, "TGH", "resist fire", "burning")

    def check_morale(self, who: str) -> None:
        figure = self[who]
        if not figure.is_up:
            return
        if not figure.is_crew:
            if self.roll(who, "Morale", 6, dice=2) > self.state.catalogue.hostiles[figure.sheet.role].morale:
                self.afflict(who, "fleeing")
            return
        outcome = self.test(who, stat_check(self.state, figure, "PRE", "Morale"))
        if not passed(outcome):
            self.stress(who, FAILED_MORALE_STRESS, "morale")
        if outcome == "fumble":
            self.afflict(who, "fleeing")

    def breach_suit(self, who: str) -> None:
        figure = self[who]
        if figure.sheet.suit is None or figure.breached or figure.fate == "dead":
            return
        self.emit(ev.SuitBreached(who))
        self.stress(who, 1, "breach")
        if figure.seals_used < figure.effects["self_seals"]:
            self.emit(ev.SuitSealed(who, by_itself=True))

    def injure(self, who: str) -> None:
        injuries = self.state.catalogue.injuries
        key = self.pick(who, Purpose.INJURY, list(injuries))
        self.emit(ev.Injured(who, key))
        if "swaps_stats" in injuries[key].effects:
            self._swap_stats(who)
        if "loses_gear" in injuries[key].effects:
            self._forget_gear(who)
        if (excess := self[who].sheet.hp - self[who].profile.max_hp) > 0:
            self.emit(ev.Harmed(who, excess, "injury"))

    def _swap_stats(self, who: str) -> None:
        one = self.pick(who, Purpose.STAT, range(len(catalogue.STATS)))
        other = self.pick(
            who, Purpose.STAT, [number for number in range(len(catalogue.STATS)) if number != one]
        )
        stats = list(self[who].sheet.stats)
        stats[one], stats[other] = stats[other], stats[one]
        self.emit(ev.StatsSwapped(who, (stats[0], stats[1], stats[2], stats[3])))

    def _forget_gear(self, who: str) -> None:
        """Lose one piece of the member's own gear."""
        own = [
            item for item in self[who].sheet.gear if not catalogue.belongs_to_job(self.state.catalogue, item)
        ]
        if own:
            self.lose(who, self.pick(who, Purpose.GEAR, own), "forgotten")
