"""The big moments of a match, each with what is at stake or what has changed."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tui_salvage.engine import Event, Seat, State, Step, fold, other
from tui_salvage.engine import events as ev
from tui_salvage.engine.board import SEATS, Cell
from tui_salvage.engine.combat import acts_at
from tui_salvage.engine.prospects import cells_to_win, loses_a_turn, losing_clash, strikes_to_win
from tui_salvage.words.match.names import Cast, loot_name, piece_name
from tui_salvage.words.match.stakes import costs
from tui_salvage.words.names import Line, counted, listed, sentence

Kind = Literal["clash", "knockout", "theft", "strike", "collapse"]

TOLD_BY_A_SCENE = (ev.TookCell, ev.CradleHeld, ev.Dropped, ev.Collapsed, ev.LostCell)


class Moment(NamedTuple):
    """A scene's event. `seat` is its attacker, winner, raider or fallen mecha; `cell` changed hands."""

    kind: Kind
    seat: Seat
    title: str
    lines: tuple[Line, ...]
    cell: Cell | None = None
    spills: bool = False
    """Whether a collapse has dropped a haul."""
    upshot: str = ""
    """What the headline adds to the title."""

    @property
    def headline(self) -> Line:
        """The moment in a few words. Its seat is the one for which that is good news."""
        return Line(self.title + self.upshot, other(self.seat) if self.kind == "collapse" else self.seat)


def is_free_trip(state: State, seat: Seat) -> bool:
    """Whether the mecha carries nothing that a collapse could cost it."""
    mech = state.mechs[seat]
    has_a_price = acts_at(state, seat, "collapse", state.contents(mech.at).mob)
    return not (mech.haul_dice or mech.haul_scrap or mech.cells or has_a_price)


def moments(before: State, step: Step, cast: Cast) -> dict[int, Moment]:
    """A step's big moments, each keyed by the index of its last event."""
    found, start = {}, 0
    for number, event in enumerate(step.events):
        if isinstance(event, ev.WonClash | ev.Collapsed):
            start = number
        elif isinstance(event, ev.Clashed | ev.KnockedHome | ev.Struck | ev.Restarted):
            after = fold(before, step.events[: number + 1])
            if moment := _moment(step.events[start : number + 1], after, cast):
                found[number] = moment
    return found


def _moment(events: Sequence[Event], after: State, cast: Cast) -> Moment | None:
    cell = next((event.cell for event in events if isinstance(event, ev.TookCell | ev.LostCell)), None)
    match events[-1]:
        case ev.Clashed(seat, node):
            stakes = tuple(Line(_at_stake(after, side, cast), side) for side in SEATS)
            return Moment("clash", seat, f"Clash at {node}: {cast.does(seat, 'attack')}", stakes)
        case ev.KnockedHome(loser):
            winner = other(loser)
            lost = Line(f"{cast.does(loser, 'lose')} {_losses(events, after, loser) or 'nothing'}.", loser)
            if cell:
                title = f"{cast.does(winner, 'steal')} the {cell} cell"
                return Moment("theft", winner, title, (lost, Line(_cells(after, winner, cast), winner)), cell)
            is_held = any(isinstance(event, ev.CradleHeld) for event in events)
            held = sentence(f"{cast.whose(loser)} cradle holds. ") * is_held
            unguarded = sentence(f"{cast.whose(loser)} base is unguarded during the reboot.")
            open_base = Line(held + unguarded, winner)
            return Moment("knockout", winner, f"{cast.does(winner, 'win')} the clash", (lost, open_base))
        case ev.Struck(seat, damage):
            track = f"Damage: {damage} of {after.components.base_track}."
            title = f"{cast.does(seat, 'raid')} {cast.whose(other(seat))} base"
            lines = (Line(track), Line(_strikes(after, seat, cast), seat))
            upshot = f", {counted(strikes_to_win(after, seat), 'raid')} from winning"
            return Moment("strike", seat, title, lines, upshot=upshot)
        case ev.Restarted(seat) if isinstance(fall := events[0], ev.Collapsed) and _losses(
            events, after, seat
        ):
            title = f"{cast.does(seat, 'collapse')}: out of {fall.out_of.upper()}"
            spills = any(isinstance(event, ev.Dropped) for event in events)
            lies = [f"the haul lies at {fall.node}"] * spills + ["the cell is back on its site"] * bool(cell)
            lost = Line(f"{cast.does(seat, 'lose')} {_losses(events, after, seat)}.", seat)
            left = Line(sentence(f"{listed(lies) or 'it restarts at home'}."))
            return Moment("collapse", seat, title, (lost, left), cell, spills)
    return None


def stakes_in_log(event: Event, after: State, cast: Cast) -> str:
    """The stakes that the log adds to an event's sentence, for players who see no scene."""
    match event:
        case ev.Clashed():
            return " ".join(_at_stake(after, seat, cast) for seat in SEATS)
        case ev.Struck(seat) if strikes_to_win(after, seat):
            return _strikes(after, seat, cast)
        case ev.TookCell(seat) if cells_to_win(after, seat) == 1:
            return "One more wins."
    return ""


def _at_stake(state: State, seat: Seat, cast: Cast) -> str:
    step = losing_clash(state, seat)
    result = step.state.result
    if result and result.winner != seat and result.by != "count":
        return f"{cast.does(seat, 'risk')} the game."
    return f"{cast.does(seat, 'risk')} {costs(state, step.events, seat) or 'nothing'}."


def _losses(events: Sequence[Event], after: State, seat: Seat) -> str:
    lost = []
    for event in events:
        match event:
            case ev.TookCell(_, cell) | ev.LostCell(_, cell):
                lost.append(f"the {cell} cell")
            case ev.Dropped(_, _, dice, scrap):
                lost += filter(
                    None, (loot_name(after.components, dice, ()), loot_name(after.components, (), scrap))
                )
            case ev.Spent(_, dice) if dice:
                lost.append(loot_name(after.components, dice, ()))
            case ev.Handed(by, _, piece, source) if source in (
                ("haul", "bank") if by == seat else ("rival",)
            ):
                lost.append(piece_name(after.components, piece))
            case ev.KnockedHome() if loses_a_turn(after, seat):
                lost.append("a turn")
    return listed(lost)


def _cells(state: State, seat: Seat, cast: Cast) -> str:
    needed, held = cells_to_win(state, seat), len(state.mechs[seat].cells)
    if not needed:
        return "That is every cell, and the game."
    return f"{cast.does(seat, 'hold')} {held} of {held + needed} cells." + " One more wins." * (needed == 1)


def _strikes(state: State, seat: Seat, cast: Cast) -> str:
    if needed := strikes_to_win(state, seat):
        return f"{cast.does(seat, 'need')} {counted(needed, 'more raid')} to win."
    return sentence(f"{cast.whose(other(seat))} base falls.")
