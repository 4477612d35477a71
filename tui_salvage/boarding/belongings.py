"""Gear changing hands."""

from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.grid import Cell
from tui_salvage.boarding.sheet import Item, fits, new_items, with_other_mode
from tui_salvage.boarding.turn import Turn


def give(turn: Turn, who: str, key: str, how: ev.Gain) -> None:
    """Give a figure a new item. If there is no slot for it, it lands at their feet."""
    items = new_items(turn.state.catalogue, key, found=True)
    has_room = fits(turn.state.catalogue, items[0], turn[who].profile)
    for item in items:
        turn.emit(ev.Gained(who, item, how) if has_room else ev.Landed(item, turn[who].at))


def lose(turn: Turn, who: str, item: Item, how: ev.Loss, lands_at: Cell | None = None) -> None:
    for part in with_other_mode(turn.state.catalogue, item, turn[who].sheet.gear):
        turn.emit(ev.Lost(who, part, how))
        if lands_at is not None:
            turn.emit(ev.Landed(part, lands_at))


def use(turn: Turn, who: str, item: Item, count: int = 1) -> Item:
    """Spend shots or uses, if it counts them, and return it as it now is. Only a weapon outlasts its last."""
    if not item.left:
        return item
    used = replace(item, left=item.left - count)
    is_gone = not used.left and item.key not in turn.state.catalogue.weapons
    turn.emit(ev.Lost(who, item, "used up") if is_gone else ev.Changed(who, item, used, "used"))
    return used
