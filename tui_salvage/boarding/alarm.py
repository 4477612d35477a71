"""The wreck's alarm. Time, noise and greed raise it, and each time that it fills, more hostiles come."""

from collections.abc import Mapping
from string import ascii_lowercase

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.grid import Cell, distance
from tui_salvage.boarding.sheet import hostile_sheet
from tui_salvage.boarding.sight import in_line
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import FLOOR, distances_over

RISES: Mapping[ev.AlarmCause, int] = {"time": 1, "gunfire": 1, "failed try": 1, "strongbox": 2, "howl": 3}
FULL = 10
VENT_DISTANCE = 10
"""How many steps from the crew a latecomer comes out, as nearly as there is a place out of their sight."""


def swarming_breed(state: State) -> str | None:
    """The type of hostile that the alarm brings. Without one, the wreck has no alarm."""
    return next((key for key, breed in state.catalogue.hostiles.items() if "swarms" in breed.effects), None)


def level(state: State) -> int:
    """How far the alarm has got towards the next swarm, which comes as a round ends with it FULL."""
    return state.alarm - FULL * state.swarms


def next_swarm(state: State) -> int:
    """How many hostiles it will bring."""
    return state.swarms + 1


def raise_alarm(turn: Turn, cause: ev.AlarmCause) -> None:
    if swarming_breed(turn.state):
        turn.emit(ev.Alarmed(RISES[cause], cause))


def end_round(turn: Turn) -> None:
    """Time raises the alarm. Once it has gone off, latecomers and patrols always know where the crew is."""
    raise_alarm(turn, "time")
    if (role := swarming_breed(turn.state)) and level(turn.state) >= FULL:
        _swarm(turn, role)
    squad = [member.at for member in turn.state.crew if member.is_up]
    for hostile in turn.state.hostiles if turn.state.swarms else ():
        if hostile.is_up and (hostile.is_latecomer or hostile.effects["patrols"]):
            _set_on(turn, hostile, squad)


def _set_on(turn: Turn, hostile: Figure, squad: list[Cell]) -> None:
    nearest = min(squad, key=lambda at: distance(at, hostile.at))
    turn.emit(ev.Tracked(hostile.id, nearest) if hostile.is_alert else ev.Woke(hostile.id, nearest))


def _swarm(turn: Turn, role: str) -> None:
    state = turn.state
    letters = [letter for letter in ascii_lowercase if letter not in state.figures]
    arrivals = list(zip(letters[: next_swarm(state)], _vents(state), strict=False))
    turn.emit(ev.Swarmed(role, len(arrivals)))
    for letter, at in arrivals:
        turn.emit(ev.Deployed(letter, hostile_sheet(state.catalogue, role), at))


def _vents(state: State) -> list[Cell]:
    """The free cells that a latecomer could come out on, the likeliest first."""
    squad = tuple(member.at for member in state.crew if member.is_up)
    far = distances_over(state.wreck.tiles, squad)
    taken = {*state.fixtures, *state.fires, *(figure.at for figure in state.figures.values())}
    free = [cell for cell in far if state.wreck.tiles[cell] == FLOOR and cell not in taken]
    return sorted(
        free,
        key=lambda cell: (any(in_line(state, at, cell) for at in squad), abs(far[cell] - VENT_DISTANCE)),
    )
