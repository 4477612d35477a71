"""What the player is asked about first, because it cannot be undone. The text is '' if all is well."""

from collections.abc import Sequence

from tui_salvage.ai.boarding.paths import can_get_out, is_late
from tui_salvage.boarding.combat import HOLD
from tui_salvage.boarding.events import Event, Rolled
from tui_salvage.boarding.orders import moving
from tui_salvage.boarding.orders.options import PossibleOrder
from tui_salvage.boarding.orders.working import Weld
from tui_salvage.boarding.rounds import is_work_done
from tui_salvage.boarding.sight import threats
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import LAST_ROUND
from tui_salvage.core.step import fold
from tui_salvage.words.boarding.choices import friends_in_blast
from tui_salvage.words.boarding.names import figure_name
from tui_salvage.words.names import listed


def of_option(option: PossibleOrder) -> str:
    state, order = option.state, option.order
    member = state.figures[order.who]
    if isinstance(order, moving.Leave):
        return of_leaving(state, [member])
    is_seal = state.contract.objective == "seal"
    if isinstance(order, Weld) and is_seal and not state.fixtures[order.at].is_goal:
        return "That hole is not the job's breach."
    friends = friends_in_blast(option)
    return f"The blast would catch {listed(friends)}." if friends else ""


def of_leaving(state: State, leavers: list[Figure]) -> str:
    """Warns of boarding the shuttle with the job undone, or with a friend lying in the wreck."""
    is_last = len(leavers) == sum(member.is_up for member in state.crew)
    dragged = [member.dragging for member in leavers if moving.is_dragging(state, member)]
    fallen = [m for m in state.crew if m.is_aboard and m.fate == "downed" and m.id not in dragged]
    warnings = []
    can_still_help = state.round < LAST_ROUND or not all(state.activation_of(m.id).spent for m in leavers)
    if can_still_help and not is_work_done(state):
        cost = "Leaving now fails it." if is_last else f"{_names(leavers)} cannot come back to help."
        warnings.append(f"The job is not done. {cost}")
    if fallen and is_last:
        warnings.append(f"{_names(fallen)} will be left behind, Downed.")
    return " ".join(warnings)


def of_autoplay(state: State) -> str:
    """Warns that the autoplay would make for the shuttle with the job undone."""
    late = [member for member in state.ready if is_late(state, member, with_oxygen=True)]
    is_given_up = late and not is_work_done(state)
    return f"Time is short: it may give up the job, to get {_names(late)} to an airlock." * bool(is_given_up)


def of_cutting_in(state: State, member: Figure) -> tuple[str, bool]:
    """Says that an order to this member ends another's turn, and whether anything is lost by it."""
    begun = state.activation
    if begun is None or begun.who == member.id:
        return "", False
    losses = ["an action"] * (not begun.spent and bool(threats(state)))
    losses += ["the move bought with oxygen"] * (begun.boosted and begun.moves > 0)
    lost = f", with {listed(losses)} unused" if losses else ""
    return f"This ends {figure_name(state.figures[begun.who])}'s turn{lost}.", bool(losses)


def of_waiting(state: State, events: Sequence[Event]) -> str:
    """Warns of whoever would spend a whole turn standing still, on a trip that is begun in mid-round."""
    then, is_begun = fold(state, events), len(state.ready) < sum(member.is_up for member in state.crew)
    still = (then.figures[m.id] for m in state.ready if then.figures[m.id].at == m.at)
    idle = [m for m in still if m.is_up and m not in then.ready and not state.activation_of(m.id).spent]
    return f"{_names(idle)} would only wait, and lose the turn." * (is_begun and bool(idle))


def of_missing_the_shuttle(state: State, events: Sequence[Event], start: State | None = None) -> str:
    """Warns of whoever can still catch the shuttle, but could not after these events.

    They are played on `start`, if a walk comes before them.
    """
    if any(isinstance(event, Rolled) and event.roll.purpose == HOLD for event in events):
        return ""  # Breaking away has its own odds.
    then = fold(start or state, events)
    lost = [m for m in state.ready if can_get_out(state, m) and not can_get_out(then, then.figures[m.id])]
    can_boost = any(not moving.Boost(member.id).objection(state) for member in lost)
    advice = " An extra move for oxygen, taken first, may help." * can_boost
    return f"{_names(lost)} could then no longer reach the shuttle in time.{advice}" * bool(lost)


def _names(members: list[Figure]) -> str:
    return listed([figure_name(member) for member in members])
