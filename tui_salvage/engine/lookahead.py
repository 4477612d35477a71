"""Where a mecha can get to in its coming turns, and how, found by playing those turns forward.

The mecha throws its usual load and never pulls back from a fight that is yet to start. The other mecha is
in its way only for a move made now. A close brings no new mod and seeds nothing, as neither can be known.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage.core.chance import Seeded
from tui_salvage.engine import events as ev
from tui_salvage.engine import odds
from tui_salvage.engine.actions import Action, Close, Load, Move, Press, Retreat
from tui_salvage.engine.board import NEIGHBOURS, Node, Seat, other
from tui_salvage.engine.components import Find
from tui_salvage.engine.foresight import about_to_move, outcomes, turns_left
from tui_salvage.engine.legality import legal_actions
from tui_salvage.engine.pieces import Dice
from tui_salvage.engine.prospects import usual_load
from tui_salvage.engine.rules import Step, decide, turns_to_lose
from tui_salvage.engine.state import State

_Wear = tuple[int, int, bool, int, int, Dice, Dice, Dice]

TURNS_AHEAD = 3
_LONGEST_DETOUR, _CLEARLY_SURER = 2, 0.15
_BATTLES = ("attack", "defend", "fight")
_LUCK = Seeded("lookahead")
"""It decides nothing: throws are followed both ways, and the node die is blank."""


class Leg(NamedTuple):
    """One turn of a route. `action` is its move or, for the turn in hand, the choice that ends it, if any."""

    action: Action | None
    at: Node
    """Where the turn is played out. A close or a collapse then takes the mecha home."""
    closes: bool = False
    collapses: bool = False


class Route(NamedTuple):
    """A way to a node."""

    legs: tuple[Leg, ...]
    turns: int
    """The mecha's own turns from now, with any that it loses to a reboot."""
    odds: float
    """The chance to win every battle, the last node's too, and not collapse there."""
    fuel: range
    """What the mecha can have left on the last node. Misses make it vary; a collapse leaves it empty."""
    wins: bool
    """Whether getting through wins the game outright."""

    @property
    def goal(self) -> Node:
        return self.legs[-1].at


class Closing(NamedTuple):
    """The soonest close once a route is done. `turns` and `odds` count from now, the route included."""

    at: Node
    turns: int
    odds: float


class _Fate(NamedTuple):
    """One way in which the dice may have left the table."""

    odds: float
    state: State
    fuel: int
    """On the last node, before any trip home."""


class _Walk(NamedTuple):
    legs: tuple[Leg, ...]
    fates: Sequence[_Fate]

    @property
    def odds(self) -> float:
        return sum(fate.odds for fate in self.fates)

    @property
    def moves(self) -> int:
        return sum(isinstance(leg.action, Move) for leg in self.legs)

    @property
    def fuel(self) -> int:
        return max((fate.fuel for fate in self.fates), default=0)

    @property
    def stands(self) -> bool:
        return not (self.legs and self.legs[-1].collapses)

    @property
    def merit(self) -> tuple[bool, float, int, int]:
        """Standing at the end comes first, then the odds, then staying out in the field, then FUEL."""
        trips_home = sum(2 * leg.collapses + leg.closes for leg in self.legs)
        return self.stands, round(self.odds, 9), -trips_home, self.fuel


def meeting_odds(state: State, attacker: Seat) -> float | None:
    """The attacker's chance if the mecha met now and both loaded their best. None if there were no clash."""
    return None if state.mechs[other(attacker)].reboot else odds.best_attack_odds(state, attacker)


