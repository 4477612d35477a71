"""Sums up a whole turn in one line, such as 'Juno: to G4, beat Hull Crab, took d20'."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tui_salvage.engine import Event, Seat, State, other
from tui_salvage.engine import events as ev
from tui_salvage.words.match.cards import track_text
from tui_salvage.words.match.names import Cast, dice_names, loot_name, mob_name, mod_name, piece_name
from tui_salvage.words.names import Line

_DETAIL, _NOTABLE, _MOB_EFFECT, _VITAL = range(4)


class Turn(NamedTuple):
    round: int
    seat: Seat


class Deed(NamedTuple):
    """A few words for what the mover did. Where room is short, those of the lowest rank go first."""

    text: str
    rank: int


_HIT, _MISSED = Deed("hit", _DETAIL), Deed("missed", _NOTABLE)


class TurnLine(Line, frozen=True, kw_only=True):
    """A line of the log that knows its turn, and what it adds to that turn's digest."""

    turn: Turn
    deed: Deed | None
    is_throw: bool


def deed(event: Event, after: State, cast: Cast) -> Deed | None:
    """An event in a few words, from the mover's side. None for arithmetic and bookkeeping."""
    box = after.components
    match event:
        case ev.Moved(to=to):
            return Deed(f"to {to}", _VITAL)
        case ev.TurnCame(reboot=reboot) if reboot:
            return Deed("lost a turn to reboot", _VITAL)
        case ev.Missed():
            return _MISSED
        case ev.Hit():
            return _HIT
        case ev.MobActed(seat, _, on, fuel, hp) | ev.ModActed(seat, _, on, fuel, hp) if seat == after.turn:
            is_extra = on == "miss" and hp < 0
            return Deed(f"{track_text(fuel, hp)}{' extra on a miss' * is_extra}", _MOB_EFFECT)
        case ev.Handed(seat, _, piece, source, target) if (source, target) != ("supply", "node"):
            is_gain = (seat == after.turn) == (target in ("haul", "bank"))
            is_own = seat == after.turn or source == "rival"
            text = f"{'got' if is_gain else 'lost'} {piece_name(box, piece)}"
            return Deed(text, _MOB_EFFECT) if is_own else None
        case ev.Mended(seat) if seat == after.turn:
            return Deed("mended the base", _VITAL)
        case ev.Beat(mob=mob):
            return Deed(f"beat {mob_name(box, mob)}", _NOTABLE)
        case ev.PulledBack(to=to):
            return Deed(f"back to {to}", _VITAL)
        case ev.PickedUp(dice=dice, scrap=scrap):
            return Deed(f"took {dice_names(dice) or loot_name(box, (), scrap)}", _VITAL if dice else _NOTABLE)
        case ev.FoundCell(cell=cell):
            return Deed(f"took {cell} cell", _VITAL)
        case ev.Attacked():
            return Deed("attacked", _DETAIL)
        case ev.WonClash(seat):
            return Deed("won a clash" if seat == after.turn else "lost a clash", _VITAL)
        case ev.TookCell(seat, cell):
            return Deed(f"{'stole' if seat == after.turn else 'lost'} {cell} cell", _VITAL)
        case ev.CradleHeld(seat):
            return Deed(f"{cast.whose(seat)} cradle held", _VITAL)
        case ev.Struck(seat):
            return Deed(f"raided {cast.whose(other(seat))} base", _VITAL)
        case ev.Collapsed():
            return Deed("collapsed", _VITAL)
        case ev.LostCell(cell=cell):
            return Deed(f"lost {cell} cell", _VITAL)
        case ev.Refilled():
            return Deed("refilled", _NOTABLE)
        case ev.PressedOn():
            return Deed("pressed on", _DETAIL)
        case ev.Closed():
            return Deed("closed", _VITAL)
        case ev.Installed(mod=mod):
            return Deed(f"installed {mod_name(box, mod)}", _NOTABLE)
    return None


def latest_turns(lines: Sequence[Line]) -> Iterator[tuple[Turn, list[TurnLine]]]:
    """Each turn in which something was done, with its lines, from the newest back."""
    told = (line for line in reversed(lines) if isinstance(line, TurnLine) and line.weight != "minor")
    for turn, backwards in groupby(told, key=lambda line: line.turn):
        of_turn = list(backwards)[::-1]
        if any(line.deed for line in of_turn):
            yield turn, of_turn


def open_throw(lines: Sequence[TurnLine]) -> list[TurnLine]:
    """The log lines of the latest throw and its result, if the turn's fight is still going on."""
    latest = [line for line in lines if line.deed and line.deed.rank != _MOB_EFFECT][-1]
    if latest.deed not in (_HIT, _MISSED):
        return []
    return [*[line for line in lines if line.is_throw][-1:], latest]


def digests(lines: Sequence[TurnLine]) -> list[str]:
    """Summaries of one turn, from the longest to the shortest, which keeps only what is vital."""
    deeds = Counter(line.deed for line in lines if line.deed)
    if any(done.text.startswith("beat ") for done in deeds):
        del deeds[_HIT]
    forms = [_joined(deeds)]
    for done in sorted(deeds, key=lambda done: done.rank):
        if done.rank < _VITAL and len(deeds) > 1:
            del deeds[done]
            forms.append(_joined(deeds))
    return forms


def _joined(deeds: Counter[Deed]) -> str:
    return ", ".join(done.text if times == 1 else f"{done.text} ×{times}" for done, times in deeds.items())
