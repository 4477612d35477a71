"""Questions about what could happen next, answered by playing the rules forward."""

from collections.abc import Iterable
from itertools import combinations, islice
from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage.core.chance import Chance, Favouring, Seeded
from tui_salvage.core.step import without
from tui_salvage.engine import combat, odds
from tui_salvage.engine.actions import Action, Load
from tui_salvage.engine.board import CAMPS, DISTANCE, NEIGHBOURS, SITES, Node, Seat, other
from tui_salvage.engine.events import Event
from tui_salvage.engine.fights import whole_fight_odds as whole_fight_odds
from tui_salvage.engine.legality import legal_actions
from tui_salvage.engine.pieces import MODS_DRAWN, Dice
from tui_salvage.engine.rules import Step, decide, move_cost, turns_to_lose
from tui_salvage.engine.state import Ending, State

_MOST_OFFERS = 20_000
"""A large deck can make millions."""


class Outcome(NamedTuple):
    odds: float
    step: Step


def load_odds(state: State, load: Dice) -> float:
    """The chance that the actor's load hits the mob or wins the clash. An attack meets the best defence."""
    seat, node = state.turn, state.mover.at
    if state.phase == "attack":
        return odds.attack_odds(state, seat, load, node)
    if state.phase == "defend":
        attack = combat.throw_now(state, seat, "attack", state.attack)
        return 1 - odds.clash_odds(attack, combat.throw_now(state, other(seat), "defend", load))
    mob = state.mob_at(node)
    assert mob is not None
    return odds.hit_odds(combat.throw_now(state, seat, "fight", load), mob)


def outcomes(state: State, action: Action, rest: Chance | None = None) -> list[Outcome]:
    """Each way that an action can turn out, with its exact odds; the actor's success comes first.

    Draws and seeding are not enumerated. `rest` supplies one sample of them, never the game's own.
    """
    rest = rest or Seeded("foresight")
    if not isinstance(action, Load) or state.phase == "attack":
        return [Outcome(1.0, decide(state, action, rest))]
    success = load_odds(state, action.dice)
    return [
        Outcome(chance, decide(state, action, Favouring(seat, rest)))
        for seat, chance in ((state.actor, success), (other(state.actor), 1 - success))
        if chance > 0
    ]


def best_load(state: State) -> Dice:
    """The actor's load that is likeliest to hit the mob or win the clash; of equals, the fewest dice."""
    loads = [action.dice for action in legal_actions(state) if isinstance(action, Load)]
    return max(loads, key=lambda load: round(load_odds(state, load), 12))


def best_case(state: State, action: Action) -> tuple[list[Event], State]:
    """Play a mover's action through any clash and fight, with luck on its side: the events, and the end."""
    luck = Favouring(state.turn, Seeded("foresight"))
    step = decide(state, action, luck)
    events = list(step.events)
    while step.state.phase in ("attack", "defend", "fight"):
        # A defender does worst with no dice.
        load = () if step.state.phase == "defend" else best_load(step.state)
        step = decide(step.state, Load(load), luck)
        events += step.events
    return events, step.state


def cards_to_come(state: State) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The cards that the next draw picks from, and the draw after. An open offer counts as undrawn."""
    unseen = state.offer + state.unseen
    if len(unseen) > MODS_DRAWN:
        return unseen, unseen
    deck = unseen + state.under
    return deck[:MODS_DRAWN], deck[MODS_DRAWN : 2 * MODS_DRAWN]


def possible_draws(state: State, most: int) -> list[State]:
    """An install with each offer that the draw could as well have given, its own first.

    Of more than `most`, they are thinned evenly.
    """
    if not state.unseen:
        return [state]
    pool = tuple(sorted(state.offer + state.unseen))
    offers = list(islice(combinations(pool, len(state.offer)), _MOST_OFFERS))
    own, count = offers.index(state.offer) if state.offer in offers else 0, min(most, len(offers))
    chosen = [state.offer, *(offers[(own + n * len(offers) // count) % len(offers)] for n in range(1, count))]
    return [replace(state, offer=offer, unseen=without(pool, offer)) for offer in chosen]


def turns_left(state: State, seat: Seat) -> int:
    """The moves that `seat` has yet to make, if it loses no more clashes."""
    this_round = seat > state.turn or (seat == state.turn and state.phase == "move") or state.draft > 0
    turns = state.components.rounds - state.round + this_round - turns_to_lose(state.mechs[seat])
    return turns if turns > 0 else 0


def moves_on_fuel(state: State, seat: Seat) -> int:
    """How many moves a mecha's FUEL lasts, if it wins its fights."""
    mech = state.mechs[seat]
    # Breaking off can take the last FUEL, but one move is always legal.
    moves = mech.fuel - move_cost(state, seat) + 1
    return moves if moves > 1 else 1


