"""The rules of the match: what follows from each action, as events."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, TypeVar

from tui_salvage.core.actions import IllegalActionError
from tui_salvage.core.chance import Chance
from tui_salvage.core.step import StepOf, without
from tui_salvage.engine import combat
from tui_salvage.engine import events as ev
from tui_salvage.engine.actions import Action, Close, Install, Load, Move, Press, Retreat
from tui_salvage.engine.board import CAMPS, CELLS, FIELD, HALVES, SEATS, SITES, Node, Seat, other
from tui_salvage.engine.components import STOCK, Components, Effect, Mob, Refit
from tui_salvage.engine.legality import check_action
from tui_salvage.engine.pieces import STARTING_DICE, Dice
from tui_salvage.engine.score import leader
from tui_salvage.engine.seeding import seed_node
from tui_salvage.engine.state import EMPTY, Mech, State, unbox

T = TypeVar("T")

REBOOT = 2


class Step(StepOf[Action, ev.Event, State], frozen=True, gc=False):
    pass


def set_up(components: Components, chance: Chance, refits: tuple[Refit, Refit] = (STOCK, STOCK)) -> Step:
    """Lay out a new game. `refits` gives each seat starting values of its own."""
    turn = _Turn(unbox(components), chance)
    for seat in SEATS:
        turn.emit(ev.Deployed(seat, components.start, (STARTING_DICE[seat],), refits[seat]))
    turn.seed(FIELD)
    turn.emit(ev.TurnCame(seat=0, round=1, reboot=0))
    return Step(None, tuple(turn.events), turn.state)


def decide(state: State, action: Action, chance: Chance) -> Step:
    """Play one action up to the next decision. Raises IllegalActionError if it is not allowed."""
    check_action(state, action)
    turn = _Turn(state, chance)
    match action:
        case Move():
            turn.move(action.to)
        case Load() if state.phase == "fight":
            turn.fight(action.dice)
        case Load() if state.phase == "attack":
            turn.emit(ev.Attacked(state.turn, action.dice))
        case Load():
            turn.clash(state.attack, action.dice)
        case Retreat():
            turn.pull_back()
        case Close():
            turn.close()
        case Press():
            turn.press_on()
        case Install():
            turn.install(action.mod, action.over)
    return Step(action, tuple(turn.events), turn.state)


def resign(state: State, seat: Seat) -> Step:
    """End the game with this seat giving up. That is no action, so the step has none."""
    if state.result:
        raise IllegalActionError("cannot resign: the game is over")
    ended = ev.Ended(other(seat), "resignation")
    return Step(None, (ended,), ended.apply(state))


def decisions(steps: Sequence[Step]) -> Iterator[tuple[State, Action, Step]]:
    """Each action of a game, with the state before it and its step."""
    for before, step in pairwise(steps):
        if step.action is not None:
            yield before.state, step.action, step


def move_cost(state: State, origin: Node) -> int:
    """The FUEL to leave a node: more to break off from a mob."""
    return 2 if origin in state.nodes and state.nodes[origin].mob else 1


def turns_to_lose(mech: Mech) -> int:
    """How many of its next turns a mecha will spend rebooting."""
    return mech.reboot - 1 if mech.reboot else 0


class _Turn:
    """Carries the mover's turn forward, recording each event as it happens."""

    __slots__ = ("chance", "events", "seat", "state")

    def __init__(self, state: State, chance: Chance) -> None:
        self.state = state
        self.chance = chance
        self.seat = state.turn
        self.events: list[ev.Event] = []

    def emit(self, event: ev.Event) -> None:
        self.events.append(event)
        self.state = event.apply(self.state)

    # A turn, in order

    def move(self, to: Node) -> None:
        mech, rival = self.state.mechs[self.seat], self.state.mechs[1 - self.seat]
        cost = move_cost(self.state, mech.at)
        self.emit(ev.Moved(self.seat, mech.at, to, cost if cost < mech.fuel else mech.fuel))
        if rival.at == to and not rival.reboot:
            self.emit(ev.Clashed(self.seat, to))
        else:
            self.arrive(to)

    def arrive(self, node: Node) -> None:
        key = self.state.nodes.get(node, EMPTY).mob
        if key is None:
            self.pick_up(node)
            return
        self.emit(ev.Engaged(self.seat, node, key))
        self.suffer(key, "engage", self.state.components.mobs[key].on_engage)
        if not self.state.mover.hp:
            self.collapse("hp")

    def pick_up(self, node: Node) -> None:
        if loot := self.state.nodes.get(node):
            self.emit(ev.PickedUp(self.seat, node, loot.dice, loot.scrap))
        if node in SITES and SITES[node] in self.state.site_cells:
            self.emit(ev.FoundCell(self.seat, SITES[node]))
            if self.launches(self.seat):
                return
        self.settle()

    def settle(self) -> None:
        mech = self.state.mechs[self.seat]
        if mech.at == CAMPS[self.seat]:
            self.emit(ev.Refilled(self.seat))
            self.end_turn()
        elif mech.at in CAMPS:
            self.raid()
        elif mech.at in SITES and mech.fuel:
            self.emit(ev.ReachedSite(self.seat, mech.at))
        elif mech.at in SITES:
            self.close()
        elif mech.fuel:
            self.end_turn()
        else:
            self.collapse("fuel")

    def raid(self) -> None:
        damage = self.state.mechs[other(self.seat)].base_damage + 1
        self.emit(ev.Struck(self.seat, damage))
        if damage >= self.state.components.base_track:
            self.emit(ev.Ended(self.seat, "raid"))
        else:
            self.close()

    def press_on(self) -> None:
        self.emit(ev.PressedOn(self.seat))
        self.end_turn()

    def end_turn(self) -> None:
        while True:
            state = self.state
            if state.turn == 1 and state.round == state.components.rounds:
                self.emit(ev.Ended(leader(state), "count"))
                return
            seat = other(state.turn)
            reboot = turns_to_lose(state.mechs[seat])
            self.emit(ev.TurnCame(seat, state.round + (seat == 0), reboot))
            if not reboot:
                return

    def launches(self, seat: Seat) -> bool:
        """End the game if `seat` now carries every cell."""
        if len(self.state.mechs[seat].cells) < len(CELLS):
            return False
        self.emit(ev.Ended(seat, "cells"))
        return True

    # Fights

    def fight(self, load: Dice) -> None:
        node = self.state.mover.at
        key = self.state.nodes[node].mob
        assert key is not None
        mob, hits_left = self.state.components.mobs[key], self.state.hits_left(node)
        if self.throw_at(mob, load):
            hits_left -= 1
            self.emit(ev.Hit(self.seat, node, key, hits_left))
            if hits_left:
                return
            self.emit(ev.Beat(self.seat, node, key))
            self.suffer(key, "win", mob.on_win)
        else:
            self.emit(ev.Missed(self.seat, key, combat.MISS_COST))
            self.spend(self.seat, load)
            self.suffer(key, "miss", mob.on_miss)
        if not self.state.mover.hp:
            self.collapse("hp")
        elif not hits_left:
            self.pick_up(node)

    def throw_at(self, mob: Mob, load: Dice) -> bool:
        rig = self.state.mover.rig
        if combat.needs_coin(rig, load, mob):
            return self.flip(combat.FLIPS_AT_MOB)
        bonus = combat.mob_bonus(rig)
        total = self.throw(self.seat, load, bonus, mob.threat)
        if rig.rethrow and not combat.hits(total, mob):
            total = self.throw(self.seat, load, bonus, mob.threat, again=True)
        return combat.hits(total, mob)

    def suffer(self, mob: str, on: Literal["engage", "miss", "win"], effect: Effect | None) -> None:
        if effect is None:
            return
        mech = self.state.mover
        fuel = max(-mech.fuel, min(effect.fuel, mech.rig.max_fuel - mech.fuel))
        hp = max(-mech.hp, min(effect.hp, mech.rig.max_hp - mech.hp))
        if fuel or hp:
            self.emit(ev.MobActed(self.seat, mob, on, fuel, hp))

    def pull_back(self) -> None:
        assert self.state.came_from is not None
        self.emit(ev.PulledBack(self.seat, self.state.mover.at, self.state.came_from))
        self.settle()

    # Clashes

    def clash(self, attack: Dice, defence: Dice) -> None:
        attacker, defender = self.seat, other(self.seat)
        node = self.state.mover.at
        if attack or defence:
            mechs = self.state.mechs
            attacker_wins = combat.breaks_through(
                self.throw(attacker, attack, combat.attack_bonus(mechs[attacker].rig)),
                self.throw(defender, defence, combat.defence_bonus(mechs[defender].rig)),
            )
        else:
            attacker_wins = self.flip(1)
        winner = attacker if attacker_wins else defender
        self.emit(ev.WonClash(winner))
        self.knock_home(other(winner), defence if attacker_wins else attack)
        if self.launches(winner):
            return
        if attacker_wins:
            self.arrive(node)
        else:
            self.end_turn()

    def knock_home(self, loser: Seat, load: Dice) -> None:
        self.spend(loser, load)
        mech = self.state.mechs[loser]
        if mech.cells:
            self.emit(ev.CradleHeld(loser) if mech.rig.cradle else ev.TookCell(other(loser), mech.cells[-1]))
        self.drop_haul(loser)
        self.emit(ev.KnockedHome(loser, REBOOT))

    # Dice and the coin

    def throw(
        self, seat: Seat, load: Dice, bonus: int, threat: int | None = None, again: bool = False
    ) -> int:
        rolls = [self.roll(seat, die, extra=False) for die in load]
        rolls += [
            self.roll(seat, die, extra=True) for die in combat.extra_dice(self.state.mechs[seat].rig, load)
        ]
        threw = ev.Threw(seat, tuple(rolls), bonus, threat, again)
        self.emit(threw)
        return threw.total

    def roll(self, seat: Seat, sides: int, extra: bool) -> ev.Roll:
        face = self.chance.throw(seat, sides)
        if combat.is_rerolled(face, self.state.mechs[seat].rig.reroll_up_to):
            return ev.Roll(sides, (face, self.chance.throw(seat, sides)), extra)
        return ev.Roll(sides, (face,), extra)

    def flip(self, times: int) -> bool:
        circles = tuple([self.chance.flip(self.seat) for _ in range(times)])
        self.emit(ev.Flipped(self.seat, circles))
        return all(circles)

    def spend(self, seat: Seat, load: Dice) -> None:
        if load:
            spent = combat.spent_dice(self.state.mechs[seat].rig, load)
            self.emit(ev.Spent(seat, spent, kept=without(load, spent)))

    # Ending a run, badly or well

    def collapse(self, out_of: Literal["fuel", "hp"]) -> None:
        mech = self.state.mover
        self.emit(ev.Collapsed(self.seat, mech.at, out_of))
        self.drop_haul(self.seat)
        if mech.cells:
            self.emit(ev.LostCell(self.seat, mech.cells[-1]))
        self.emit(ev.Restarted(self.seat))
        self.end_turn()

    def drop_haul(self, seat: Seat) -> None:
        mech = self.state.mechs[seat]
        if mech.haul_dice or mech.haul_scrap:
            self.emit(ev.Dropped(seat, mech.at, mech.haul_dice, mech.haul_scrap))

    def close(self) -> None:
        mech = self.state.mover
        self.emit(ev.Closed(self.seat, mech.at, mech.haul_dice, mech.haul_scrap))
        if mech.haul_scrap and self.state.components.chips_return:
            self.emit(ev.ChipsReturned(mech.haul_scrap))
        unseen = tuple(self.in_random_order(self.state.unseen, mech.refit.draws))
        under = self.state.under[: mech.refit.draws - len(unseen)]
        if unseen or under:
            self.emit(ev.Drew(self.seat, unseen, under))
        else:
            self.restock()

    def install(self, mod: str, over: str | None) -> None:
        self.emit(ev.Installed(self.seat, mod, over))
        self.restock()

    def restock(self) -> None:
        if self.state.supply:
            self.emit(ev.Rearmed(self.seat, self.state.supply[0]))
        self.seed([node for node in HALVES[self.seat] if node not in self.state.nodes])
        self.end_turn()

    def seed(self, nodes: Sequence[Node]) -> None:
        for node in self.in_random_order(nodes, len(nodes)):
            self.emit(seed_node(self.state, node, self.chance))

    def in_random_order(self, pieces: Sequence[T], most: int) -> Iterator[T]:
        left = list(pieces)
        for _ in range(min(most, len(left))):
            piece = self.chance.pick(left)
            left.remove(piece)
            yield piece
