"""What rouses the hostiles: sight, noise and the wreck's alarm.

Time, noise and greed raise the alarm, and each time that it fills, more hostiles come.
"""

from collections.abc import Mapping
from string import ascii_lowercase

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import hostile_sheet
from tui_salvage.boarding.sight import in_line, sees, touches
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import CRATE, FAR, FLOOR, Cell, distance, distances_over

RISES: Mapping[ev.AlarmCause, int] = {
    "time": 1,
    "gunfire": 1,
    "failed try": 1,
    "oxygen": 1,
    "strongbox": 2,
    "howl": 3,
}
FULL = 10
EARSHOT = 6
VENT_DISTANCE = 10
"""How many steps from the crew a latecomer comes out, as nearly as there is a place out of their sight."""


def swarming_breed(state: State) -> str | None:
    """The type of hostile that the alarm brings. Without one, the wreck has no alarm."""
    return next((key for key, breed in state.catalogue.hostiles.items() if "swarms" in breed.effects), None)


def level(state: State) -> int:
    """How far the alarm has got towards the next swarm, which comes as a round ends with it FULL."""
    return state.alarm - FULL * state.swarms


def next_swarm(state: State) -> int:
    """How many hostiles the alarm will bring next."""
    return state.swarms + 1


def raise_alarm(turn: Turn, cause: ev.AlarmCause) -> None:
    if swarming_breed(turn.state):
        turn.emit(ev.Alarmed(RISES[cause], cause))


def end_round(turn: Turn) -> None:
    """Raise the alarm for time. Once it has gone off, latecomers and patrols learn where the crew is."""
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


def notice(turn: Turn, who: str, is_running: bool = False) -> None:
    """Let a figure and its enemies see each other: sleepers may wake, and a first Monster shakes the crew."""
    figure, side = turn[who], turn[who].side
    for other in turn.state.figures.values() if figure.is_up else ():
        if other.is_up and other.side != side and in_line(turn.state, figure.at, other.at):
            _react(turn, turn[other.id], turn[who], is_running)
            _react(turn, turn[who], turn[other.id], is_running)


def look_around(turn: Turn) -> None:
    """Have the crew and the hostiles notice each other, after any change in who sees whom."""
    for member in turn.state.crew:
        notice(turn, member.id)


def _react(turn: Turn, viewer: Figure, seen: Figure, is_running: bool) -> None:
    state = turn.state
    if not viewer.is_crew:
        if not viewer.is_alert and seen.is_alert and is_roused(state, viewer, seen, is_running):
            turn.wake(viewer.id, seen.at)
        return
    if seen.id not in state.spotted and sees(state, viewer, seen):
        turn.emit(ev.Spotted(viewer.id, seen.id))
    if is_shaken(state, viewer, seen):
        turn.emit(ev.SawMonster(viewer.id))
        turn.stress(viewer.id, 1, "monster")


def is_shaken(state: State, member: Figure, by: Figure) -> bool:
    """Whether a member sees their first Monster, which adds 1 Stress."""
    is_monster = by.is_up and bool(by.effects["monster"])
    return is_monster and not member.has_seen_monster and sees(state, member, by)


def is_roused(state: State, sleeper: Figure, by: Figure, is_running: bool = False) -> bool:
    """Whether a sleeper notices an enemy: one beside it, or who runs. A patrol notices any that it sees."""
    is_quiet = not is_running and not touches(state, sleeper.at, by.at)
    return (not is_quiet or "patrols" in sleeper.effects) and sees(state, sleeper, by)


def known_sleepers(state: State) -> list[Figure]:
    """The sleepers that the crew has seen, and which therefore lie where it saw them."""
    idle = (h for h in state.hostiles if h.id in state.spotted and h.is_up and not h.is_alert)
    return [hostile for hostile in idle if not hostile.effects["patrols"]]


def make_noise(turn: Turn, at: Cell) -> None:
    """Let a shot or a blast be heard. The first of each round raises the alarm."""
    if not turn.state.is_loud:
        raise_alarm(turn, "gunfire")
    be_heard(turn, at, EARSHOT)


def be_heard(turn: Turn, at: Cell, earshot: int) -> None:
    """Wake the sleepers within earshot. Those awake hear twice as far, and come if they see nobody."""
    state = turn.state
    listeners = [h for h in state.hostiles if h.is_up and h.last_sighting != at and not _is_busy(state, h)]
    for hostile in listeners:
        # Crates do not slow a sound.
        far = distances_over(state.wreck.tiles.replace(CRATE, FLOOR), (at,)).get(hostile.at, FAR)
        if not hostile.is_alert and far <= earshot and not hostile.effects["heavy_sleeper"]:
            turn.wake(hostile.id, at)
        elif hostile.is_alert and far <= 2 * earshot:
            turn.emit(ev.Tracked(hostile.id, at))


def _is_busy(state: State, hostile: Figure) -> bool:
    """Whether a hostile is awake with an enemy in sight."""
    enemies = (figure for figure in state.figures.values() if figure.is_up and figure.side != hostile.side)
    return hostile.is_alert and any(sees(state, hostile, enemy) for enemy in enemies)
