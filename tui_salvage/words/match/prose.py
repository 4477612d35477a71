"""The log in prose: one short sentence for each event."""

from collections.abc import Iterable, Iterator, Sequence

from tui_salvage.engine import Event, State, Step, other, unbox
from tui_salvage.engine import events as ev
from tui_salvage.words.match.cards import mod_text, track_text
from tui_salvage.words.match.digest import Turn, TurnLine, deed
from tui_salvage.words.match.ending import verdict
from tui_salvage.words.match.moments import is_free_trip, stakes_in_log
from tui_salvage.words.match.names import Cast, dice_names, loot_name, mob_name, mod_name, name_on, piece_name
from tui_salvage.words.names import Line, Weight, counted, listed, sentence

_MINOR = (ev.Deployed, ev.Dealt, ev.Seeded, ev.Engaged, ev.ChipsReturned, ev.Drew, ev.Restarted)
_MAJOR = (ev.FoundCell, ev.TookCell, ev.LostCell, ev.Struck, ev.Collapsed, ev.WonClash, ev.Ended)


def tell(event: Event, after: State, cast: Cast) -> list[Line]:
    """The lines for one event, given the state just after it."""
    lines: list[Line] = []
    if isinstance(event, ev.TurnCame) and event.seat == 0:
        lines.append(Line(f"Round {event.round}", weight="heading"))
    if text := _sentence(event, after, cast):
        weight: Weight = (
            "minor" if isinstance(event, _MINOR) else "major" if isinstance(event, _MAJOR) else "plain"
        )
        text = f"{text} {stakes_in_log(event, after, cast)}".rstrip()
        seat, turn = getattr(event, "seat", None), Turn(after.round, after.turn)
        is_throw = isinstance(event, ev.Threw | ev.Flipped)
        lines.append(
            TurnLine(text, seat, weight, turn=turn, deed=deed(event, after, cast), is_throw=is_throw)
        )
    return lines


def tell_events(state: State, events: Iterable[Event], cast: Cast) -> Iterator[Line]:
    for event in events:
        state = event.apply(state)
        yield from tell(event, state, cast)


def tell_game(steps: Sequence[Step], cast: Cast) -> Iterator[Line]:
    start = unbox(steps[0].state.components)
    return tell_events(start, (event for step in steps for event in step.events), cast)


def _throw(threw: ev.Threw, cast: Cast) -> str:
    target = "" if threw.threat is None else f" against {threw.threat}"
    if not threw.rolls:
        return f"{cast.does(threw.seat, 'punch')} for {threw.total}{target}."
    dice = " ".join(f"{'+' * roll.extra}d{roll.sides}" for roll in threw.rolls)
    faces = "+".join(str(roll.value) for roll in threw.rolls)
    rerolled = [str(roll.faces[0]) for roll in threw.rolls if len(roll.faces) > 1]
    notes = [f"rerolled {listed(rerolled)}"] if rerolled else []
    notes += [f"the better of {r.faces[-1]} and {r.second_try}" for r in threw.rolls if r.second_try]
    notes += [f"{roll.face} counts as {roll.value}" for roll in threw.rolls if roll.value != roll.face]
    note = f" ({'; '.join(notes)})" if notes else ""
    verb = "rethrow" if threw.again else "throw"
    return f"{cast.does(threw.seat, verb)} {dice}: {faces}{threw.bonus:+} = {threw.total}{target}{note}."


def _handed(event: ev.Handed, after: State, cast: Cast) -> str:
    piece, seat = piece_name(after.components, event.piece), event.seat
    if event.source == "supply" and event.target == "node":
        return f"the {piece} stays at {after.mechs[seat].at}"
    who = cast.does(seat, "take" if event.target in ("haul", "bank") else "lose")
    whose = cast.whose(other(seat)) if event.source == "rival" else "the"
    return f"{who.lower() if seat == cast.you else who} {whose} {piece}"


