"""What the rivals say, and when.

Remarks follow from the deal and the moves alone. They are not saved, roll none of the game's dice,
and know only what the table shows.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tui_salvage.core.chance import Seeded
from tui_salvage.engine import Components, Event, Seat, State, Step, other
from tui_salvage.engine import events as ev
from tui_salvage.engine.board import DISTANCE, SEATS
from tui_salvage.engine.foresight import wins_in_reach
from tui_salvage.engine.score import score
from tui_salvage.words.match.characters import Character, Moment, character, lines_for
from tui_salvage.words.match.names import Cast

_WINS: dict[str, Moment] = {"cells": "won_by_cells", "raid": "won_by_raid", "count": "won_by_count"}
_BIG: tuple[Moment, ...] = (
    "took_cell", "lost_cell", "near_win", "struck", "was_struck", "won_clash", "lost_clash", "hunt",
)  # fmt: skip
_SMALL: tuple[Moment, ...] = ("collapsed", "attack", "banked", "found_cell")
"""The big and the small moments, each in order of priority for a remark."""

_MOST_REMARKS = 5
"""The most remarks in a game, not counting the one at its end."""
_MOST_SMALL_TALK = 3
"""A small moment passes in silence once this much has been said, to leave room for the big ones."""
_QUIET_ROUNDS = 3
"""The rounds that must pass between any remark and the next small one."""
_TWO_IN_THREE = (True, True, False)
_RICH_HAUL = 6
_FAR_BEHIND = 4


class Remark(NamedTuple):
    step: int
    seat: Seat
    speaker: Character
    moment: Moment
    text: str


def remarks(steps: Sequence[Step], cast: Cast) -> list[Remark]:
    """Every remark made in these steps: at most one a step, and one for each kind of moment."""
    rivals = [seat for seat in SEATS if character(cast.players[seat])]
    said: list[Remark] = []
    for number in range(len(steps)):
        cues = (
            _remark(steps, number, cast, seat, moment)
            for seat in rivals
            for moment in _cues(steps, number, seat, said)
        )
        if remark := next(filter(None, cues), None):
            said.append(remark)
    return said


def fresh_remark(steps: Sequence[Step], cast: Cast) -> Remark | None:
    """The remark made at the last of these steps, if any."""
    return next((remark for remark in remarks(steps, cast) if remark.step == len(steps) - 1), None)


def standing_remark(steps: Sequence[Step], cast: Cast) -> Remark | None:
    """The remark still on show: the latest, until its listener ends a turn or a clash is won."""
    if not (said := remarks(steps, cast)):
        return None
    remark = said[-1]
    for number in range(remark.step + 1, len(steps)):
        is_listeners_turn = steps[number - 1].state.turn != remark.seat
        for event in steps[number].events:
            if isinstance(event, ev.WonClash) or (is_listeners_turn and isinstance(event, ev.TurnCame)):
                return None
    return remark


def concession(steps: Sequence[Step], cast: Cast, seat: Seat) -> Remark | None:
    """The words with which the rival in this seat offers to concede."""
    return _remark(steps, len(steps) - 1, cast, seat, "concede")


def _remark(steps: Sequence[Step], number: int, cast: Cast, seat: Seat, moment: Moment) -> Remark | None:
    speaker = character(cast.players[seat])
    if not (speaker and (lines := lines_for(cast.players[seat], moment))):
        return None
    return Remark(number, seat, speaker, moment, _seeded_luck(steps, number, "line").pick(lines))


def _seeded_luck(steps: Sequence[Step], number: int, about: str) -> Seeded:
    deal = [luck for event in steps[0].events for luck in event.luck()]
    return Seeded(f"{deal}/{about}/{number}")


def _cues(steps: Sequence[Step], number: int, seat: Seat, said: Sequence[Remark]) -> Iterator[Moment]:
    """The moments of this step that the rival would speak of, the best first."""
    step = steps[number]
    if result := step.state.result:
        if result.winner == seat and result.by in _WINS:
            yield _WINS[result.by]
        yield "won" if result.winner == seat else "lost"
    elif number == 0:
        if step.state.round == 1:
            yield "start"
    elif len(said) < _MOST_REMARKS:
        quiet = step.state.round - (steps[said[-1].step].state.round if said else 0)
        fresh = _moments(steps[number - 1].state, step, seat) - {remark.moment for remark in said}
        # An attack is followed at once by its outcome, which deserves a word too.
        if quiet or said[-1].moment == "attack":
            yield from (moment for moment in _BIG if moment in fresh)
        if quiet >= _QUIET_ROUNDS and len(said) < _MOST_SMALL_TALK:
            small = [moment for moment in _SMALL if moment in fresh]
            yield from (moment for moment in small if _seeded_luck(steps, number, moment).pick(_TWO_IN_THREE))


def _moments(before: State, step: Step, seat: Seat) -> set[Moment]:
    """The kinds of moment that this step held for the mecha in this seat."""
    state = step.state
    moments = {moment for event in step.events if (moment := _moment_of(event, seat, state.components))}
    if before.turn == seat != state.turn and state.round < state.components.rounds:
        if wins_in_reach(state, seat) and not state.mechs[seat].reboot:
            moments.add("near_win")
        if _is_hunting(before, state, seat):
            moments.add("hunt")
    if "collapsed" in moments:  # What it had just gained may have come loose.
        moments -= {"took_cell", "found_cell"}
    return moments


def _moment_of(event: Event, seat: Seat, box: Components) -> Moment | None:
    match event:
        case ev.TookCell(taker):
            return "took_cell" if taker == seat else "lost_cell"
        case ev.WonClash(winner):
            return "won_clash" if winner == seat else "lost_clash"
        case ev.Struck(raider):
            return "struck" if raider == seat else "was_struck"
        case ev.Clashed() if event.seat == seat:
            return "attack"
        case ev.Collapsed() if event.seat == seat:
            return "collapsed"
        case ev.FoundCell() if event.seat == seat:
            return "found_cell"
        case ev.Closed(dice=dice, scrap=scrap) if event.seat == seat:
            return "banked" if box.die_points.of(dice) + box.scrap_points.of(scrap) >= _RICH_HAUL else None
    return None


def _is_hunting(before: State, state: State, seat: Seat) -> bool:
    """Whether this seat, late in the game and behind on points, has just closed in on a mecha with a cell."""
    prey = state.mechs[other(seat)]
    was, now = (DISTANCE[when.mechs[seat].at][prey.at] for when in (before, state))
    is_behind = score(state, other(seat)).total - score(state, seat).total >= _FAR_BEHIND
    is_late = 2 * state.round > state.components.rounds
    return is_late and is_behind and bool(prey.cells) and now < was and now <= 2
