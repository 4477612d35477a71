"""What a battle holds for its player: the load to start with, and what winning or losing would mean."""

from collections.abc import Callable

from msgspec.structs import replace

from tui_salvage.core.chance import Favouring, Seeded
from tui_salvage.engine import combat
from tui_salvage.engine.actions import Load, Move
from tui_salvage.engine.board import CELLS, NEIGHBOURS, Node, Seat, other
from tui_salvage.engine.combat import acts_at
from tui_salvage.engine.events import Beat, Collapsed
from tui_salvage.engine.fights import whole_fight_odds
from tui_salvage.engine.foresight import about_to_move, best_case, best_load, load_odds, outcomes, turns_left
from tui_salvage.engine.legality import legal_actions
from tui_salvage.engine.pieces import Dice
from tui_salvage.engine.rules import Step, decide
from tui_salvage.engine.state import Mech, State


def usual_load(state: State) -> Dice:
    """The load that a move's preview names, and that the fight or clash then opens with.

    It is the likeliest to win, then to hit, then the fewest dice. It can hit if any load can.
    """
    if state.phase != "fight":
        return best_load(state)

    def merit(load: Dice) -> tuple[bool, float, float]:
        hit = load_odds(state, load)
        return hit > 0, round(whole_fight_odds(state, load), 12), round(hit, 12)

    return max((action.dice for action in legal_actions(state) if isinstance(action, Load)), key=merit)


def fight_odds_at(
    state: State, seat: Seat, node: Node, odds: Callable[[State], float] = whole_fight_odds
) -> float:
    """A mecha's odds in the fight on a node if it arrived there as it is now, with FUEL to spare."""
    ready = about_to_move(replace(state, nodes={node: state.nodes[node]}).alone(seat), seat)
    ready = ready.with_mech(seat, at=NEIGHBOURS[node][0], fuel=ready.mover.rig.max_fuel, reboot=0)
    there = outcomes(ready, Move(node))[0].step.state
    return odds(there) if there.phase == "fight" else 0.0


def die_loss_odds(state: State) -> float:
    """The mover's chance to lose any of its dice if it fights to the end, with the usual load each time."""
    known: dict[tuple[Mech, int], float] = {}

    def onward(now: State) -> float:
        mech = now.mechs[state.turn]
        if set(state.mover.ammo) - set(mech.ammo):
            return 1.0
        if now.phase != "fight":
            return 0.0
        if (key := (mech, now.hits_left(mech.at))) not in known:
            throws = outcomes(now, Load(usual_load(now)))
            known[key] = sum(chance * onward(step.state) for chance, step in throws)
        return known[key]

    return onward(state) if state.mover.ammo else 0.0


def can_stand(state: State) -> bool:
    """Whether the mover has any chance to beat its mob and not collapse."""
    return whole_fight_odds(state) > 0


def is_doomed(state: State) -> bool:
    """Whether the mover can beat its mob, but would collapse however it did."""
    if can_stand(state):
        return False
    return any(isinstance(event, Beat) for event in best_case(state, Load(best_load(state)))[0])


def collapses(step: Step) -> bool:
    """Whether the mover collapses in this step."""
    return any(isinstance(event, Collapsed) for event in step.events)


def after_winning_clash(state: State) -> Step:
    """The step in which the attacker wins the clash that it is loading for. A mob there is still to fight."""
    return losing_clash(state, other(state.turn))


def losing_clash(state: State, loser: Seat) -> Step:
    """The step in which this side loses the clash that has just begun, with no dice loaded by either."""
    defending = decide(state, Load(), Seeded("prospects")).state
    return decide(defending, Load(), Favouring(other(loser), Seeded("prospects")))


def loses_a_turn(state: State, seat: Seat) -> bool:
    """Whether a mecha's reboot takes a turn that the game still had for it."""
    return turns_left(state, seat) < turns_left(state.with_mech(seat, reboot=0), seat)


def holds_cells(state: State, seat: Seat) -> bool:
    """Whether a card would let a mecha keep its cells if it lost a clash now, with all its dice loaded."""
    return combat.keeps(acts_at(state, seat, "clash_lost", load=state.mechs[seat].ammo), "cell")


def cells_to_win(state: State, seat: Seat) -> int:
    return len(CELLS) - len(state.mechs[seat].cells)


def strikes_to_win(state: State, seat: Seat) -> int:
    return max(0, state.components.base_track - state.mechs[other(seat)].base_damage)