def _sentence(event: Event, after: State, cast: Cast) -> str:
    box = after.components
    does = cast.does
    match event:
        case ev.Deployed(seat, _, dice, refit):
            kit = listed([dice_names(dice) or "no dice", *(mod_name(box, key) for key in refit.mods)])
            return f"{does(seat, 'start')} at {after.mechs[seat].at} with {kit}."
        case ev.Seeded(node=node, mob=mob, dice=dice, scrap=scrap):
            things = filter(None, [mob and mob_name(box, mob), loot_name(box, dice, scrap)])
            found = " guarding ".join(things)
            return found and f"{node} gets {found}."
        case ev.TurnCame(seat, _, reboot):
            return f"{does(seat, 'lose')} a turn to reboot." if reboot else ""
        case ev.Ended():
            return verdict(after, cast)
        case ev.Moved(seat, _, to, fuel):
            return f"{does(seat, 'move')} to {to}" + (
                f", breaking off from a mob for {fuel} FUEL." if fuel > 1 else "."
            )
        case ev.PickedUp(seat, _, dice, scrap):
            return f"{does(seat, 'take')} {loot_name(box, dice, scrap)}."
        case ev.FoundCell(seat, cell):
            return f"{does(seat, 'take')} the {cell} cell."
        case ev.Refilled(seat):
            return f"{does(seat, 'refill')} FUEL and HP."
        case ev.ReachedSite() | ev.DraftCame():
            return ""
        case ev.PressedOn(seat):
            return f"{does(seat, 'press')} on."
        case ev.Struck(seat, damage):
            return f"{does(seat, 'raid')} {cast.whose(other(seat))} base: {damage} of {box.base_track}."
        case ev.Threw():
            return _throw(event, cast)
        case ev.Flipped(seat, circles):
            faces = ", ".join("circle" if circle else "cross" for circle in circles)
            return f"{does(seat, 'flip')} the coin: {faces}."
        case ev.Spent(seat, dice, kept):
            spent = f"{does(seat, 'spend')} {dice_names(dice)}. " if dice else ""
            return (spent + (f"{does(seat, 'keep')} {dice_names(kept)}." if kept else "")).strip()
        case ev.Engaged(seat, _, mob):
            return f"{does(seat, 'fight')} the {mob_name(box, mob)}."
        case ev.MobActed(seat, mob, _, fuel, hp):
            return f"{mob_name(box, mob)}: {track_text(fuel, hp)} for {cast.whom(seat)}."
        case ev.ModActed(seat, mod, _, fuel, hp):
            return f"{mod_name(box, mod)}: {track_text(fuel, hp)} for {cast.whom(seat)}."
        case ev.Mended(seat, card, damage):
            return f"{name_on(box, card)}: {cast.whose(seat)} base mends to {damage} of {box.base_track}."
        case ev.Handed():
            return f"{name_on(box, event.card)}: {_handed(event, after, cast)}."
        case ev.Dealt(mods, mobs):
            return f"This game has {counted(len(mods), 'mod')} and {counted(len(mobs), 'mob')} of the box."
        case ev.Hit(hits_left=left):
            return f"A hit; {counted(left, 'more hit')} to go." if left else ""
        case ev.Missed(seat, _, hp):
            return f"{does(seat, 'miss')}: -{hp} HP." if hp else f"{does(seat, 'miss')}, and no HP is lost."
        case ev.Beat(seat, _, mob):
            return f"{does(seat, 'beat')} the {mob_name(box, mob)}."
        case ev.PulledBack(seat, _, to):
            return f"{does(seat, 'pull')} back to {to}."
        case ev.Clashed(seat):
            return f"{does(seat, 'attack')} {cast.whom(other(seat))}!"
        case ev.Attacked(seat, dice):
            return f"{does(seat, 'load')} {dice_names(dice) or 'no dice'}."
        case ev.WonClash(seat):
            return f"{does(seat, 'win')} the clash."
        case ev.TookCell(seat, cell):
            return f"{does(seat, 'take')} {cast.whose(other(seat))} {cell} cell."
        case ev.CradleHeld(seat):
            return sentence(f"{cast.whose(seat)} cradle holds: no cell is lost.")
        case ev.KnockedHome(seat):
            return f"{does(seat, 'get')} knocked home."
        case ev.Dropped(seat, node, dice, scrap):
            return f"{does(seat, 'drop')} {loot_name(box, dice, scrap)} at {node}."
        case ev.Collapsed(seat, _, out_of):
            free = " There is nothing to drop." if is_free_trip(after, seat) else ""
            return f"{does(seat, 'collapse')}: out of {out_of.upper()}.{free}"
        case ev.LostCell(_, cell):
            return f"The {cell} cell returns to its site."
        case ev.Restarted(seat):
            return f"{does(seat, 'restart')} at home."
        case ev.Closed(seat, _, dice, scrap):
            haul = loot_name(box, dice, scrap)
            return f"{does(seat, 'close')} the run" + (f", banking {haul}." if haul else ".")
        case ev.ChipsReturned():
            return "The banked scrap goes back to be seeded again."
        case ev.Drew(seat):
            return f"{does(seat, 'draw')} {listed([mod_name(box, mod) for mod in after.offer])}."
        case ev.Installed(seat, mod, over):
            replacing = f" over {mod_name(box, over)}" if over else ""
            effect = "" if seat == cast.you else f": {mod_text(box.mods[mod])}"
            return f"{does(seat, 'install')} {mod_name(box, mod)}{replacing}{effect}."
        case ev.Rearmed(seat, die):
            return f"{does(seat, 'rearm')} with the d{die}."
