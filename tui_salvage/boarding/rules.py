"""Setting up a job, and playing one action of it."""

from collections.abc import Sequence
from string import ascii_lowercase

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Catalogue, Sheet, hostile_sheet, new_items
from tui_salvage.boarding.crew import check_crew, crew_luck, quick_crew
from tui_salvage.boarding.dice import Purpose
from tui_salvage.boarding.generation import Layout, generate, roll_contract
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.orders.expenses import Amendment
from tui_salvage.boarding.orders.moving import Undo
from tui_salvage.boarding.orders.notation import parse_action
from tui_salvage.boarding.state import State, Task, unbox
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import Contract
from tui_salvage.core.actions import IllegalActionError
from tui_salvage.core.chance import Chance, Seeded, game_dice
from tui_salvage.core.step import StepOf

DEPTHS = range(6, 13)


class Step(StepOf[Action, ev.Event, State], frozen=True):
    pass


def set_up(
    catalogue: Catalogue, contract: Contract, layout: Layout, crew: Sequence[Sheet], chance: Chance
) -> Step:
    turn = Turn(unbox(catalogue), chance)
    turn.emit(ev.Docked(contract, layout.wreck, layout.fixtures, layout.fires))
    for number, (sheet, at) in enumerate(zip(crew, layout.wreck.entry, strict=False), start=1):
        turn.emit(ev.Deployed(str(number), sheet, at))
    for letter, (role, at) in zip(ascii_lowercase, layout.hostiles, strict=False):
        turn.emit(ev.Deployed(letter, hostile_sheet(catalogue, role), at))
    for key, at in layout.items:
        turn.emit(ev.Landed(new_items(catalogue, key, found=True)[0], at))
    for member in turn.state.crew:
        _suit_up(turn, member.id)
    if contract.objective == "seal":
        _lend_welder(turn)
    turn.emit(ev.Queued((Task("round"),)))
    return Step(None, tuple(turn.events), turn.state)


def _suit_up(turn: Turn, who: str) -> None:
    effects = turn[who].effects
    if effects["quarantined"]:
        turn.emit(ev.Left(who, "quarantined"))
        return
    if effects["dread"]:
        turn.stress(who, effects["dread"], "injury")
    if effects["leaky"] and turn.roll(who, Purpose.OLD_SUIT, 20) == 1:
        turn.breach_suit(who)


def _lend_welder(turn: Turn) -> None:
    """Lend a welder to whoever is best at it, unless the crew has one."""
    aboard = [member for member in turn.state.crew if member.is_up]
    if aboard and not any(member.effects["welder"] for member in aboard):
        best = max(aboard, key=lambda member: member.profile.stats["PRE"])
        (welder,) = new_items(turn.state.catalogue, "welder", issued=True, found=True)
        turn.emit(ev.Gained(best.id, welder, "lent"))


def decide(state: State, action: Action, chance: Chance) -> Step:
    """Play one action. Raises IllegalActionError if the action is not allowed."""
    if objection := action.objection(state):
        raise IllegalActionError(f"cannot {action}: {objection}")
    turn = Turn(state, chance)
    played = _take_back(turn, action) if isinstance(action, Amendment) else action
    if not isinstance(played, Undo):
        turn.emit(ev.Acted(str(played)))
    played.play(turn)
    return Step(action, tuple(turn.events), turn.state)


def _take_back(turn: Turn, amendment: Amendment) -> Action:
    """Go back to before the latest action, and have it roll the same up to the amended roll."""
    latest = turn.state.latest
    assert latest is not None
    *earlier, roll = latest.rolls[: amendment.number]
    turn.emit(ev.TakenBack())
    amendment.charge(turn)
    turn.settle([*(ev.Rolled(kept, kept=True) for kept in earlier), amendment.amended(turn, roll)])
    return parse_action(latest.action)


def new_job(catalogue: Catalogue, seed: int, crew: Sequence[Sheet] = (), depth: int = 0) -> Step:
    """The lone job that a seed stands for; by default with the quick crew, at a depth that the seed picks."""
    wreck = Seeded(f"{seed}/wreck")
    rolled_depth = wreck.pick(DEPTHS)
    contract = roll_contract(catalogue, {}, wreck, depth or rolled_depth)  # No mecha, so no hulk.
    crew = crew or quick_crew(catalogue, crew_luck(seed))
    check_crew(catalogue, crew)
    return set_up(catalogue, contract, generate(catalogue, contract, wreck), crew, game_dice(seed, 0))