class Lookahead:
    """One mecha's routes from one position. It searches only as far as it is asked, and only once.

    With `first`, each route begins with that action, and none has a collapse.
    """

    def __init__(self, state: State, seat: Seat, first: Action | None = None) -> None:
        self._first = first
        blank = replace(state.components, node_die=(Find(),) * len(state.components.node_die))
        self.state, self.seat = replace(state, components=blank, unseen=(), under=()), seat
        self._lost_turns = turns_to_lose(state.mechs[seat])
        self._moves_left = 0 if state.result else turns_left(state, seat)
        self._arrivals: dict[Node, list[_Walk]] = {}
        """For each node, the best walk there, then the other ways in which its last turn can end."""
        self._closings: dict[Route | None, Closing | None] = {}
        self._searched: list[list[_Walk]] = []
        """For each number of moves, its walks from best to worst."""
        self._starts = self._finish_turn()
        if first and not isinstance(first, Move):
            self._starts = [walk for walk in self._starts if walk.stands]
            for walk in self._starts:
                if isinstance(first, Load) or walk.legs[-1].closes:
                    self._arrivals[walk.legs[-1].at] = [walk]
        self._search = self._turn_by_turn(self._starts, must_stand=bool(first))

    def reach(self, turns: int = TURNS_AHEAD) -> dict[Node, Route]:
        """The route to each node that the mecha can move onto within so many turns, but for its own."""
        self._search_to(turns - self._lost_turns)
        here = self.state.mechs[self.seat].at
        routes = {node: self._route(walks[0]) for node, walks in self._arrivals.items() if node != here}
        return {node: route for node, route in routes.items() if route.turns <= turns}

    def route(self, node: Node) -> Route | None:
        """Of the quickest ways to a node, the likeliest to get through. None if the game ends first."""
        while node not in self._arrivals and (walks := next(self._search, None)):
            self._note(walks)
        return self._route(self._arrivals[node][0]) if node in self._arrivals else None

    def detour(self, route: Route) -> Route | None:
        """A way to the same node, with no collapse, that is a little longer and clearly surer."""
        wanted, moves = route.odds + _CLEARLY_SURER, route.turns - self._lost_turns
        if wanted > 1:
            return None
        self._search_to(moves + _LONGEST_DETOUR)
        for walks in self._searched[moves : moves + _LONGEST_DETOUR]:
            for walk in walks:
                is_sound = not any(leg.collapses for leg in walk.legs)
                if is_sound and walk.legs[-1].at == route.goal and walk.odds >= wanted:
                    return self._route(walk)
        return None

    def closing(self, route: Route | None = None) -> Closing | None:
        """How the run can close without a collapse after a quickest route, or else from here."""
        if route not in self._closings:
            self._closings[route] = self._find_closing(route)
        return self._closings[route]

    def _find_closing(self, route: Route | None) -> Closing | None:
        walks = [walk for walk in (self._arrivals[route.goal] if route else self._starts) if walk.stands]
        later = self._turn_by_turn(walks, must_stand=True)
        while walks:
            if closed := [walk for walk in walks if walk.legs and walk.legs[-1].closes]:
                best = max(closed, key=lambda walk: walk.merit)
                return Closing(best.legs[-1].at, self._lost_turns + best.moves, best.odds)
            walks = next(later, [])
        return None

    def _search_to(self, moves: int) -> None:
        for walks in islice(self._search, max(0, moves - len(self._searched))):
            self._note(walks)

    def _note(self, walks: Iterable[_Walk]) -> None:
        self._searched.append(sorted(walks, key=lambda walk: walk.merit, reverse=True))
        for walk in self._searched[-1]:
            kept = self._arrivals.setdefault(walk.legs[-1].at, [])
            if not kept or walk.legs[:-1] == kept[0].legs[:-1]:
                kept.append(walk)

    def _route(self, best: _Walk) -> Route:
        fates = best.fates if best.stands else ()
        left = [fate.fuel for fate in fates]
        fuel = range(min(left), max(left) + 1) if left else range(0)
        wins = any(_is_won(fate.state) for fate in fates)
        return Route(best.legs, self._lost_turns + best.moves, best.odds if fates else 0.0, fuel, wins)

    def _finish_turn(self) -> list[_Walk]:
        """The ways in which the turn in hand can leave the mecha, if it wins the battle that it is in."""
        state, mech = self.state, self.state.mechs[self.seat]
        start = _Walk((), [_Fate(1.0, state, mech.fuel)])
        is_defending = state.phase in ("attack", "defend") and state.turn != self.seat
        if state.phase in ("move", "over") or (state.turn != self.seat and not is_defending):
            return [start]
        choices: list[Action | None] = [None] * (state.phase in _BATTLES)
        choices += [action for action in legal_actions(state) if not isinstance(action, Load)]
        if self._first:
            choices = [None if isinstance(self._first, Load) else self._first]
        return [walk for choice in choices for walk in self._go(start, choice) if walk.fates]

    def _turn_by_turn(self, walks: Sequence[_Walk], must_stand: bool = False) -> Iterator[list[_Walk]]:
        """For each move, the walks that come to a node first, or with more FUEL or far better odds."""
        earlier: list[tuple[Node, int, float]] = []
        while walks and walks[0].moves < self._moves_left:
            onward: dict[tuple[Node, int], _Walk] = {}
            for walk in sorted(walks, key=lambda walk: walk.merit, reverse=True):
                if walk.fates and not _is_won(walk.fates[0].state):
                    onward.setdefault(self._standing(walk), walk)
            moves = [
                (walk, to, fuel)
                for (at, fuel), walk in onward.items()
                for to in NEIGHBOURS[at]
                if walk.legs or self._first in (None, Move(to))
                if not any(
                    node == to and had >= fuel and chance + _CLEARLY_SURER > walk.odds
                    for node, had, chance in earlier
                )
            ]
            earlier += [(to, fuel, walk.odds) for walk, to, fuel in moves]
            gone = (one for walk, to, _ in moves for one in self._go(walk, Move(to)))
            walks = [walk for walk in gone if walk.stands or not must_stand]
            yield walks

    def _standing(self, walk: _Walk) -> tuple[Node, int]:
        mechs = [fate.state.mechs[self.seat] for fate in walk.fates]
        return mechs[0].at, max(mech.fuel for mech in mechs)

    def _go(self, walk: _Walk, action: Action | None) -> list[_Walk]:
        """The walk one turn on, for each way that the turn can end. With no way to win, it has no fates."""
        starts = []
        for chance, state, _ in walk.fates:
            ready = self._ready(state) if isinstance(action, Move) else state
            starts.append((chance, ready, decide(ready, action, _LUCK) if action else Step(None, (), ready)))
        first = starts[0][1]
        at = action.to if isinstance(action, Move) else first.mechs[self.seat].at
        at = first.came_from or at if isinstance(action, Retreat) else at
        ends: dict[Leg, list[_Fate]] = defaultdict(list)
        for chance, before, step in self._battles_won(starts):
            fuel = _fuel_in_field(before, step, self.seat)
            at_site = step.state.phase == "site"
            for last in [decide(step.state, way, _LUCK) for way in (Press(), Close())] if at_site else [step]:
                kinds = {type(event) for event in last.events}
                leg = Leg(action, at, ev.Closed in kinds, ev.Collapsed in kinds)
                ends[leg].append(_Fate(chance, last.state, fuel))
        return [_Walk((*walk.legs, leg), fates) for leg, fates in ends.items()] or [
            _Walk((*walk.legs, Leg(action, at, collapses=True)), ())
        ]

    def _ready(self, state: State) -> State:
        """The table at the start of the mecha's next move."""
        if state is self.state and state.phase == "move" and state.turn == self.seat:
            return state
        return about_to_move(state.with_mech(self.seat, reboot=0).alone(self.seat), self.seat)

    def _battles_won(self, steps: Iterable[tuple[float, State, Step]]) -> Iterator[tuple[float, State, Step]]:
        """Throw on until each battle is over. Of those that the mecha wins: the odds, and the last step."""
        # Every throw costs HP or wounds the mob, so taking the least worn first meets each table only once.
        waiting: dict[_Wear, tuple[float, State]] = {}
        while True:
            for chance, before, step in steps:
                if _is_lost(step, self.seat):
                    continue
                if step.state.phase in _BATTLES:
                    key = _wear(step.state)
                    waiting[key] = (chance + waiting.get(key, (0.0,))[0], step.state)
                else:
                    yield chance, before, step
            if not waiting:
                return
            chance, state = waiting.pop(min(waiting))
            throws = outcomes(state, Load(usual_load(state)), _LUCK)
            steps = [(chance * throw.odds, state, throw.step) for throw in throws]