def fuel_to_reach(state: State, seat: Seat, goals: Iterable[Node]) -> int:
    """The least FUEL with which a mecha's next moves end on one of the goals, if it wins its fights."""
    at = state.mechs[seat].at
    later_moves = min(DISTANCE[near][goal] for goal in goals for near in NEIGHBOURS[at])
    # The last move is legal on any fuel, so breaking off costs extra only if more moves follow.
    return move_cost(state, seat) + later_moves if later_moves else 1


def fuel_to_close(state: State, seat: Seat) -> int:
    return fuel_to_reach(state, seat, (*SITES, CAMPS[other(seat)]))


def moves_to_close(state: State, seat: Seat) -> int:
    near = NEIGHBOURS[state.mechs[seat].at]
    return 1 + min(DISTANCE[node][goal] for goal in (*SITES, CAMPS[other(seat)]) for node in near)


def fuel_to_get_home(state: State, seat: Seat) -> int:
    return fuel_to_reach(state, seat, (CAMPS[seat],))


def about_to_move(state: State, seat: Seat) -> State:
    """The table as it stands, at the start of a move by `seat`."""
    fresh = replace(state, came_from=None, thrown=False, attack=(), offer=(), draft=0, result=None)
    return replace(fresh, turn=seat, phase="move")


def wins_in_reach(state: State, seat: Seat) -> dict[Node, Ending]:
    """The moves by which `seat` could win outright on its next turn, given luck, as the board stands."""
    if state.result or state.draft:
        return {}
    ready = about_to_move(state, seat)
    found: dict[Node, Ending] = {}
    for to, move in zip(NEIGHBOURS[ready.mover.at], legal_actions(ready), strict=True):
        result = best_case(ready, move)[1].result
        if result and result.winner == seat and result.by != "count" and not _is_walled_off(ready, move):
            found[to] = result.by
    return found


def _is_walled_off(state: State, move: Action) -> bool:
    """Whether a move starts a clash that no attack wins against the best defence."""
    arrival = outcomes(state, move)[0].step.state
    return arrival.phase == "attack" and not load_odds(arrival, best_load(arrival))


def threats(state: State, seat: Seat) -> dict[Node, Ending]:
    """Where `seat` could really win outright: in the clash that is on, or else with its next move.

    It needs a turn left, and it cannot count on attacking a rival that must move away first.
    """
    if state.phase in ("attack", "defend"):
        return _clash_threat(state, seat)
    if state.phase == "fight":
        state = best_case(state, Load(best_load(state)))[1]
    if state.result or not turns_left(state, seat):
        return {}
    return wins_in_reach(state.alone(seat) if _rival_moves_first(state, seat) else state, seat)


def wins_left_open(state: State, seat: Seat) -> list[Node]:
    """Where the rival could win with the very next move, whatever `seat` still chooses this turn."""
    if state.phase in ("site", "install") and not state.draft:
        ends = (outcomes(state, action)[0].step.state for action in legal_actions(state))
        first, *others = (wins_left_open(end, seat) for end in ends)
        return [node for node in first if all(node in wins for wins in others)]
    return list(threats(state, other(seat))) if state.phase == "move" and state.turn != seat else []


def _rival_moves_first(state: State, seat: Seat) -> bool:
    if state.phase == "move":
        return state.turn != seat
    waiting = other(state.turn)
    moves_next = state.turn if turns_to_lose(state.mechs[waiting]) else waiting
    return moves_next != seat


def _clash_threat(state: State, seat: Seat) -> dict[Node, Ending]:
    """Where the clash that is on could win the game for `seat`, against the rival's best load."""
    for load in odds.telling_loads(state, seat) if state.actor == seat else [best_load(state)]:
        for _, step in outcomes(state, Load(load)):
            result = step.state.result
            if result and result.winner == seat and result.by != "count":
                return {state.mover.at: result.by}
            if step.state.phase == "defend" and (found := _clash_threat(step.state, seat)):
                return found
    return {}
