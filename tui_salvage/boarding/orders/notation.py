"""Reads an action, such as `2 move k7` or `2 fire a`. `str(action)` writes it."""

from msgspec.structs import fields, replace

from tui_salvage.boarding.orders import aiding, attacking, handling, hijacking, moving, working
from tui_salvage.boarding.orders.base import VERB_PLACE, Action, Order, Proceed
from tui_salvage.boarding.orders.expenses import Cancel, Expense, Maximise, Pass, Reroll, SickDay, Supply
from tui_salvage.boarding.state import State
from tui_salvage.boarding.wreck import CELLS_BY_NAME, Cell
from tui_salvage.core.actions import NotationError, join_verb, miswritten, split_verb

# In the order in which they are offered: the most pressing first.
ORDERS: tuple[type[Order], ...] = (
    aiding.Heal, aiding.Reboot, aiding.Douse, aiding.Patch, aiding.Cure,
    attacking.Fire, attacking.Strike, attacking.Lob, hijacking.Hijack,
    working.Hack, working.Repair, working.Weld, working.Crack, working.Loot, working.Diagnose,
    working.Strip, handling.Take, attacking.Place, hijacking.Steer,
    attacking.Unjam, attacking.Reload, attacking.Throw, moving.Drag, moving.Jump, aiding.Foam, moving.Leave,
    working.Lock, working.Seal, handling.Fabricate, handling.Drop, moving.Boost,
    attacking.Counters, moving.Release, moving.End, moving.Walk,
)  # fmt: skip
EXPENSES: tuple[type[Expense], ...] = (Cancel, Pass, Reroll, Maximise, SickDay, Supply)
_KINDS: tuple[type[Action], ...] = (*ORDERS, *EXPENSES, Proceed, moving.Undo)
VERBS = {kind.verb: kind for kind in _KINDS}
_MOST_DIGITS = 3


def usage(kind: type[Action]) -> str:
    """How an action is written, such as `N fire TARGET WEAPON`."""
    words = ["N" if f.name == "who" else "CELL" if f.type is Cell else f.name.upper() for f in fields(kind)]
    return join_verb(kind.verb, words, VERB_PLACE)


def parse_action(text: str, state: State | None = None) -> Action:
    """Read an action in any letter case. Given the state, the rules can fill in a missing last word."""
    kind, words = split_verb(text, VERBS, VERB_PLACE, "'2 move k7' and '2 fire a'")
    expected = fields(kind)
    if state and issubclass(kind, Order) and 0 < len(words) == len(expected) - 1:
        return _completed(state, kind, words)
    if len(words) != len(expected):
        raise miswritten(usage(kind))
    return kind(*(_parse_word(word, field.type) for word, field in zip(words, expected, strict=True)))


def _completed(state: State, kind: type[Order], words: list[str]) -> Order:
    """The one order that begins with these words; of attacks, the one with the best weapon."""
    who, *rest = words
    begun = " ".join((who, kind.verb, *rest))
    members = [member for member in state.crew if member.id == who]
    offered = [order for member in members for order in kind.candidates(state, member)]
    if rest and rest[0] in CELLS_BY_NAME:
        at = CELLS_BY_NAME[rest[0]]
        offered += [replace(order, at=at) for member in members for order in kind.to_aim(state, member)]
    matches = [order for order in dict.fromkeys(offered) if str(order).startswith(f"{begun} ")]
    if not matches:
        raise NotationError(f"nothing completes {begun!r} now; in full it is '{usage(kind)}'")
    allowed = [order for order in matches if not order.objection(state)]
    if len(allowed) > 1 and not issubclass(kind, attacking.Attack):
        raise NotationError(f"say which, such as '{allowed[0]}' or '{allowed[1]}'")
    return (allowed or matches)[0]


def _parse_word(word: str, kind: object) -> object:
    if kind is Cell:
        if word not in CELLS_BY_NAME:
            raise NotationError(f"there is no cell {word!r}; cells run from a1 to x16")
        return CELLS_BY_NAME[word]
    if kind is int:
        if not word.isdecimal() or len(word) > _MOST_DIGITS:
            raise NotationError(f"{word!r} is not the number of a roll")
        return int(word)
    return word