_latest: dict[Seat, tuple[State, Lookahead]] = {}


def look_ahead(state: State, seat: Seat) -> Lookahead:
    """The mecha's routes. Each seat's latest search is kept, so that a position is worked out once."""
    if seat not in _latest or _latest[seat][0] != state:
        _latest[seat] = (state, Lookahead(state, seat))
    return _latest[seat][1]


def _wear(state: State) -> _Wear:
    """All that tells one table in a battle from another, ordered so that no throw makes it less."""
    mech, stage = state.mover, _BATTLES.index(state.phase)
    wounds = state.contents(mech.at).wounds
    return stage, wounds, state.thrown, -mech.hp, mech.fuel, mech.ammo, state.attack, state.supply


def _is_lost(step: Step, seat: Seat) -> bool:
    """Whether the mecha loses its battle in this step. Running out of FUEL after a win is no defeat."""
    return any(
        event.seat == seat
        for event in step.events
        if isinstance(event, ev.KnockedHome) or (isinstance(event, ev.Collapsed) and event.out_of == "hp")
    )


def _is_won(state: State) -> bool:
    return state.result is not None and state.result.by != "count"


def _fuel_in_field(state: State, step: Step, seat: Seat) -> int:
    for event in step.events:
        if isinstance(event, ev.Closed | ev.Collapsed):
            break
        state = event.apply(state)
    return state.mechs[seat].fuel
