"""What an action does for its player, in the game's words. The coach's ranking comes with these."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tui_salvage.engine import Action, Close, Event, Install, Load, Move, Press, Retreat, Seat, State, other
from tui_salvage.engine import events as ev
from tui_salvage.engine.board import CAMPS, DISTANCE, NEIGHBOURS, SITES
from tui_salvage.engine.foresight import (
    best_case,
    fuel_to_close,
    load_odds,
    moves_to_close,
    threats,
    turns_left,
    wins_in_reach,
)
from tui_salvage.engine.score import dice_points, haul_points, scrap_points
from tui_salvage.words.match.cards import mod_text
from tui_salvage.words.match.names import dice_names, loot_name, mob_name
from tui_salvage.words.match.stakes import costs
from tui_salvage.words.names import counted, listed, percent

_NEAR = 3
"""Moves. A rival this close may force a clash before the run ends."""


def reason(state: State, action: Action) -> str:
    """The two most telling facts about it."""
    if isinstance(action, Load):
        facts = _load(state, action)
    elif isinstance(action, Install):
        facts = _install(state, action)
    else:
        facts = _turn(state, action)
    return "; ".join(islice(facts, 2)) or "gains nothing yet"


def _is_last_turn(state: State) -> bool:
    return state.round == state.components.rounds


def _load(state: State, load: Load) -> Iterator[str]:
    mech, rival = state.mechs[state.actor], state.mechs[other(state.actor)]
    odds = load_odds(state, load.dice)
    spared = [die for die in mech.ammo if die not in load.dice]
    goal = "hit" if state.phase == "fight" else "win"
    if odds == 1:
        yield f"{goal}s for certain"
    elif not spared:
        yield f"all in: {percent(odds)} to {goal}"
    elif (
        state.phase == "fight"
        and not _is_last_turn(state)
        and (apart := DISTANCE[mech.at][rival.at]) <= _NEAR
    ):
        yield f"{percent(odds)} to hit"
        yield f"keeps the d{spared[-1]} for the clash; the rival is {counted(apart, 'move')} away"
    else:
        yield f"{percent(odds)} to {goal}"
        yield f"keeps {dice_names(spared)} out of harm's way"


def _install(state: State, install: Install) -> Iterator[str]:
    mods = state.components.mods
    points = mods[install.mod].points - (mods[install.over].points if install.over else 0)
    rounds = state.components.rounds - state.round
    yield f"scores {points:+}"
    if rounds:
        yield f"{mod_text(mods[install.mod])}, for {counted(rounds, 'round')}"


def _turn(state: State, action: Action) -> Iterator[str]:
    seat, rival = state.turn, other(state.turn)
    events, after = best_case(state, action)
    if after.result:
        needs_luck = any(isinstance(event, ev.Threw | ev.Flipped) for event in events)
        won = "can win the game" if needs_luck else "wins the game"
        yield won if after.result.winner == seat else "ends the game, lost"
        return
    if any(isinstance(event, ev.Collapsed) for event in events):
        lost = costs(state, [event for event in events if isinstance(event, ev.Dropped | ev.LostCell)])
        yield f"collapses, losing {lost}" if lost else "collapses, which is a quick way home"
        return
    if wins := threats(after, rival):
        yield f"lets the rival win at {listed(list(wins), 'or')}"
    elif turns_left(state, rival) and wins_in_reach(state, rival):
        yield "stops the rival's win"
    if isinstance(action, Retreat):
        yield f"saves {state.mover.hp} HP" + (
            f" and {dice_names(state.mover.ammo)}" if state.mover.ammo else ""
        )
    if isinstance(action, Press):
        yield f"stays out with {state.mover.fuel} FUEL"
    if isinstance(action, Close):
        yield f"banks {counted(haul_points(state, seat), 'point')}" if haul_points(state, seat) else "refills"
        yield "draws a mod" if after.offer else "goes home"
    yield from _deeds(state, events, seat)
    if isinstance(action, Move | Retreat) and after.phase == "site":
        yield "can close the run"
    elif after.mechs[seat].at != CAMPS[seat] and not _is_last_turn(state):
        yield from _outlook(after, seat)


def _deeds(state: State, events: Sequence[Event], seat: Seat) -> Iterator[str]:
    foe = ""
    for event in events:
        match event:
            case ev.Clashed():
                yield "attacks, to cost the rival a turn"
            case ev.FoundCell() | ev.TookCell() if event.seat == seat:
                yield f"takes the {event.cell} cell"
            case ev.Engaged():
                foe = mob_name(state.components, event.mob)
            case ev.PickedUp():
                loot = loot_name(event.dice, event.scrap)
                yield f"fights the {foe} for {loot}" if foe else f"takes {loot} for free"
                foe = ""
            case ev.Struck():
                yield "strikes the base"
            case ev.Refilled():
                yield "refills, but banks nothing"
    if foe:
        yield f"must get past the {foe}"


def _outlook(after: State, seat: Seat) -> Iterator[str]:
    """What the new place offers for the next turn."""
    mech, rival = after.mechs[seat], after.mechs[other(seat)]
    near = NEIGHBOURS[mech.at]
    if wins := threats(after, seat):
        yield f"threatens to win at {listed(list(wins), 'or')}"
    if mech.fuel < fuel_to_close(after, seat):
        yield "leaves too little FUEL to close"
    if rival.at in near and not rival.reboot and (mech.cells or haul_points(after, seat)):
        yield "the rival can attack there"
    yield from (f"the {SITES[node]} cell is next" for node in near if SITES.get(node) in after.site_cells)
    loot = {
        node: scrap_points(after.contents(node).scrap) + dice_points(after.contents(node).dice)
        for node in near
    }
    richest = max(loot, key=loot.__getitem__)
    if loot[richest] and mech.fuel > 1:
        yield f"the {'guarded' if after.contents(richest).mob else 'free'} loot at {richest} is next"
    if (to_raid := DISTANCE[mech.at][CAMPS[other(seat)]]) <= min(2, mech.fuel):
        yield f"the rival's base is {counted(to_raid, 'move')} away"
    elif mech.fuel >= fuel_to_close(after, seat) and (moves := moves_to_close(after, seat)) <= turns_left(
        after, seat
    ):
        yield f"can close in {counted(moves, 'move')}"
