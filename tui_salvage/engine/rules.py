"""The rules of the match: what follows from each action, as events."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.core.actions import IllegalActionError
from tui_salvage.core.chance import Chance
from tui_salvage.core.step import StepOf, without
from tui_salvage.engine import combat, triggers
from tui_salvage.engine import events as ev
from tui_salvage.engine.actions import Action, Close, Install, Load, Move, Retreat
from tui_salvage.engine.board import CAMPS, CELLS, FIELD, HALVES, SEATS, SITES, Node, Seat, other
from tui_salvage.engine.combat import Throw, ThrownDie, acts_at
from tui_salvage.engine.components import STOCK, Components, Deal, Mob, Refit
from tui_salvage.engine.effects import Acts, Moment
from tui_salvage.engine.legality import check_action
from tui_salvage.engine.pieces import HITS, MATERIALS, MOST_DRAWN, Dice, Scrap, stack_dice, stack_scrap
from tui_salvage.engine.score import leader
from tui_salvage.engine.state import EMPTY, Mech, State, unbox

T = TypeVar("T")

REBOOT = 2
BREAK_OFF_COST = 2
_FACES = range(1, 7)


class Step(StepOf[Action, ev.Event, State], frozen=True, gc=False):
    pass


def set_up(components: Components, chance: Chance, refits: tuple[Refit, Refit] = (STOCK, STOCK)) -> Step:
    """Lay out a new game. `refits` gives each seat starting values of its own."""
    turn = _Turn(unbox(components), chance, SEATS[0], [])
    starting = components.starting_dice
    for seat, dice in zip(SEATS, (starting.first, starting.second), strict=True):
        turn.emit(ev.Deployed(seat, components.start, stack_dice(dice), refits[seat]))
    if components.deal:
        turn.deal(components.deal)
    turn.seed(FIELD)
    turn.draft(len(SEATS) * components.draft)
    return Step(None, tuple(turn.events), turn.state)


def decide(state: State, action: Action, chance: Chance) -> Step:
    """Play one action up to the next decision. Raises IllegalActionError if it is not allowed."""
    check_action(state, action)
    turn = _Turn(state, chance, state.turn, [])
    if isinstance(action, Move):
        turn.move(action.to)
    elif isinstance(action, Load):
        turn.load(action.dice)
    elif isinstance(action, Install):
        turn.install(action.mod, action.over)
    elif isinstance(action, Retreat):
        turn.pull_back()
    elif isinstance(action, Close):
        turn.close()
    else:
        turn.press_on()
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


def move_cost(state: State, seat: Seat) -> int:
    """The FUEL for a mecha to leave its node: more to break off from a mob."""
    mob = state.nodes.get(state.mechs[seat].at, EMPTY).mob
    if not mob:
        return 1
    acts = acts_at(state, seat, "break_off", mob)
    return max(1, BREAK_OFF_COST - sum([times * effect.fuel for effect, times in acts]))


def turns_to_lose(mech: Mech) -> int:
    """How many of its next turns a mecha will spend rebooting."""
    return mech.reboot - 1 if mech.reboot else 0


class _Turn(Struct, gc=False):
    """Carries the mover's turn forward, recording each event as it happens."""

    state: State
    chance: Chance
    seat: Seat
    events: list[ev.Event]

    def emit(self, event: ev.Event) -> None:
        self.events.append(event)
        self.state = event.apply(self.state)

    def trigger(self, moment: Moment, mob: str | None = None) -> None:
        """Let the mover's mods, and the mob, act at this moment."""
        if acts := acts_at(self.state, self.seat, moment, mob):
            self.carry_out(acts, self.seat, moment, mob)

    def carry_out(self, acts: Acts, seat: Seat, moment: Moment, mob: str | None, spent: Dice = ()) -> None:
        for effect, times in acts:
            card = triggers.card_with(self.state, seat, mob, effect)
            for event in triggers.events_of(self.state, seat, card, moment, effect, times, spent):
                self.emit(event)

    # Setting up

    def deal(self, deal: Deal) -> None:
        cards, mobs = self.state.components.mobs, list[str]()
        mods = tuple(self.in_random_order(self.state.unseen, deal.mods))
        for rank in HITS:
            mobs += self.in_random_order(
                [key for key in self.state.piles if cards[key].rank == rank], getattr(deal, rank)
            )
        self.emit(ev.Dealt(mods, tuple(mobs)))

    def draft(self, left: int) -> None:
        """Go on with the opening draft, in which the seats take turns, or else start the game."""
        if left and (self.state.unseen or self.state.under):
            self.seat = SEATS[left % len(SEATS)]
            self.emit(ev.DraftCame(self.seat, left))
            self.draw(self.state.mover.refit.draws)
        else:
            self.emit(ev.TurnCame(seat=0, round=1, reboot=0))

    # A turn, in order

    def move(self, to: Node) -> None:
        mech, rival = self.state.mechs[self.seat], self.state.mechs[1 - self.seat]
        cost = move_cost(self.state, self.seat)
        self.emit(ev.Moved(self.seat, mech.at, to, cost if cost < mech.fuel else mech.fuel))
        if rival.at == to and not rival.reboot:
            self.emit(ev.Clashed(self.seat, to))
        else:
            self.arrive(to)

    def load(self, dice: Dice) -> None:
        if self.state.phase == "fight":
            self.fight(dice)
        elif self.state.phase == "attack":
            self.emit(ev.Attacked(self.seat, dice))
        else:
            self.clash(self.state.attack, dice)

    def arrive(self, node: Node) -> None:
        key = self.state.nodes.get(node, EMPTY).mob
        if key is None:
            self.pick_up(node)
            return
        self.emit(ev.Engaged(self.seat, node, key))
        self.trigger("engage", key)
        if not self.state.mover.hp:
            self.collapse("hp")

    def pick_up(self, node: Node) -> None:
        if loot := self.state.nodes.get(node):
            self.emit(ev.PickedUp(self.seat, node, loot.dice, loot.scrap))
        if node in SITES and SITES[node] in self.state.site_cells:
            self.emit(ev.FoundCell(self.seat, SITES[node]))
            if self.launches(self.seat):
                return
            self.trigger("cell")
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
            self.trigger("raid")
            self.close()

    def press_on(self) -> None:
        self.emit(ev.PressedOn(self.seat))
        self.trigger("press")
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
        """One throw at the mob. Its effects all read the table as it stood before the throw."""
        before, seat, node = self.state, self.seat, self.state.mover.at
        key = before.nodes[node].mob
        assert key is not None
        hits_left = before.hits_left(node)
        if self.throw_at(before.components.mobs[key], load):
            acts = acts_at(before, seat, "hit", key, load)
            hits_left = max(0, hits_left - combat.wounds_dealt(acts))
            self.emit(ev.Hit(seat, node, key, hits_left))
            self.carry_out(acts, seat, "hit", key)
            if not hits_left:
                self.emit(ev.Beat(seat, node, key))
                self.carry_out(acts_at(before, seat, "win", key, load), seat, "win", key)
        else:
            acts = acts_at(before, seat, "miss", key, load)
            self.emit(ev.Missed(seat, key, combat.miss_cost(acts)))
            self.carry_out(acts, seat, "miss", key, self.spend(seat, load, acts))
        if not self.state.mover.hp:
            self.collapse("hp")
        elif not hits_left:
            self.pick_up(node)

    def throw_at(self, mob: Mob, load: Dice) -> bool:
        throw = combat.throw_now(self.state, self.seat, "fight", load)
        if throw.is_coin_at(mob):
            return self.flip(combat.FLIPS_AT_MOB)
        threat = throw.needs(mob)
        total = self.throw(self.seat, throw, threat)
        if throw.rethrows and total < threat:
            total = self.throw(self.seat, throw, threat, again=True)
        return total >= threat

    def pull_back(self) -> None:
        assert self.state.came_from is not None
        self.emit(ev.PulledBack(self.seat, self.state.mover.at, self.state.came_from))
        self.settle()

    # Clashes

    def clash(self, attack: Dice, defence: Dice) -> None:
        """Both throws of a clash. Its effects all read the table as it stood before them."""
        before, attacker, defender, node = self.state, self.seat, other(self.seat), self.state.mover.at
        if attack or defence:
            blow = combat.throw_now(before, attacker, "attack", attack)
            guard = combat.throw_now(before, defender, "defend", defence)
            margin = self.throw(attacker, blow.against(guard)) - self.throw(defender, guard.against(blow))
            attacker_wins = margin >= combat.margin_to_win(blow, guard)
        else:
            attacker_wins = self.flip(1)
        winner, loads = attacker if attacker_wins else defender, {attacker: attack, defender: defence}
        loser = other(winner)
        self.emit(ev.WonClash(winner))
        self.knock_home(loser, loads[loser], acts_at(before, loser, "clash_lost", load=loads[loser]))
        if self.launches(winner):
            return
        self.carry_out(acts_at(before, winner, "clash_won", load=loads[winner]), winner, "clash_won", None)
        if attacker_wins:
            self.arrive(node)
        else:
            self.end_turn()

    def knock_home(self, loser: Seat, load: Dice, acts: Acts) -> None:
        self.spend(loser, load, acts)
        if cells := self.state.mechs[loser].cells:
            self.emit(
                ev.CradleHeld(loser) if combat.keeps(acts, "cell") else ev.TookCell(other(loser), cells[-1])
            )
        self.drop_haul(loser)
        self.carry_out(acts, loser, "clash_lost", None)
        self.emit(ev.KnockedHome(loser, REBOOT))

    # Dice and the coin

    def throw(self, seat: Seat, throw: Throw, threat: int | None = None, again: bool = False) -> int:
        rolls = [self.roll(seat, die) for die in throw.dice]
        if throw.rerolls_lowest:
            lowest = combat.lowest_die(throw.dice, [roll.face for roll in rolls])
            rolls[lowest] = replace(rolls[lowest], second_try=self.chance.throw(seat, rolls[lowest].sides))
        for place, die in enumerate(throw.dice):
            if not die.least <= (face := rolls[place].face) <= die.most:
                rolls[place] = replace(rolls[place], counts=die.counts_for(face))
        threw = ev.Threw(seat, tuple(rolls), throw.bonus, threat, again)
        self.emit(threw)
        return threw.total

    def roll(self, seat: Seat, die: ThrownDie) -> ev.Roll:
        face = self.chance.throw(seat, die.sides)
        if face <= die.reroll_up_to:
            return ev.Roll(die.sides, (face, self.chance.throw(seat, die.sides)), die.is_extra)
        return ev.Roll(die.sides, (face,), die.is_extra)

    def flip(self, times: int) -> bool:
        circles = tuple([self.chance.flip(self.seat) for _ in range(times)])
        self.emit(ev.Flipped(self.seat, circles))
        return all(circles)

    def spend(self, seat: Seat, load: Dice, acts: Acts) -> Dice:
        spent = combat.spent_dice(acts, load)
        if load:
            self.emit(ev.Spent(seat, spent, kept=without(load, spent)))
        return spent

    # Ending a run, badly or well

    def collapse(self, out_of: Literal["fuel", "hp"]) -> None:
        mech = self.state.mover
        mob = self.state.contents(mech.at).mob
        acts = acts_at(self.state, self.seat, "collapse", mob)
        self.emit(ev.Collapsed(self.seat, mech.at, out_of))
        self.drop_haul(self.seat)
        if mech.cells:
            self.emit(
                ev.CradleHeld(self.seat)
                if combat.keeps(acts, "cell")
                else ev.LostCell(self.seat, mech.cells[-1])
            )
        self.carry_out(acts, self.seat, "collapse", mob)
        self.emit(ev.Restarted(self.seat))
        self.end_turn()

    def drop_haul(self, seat: Seat) -> None:
        mech = self.state.mechs[seat]
        if mech.haul_dice or mech.haul_scrap:
            self.emit(ev.Dropped(seat, mech.at, mech.haul_dice, mech.haul_scrap))

    def close(self) -> None:
        acts = acts_at(self.state, self.seat, "close")
        self.carry_out(acts, self.seat, "close", None)
        mech = self.state.mover
        self.emit(ev.Closed(self.seat, mech.at, mech.haul_dice, mech.haul_scrap))
        if mech.haul_scrap and self.state.components.chips_return:
            self.emit(ev.ChipsReturned(mech.haul_scrap))
        if self.state.unseen or self.state.under:
            self.draw(min(MOST_DRAWN, mech.refit.draws + sum(times * effect.draw for effect, times in acts)))
        else:
            self.restock()

    def draw(self, cards: int) -> None:
        unseen = tuple(self.in_random_order(self.state.unseen, cards))
        self.emit(ev.Drew(self.seat, unseen, self.state.under[: cards - len(unseen)]))

    def install(self, mod: str, over: str | None) -> None:
        self.emit(ev.Installed(self.seat, mod, over))
        if self.state.draft:
            self.draft(self.state.draft - 1)
        else:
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


def seed_node(state: State, node: Node, chance: Chance) -> ev.Seeded:
    """Roll the node die for what appears on a node. A piece that has run out is left out."""
    face = chance.pick(_FACES)
    find = state.components.node_die[face - 1]

    mobs = state.components.mobs
    pile = [key for key in state.piles if mobs[key].rank == find.mob] if find.mob else []
    mob = chance.pick(pile) if pile else None

    dice: Dice = ()
    if find.die:
        dice = state.supply[:1] if find.die == "smallest" else state.supply[-1:]

    if not find.scrap:
        return ev.Seeded(node, face, (), mob, dice, ())
    materials = tuple([chance.pick(_FACES) for _ in range(find.scrap)])
    return ev.Seeded(node, face, materials, mob, dice, _take_chips(state.chips, materials))


def _take_chips(chips: tuple[Scrap, ...], materials: tuple[int, ...]) -> tuple[Scrap, ...]:
    """For each face of the material die, that chip or the next cheaper one that is left."""
    left = list(chips)
    taken = []
    for face in materials:
        if affordable := [chip for chip in left if chip in MATERIALS[:face]]:
            left.remove(affordable[-1])
            taken.append(affordable[-1])
    return stack_scrap(taken)
