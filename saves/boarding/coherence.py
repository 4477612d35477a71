"""Refuses a job's records that have good checksums, but that no screen could show and no job go on from.

These are not the rules, which may change while old saves must still open. Each check raises ValueError,
or KeyError with a name that is not in the job.
"""

from collections.abc import Container, Iterable
from functools import cache

from msgspec import Struct
from msgspec.structs import FieldInfo, fields

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import FISTS, MAKESHIFT, RELOAD, Catalogue
from tui_salvage.boarding.debrief import STRANGE_TECH, credits_in
from tui_salvage.boarding.grid import CELLS, HEIGHT, WIDTH, Cell
from tui_salvage.boarding.notation import parse_action
from tui_salvage.boarding.orders.working import DEAREST_LOOT
from tui_salvage.boarding.rounds import GOAL_ITEMS
from tui_salvage.boarding.sheet import Item
from tui_salvage.boarding.state import Activation, Charge, Roll, State, Task, is_crew
from tui_salvage.boarding.wreck import Contract, Fixture, Room, Wreck, steps
from tui_salvage.saves.history import require

MOST_DICE, MOST_SIDES = 10, 1000
_NAMED_BY_THE_RULES = ("welder", f"{RELOAD}pistol", STRANGE_TECH, *GOAL_ITEMS.values())
# Each of these queues another task or ends the job, so that the agenda never runs dry.
_LAST_TASKS = ("round", "muster", "crew", "effects", "shuttle", "debrief")
# These may be over a gap or against a wall.
_ANYWHERE = (ev.Smoked, ev.Attacked, ev.Landed, ev.Lifted, Charge)


def check_catalogue(catalogue: Catalogue) -> None:
    """Check that it has whatever it names itself, and something on each table that is rolled on."""
    require(catalogue.weapons, FISTS, MAKESHIFT, *(breed.weapon for breed in catalogue.hostiles.values()))
    require(catalogue.weapons, *(weapon.other_mode for weapon in catalogue.weapons.values()))
    for key in (*_NAMED_BY_THE_RULES, *catalogue.weapons, *catalogue.items):
        catalogue.goods(key)
    for_sale = catalogue.items_for_sale(), catalogue.weapons_for_sale(True), catalogue.weapons_for_sale(False)
    has_loot = all(any((catalogue.goods(key).cost or 0) <= DEAREST_LOOT for key in keys) for keys in for_sale)
    if not (has_loot and catalogue.injuries):
        raise ValueError("a table of the catalogue is empty")


def check_event(state: State, event: ev.Event) -> None:
    """Check that an event names only what is in the job, as that stands before it."""
    if isinstance(event, ev.Docked) == bool(state.wreck.entry):
        raise ValueError("a job docks once, before anything else")
    _check_fact(state, event, event.wreck if isinstance(event, ev.Docked) else state.wreck)


def check_job(state: State) -> None:
    """Check that there is a crew, and something that happens next."""
    if not state.crew:
        raise ValueError("the job has no crew")
    if not (state.is_over or (state.agenda and state.agenda[-1].kind in _LAST_TASKS)):
        raise ValueError("the job is not over, yet leads nowhere")


def _check_fact(state: State, fact: Struct, wreck: Wreck) -> None:
    """Check the cells, names and numbers in an event, or in any part of one."""
    for field in _fields(type(fact)):
        value = getattr(fact, field.name)
        parts = value if isinstance(value, tuple) else (value,)
        if field.type in (Cell, tuple[Cell, ...]):
            _check_cells(parts, CELLS if isinstance(fact, _ANYWHERE) else steps(wreck.tiles))
        for part in parts:
            if isinstance(part, Struct):
                _check_fact(state, part, wreck)
    _check_names(state, fact)
    if not _is_in_range(fact):
        raise ValueError(f"{type(fact).__name__} has a number out of range")


@cache
def _fields(kind: type[Struct]) -> tuple[FieldInfo, ...]:
    return fields(kind)


def _check_cells(cells: Iterable[Cell], allowed: Container[Cell]) -> None:
    for cell in cells:
        if cell not in allowed:
            raise ValueError(f"cell {cell} is off the deck")


def _check_names(state: State, fact: Struct) -> None:
    catalogue, figures = state.catalogue, state.figures
    if not isinstance(fact, ev.Deployed | Roll | Task):
        require(figures, getattr(fact, "who", None))
    match fact:
        case ev.Deployed(who, sheet):
            if who in figures or not (len(who) == 1 and ("1" <= who <= "9" or "a" <= who <= "z")):
                raise ValueError(f"{who!r} cannot be a new figure")
            require(catalogue.classes if is_crew(who) else catalogue.hostiles, sheet.role)
        case ev.Acted(action):
            parse_action(action)
        case Roll(who, outcome=outcome) if outcome or who not in ("crew", "hostiles"):
            require(figures, who)
        case Task("hostile", who):
            require([hostile.id for hostile in state.hostiles], who)
        case Task("ready" | "save", who) | Activation(who) | ev.Expensed(who):
            require([member.id for member in state.crew], who)
        case ev.Held(_, other) | ev.Spotted(_, other) | ev.Hijacked(_, other):
            require(figures, other)
        case ev.Gripped(friend=someone) | ev.Attacked(target=someone):
            require(figures, someone)
        case Charge(weapon=weapon, by=by):
            require(catalogue.weapons, weapon)
            require(figures, by)
        case ev.Recovered(_, injury):
            require(catalogue.injuries, injury)
        case ev.Swarmed(role):
            require(catalogue.hostiles, role)
        case Contract(foes=foes):
            require(catalogue.hostiles, *foes)
        case Item(key):
            catalogue.goods(key)
        case Fixture("vault" | "terminal", prizes=prizes):
            for key in prizes:
                catalogue.goods(key)
    if isinstance(fact, ev.Attacked):
        catalogue.goods(fact.weapon)


def _is_in_range(fact: Struct) -> bool:
    match fact:
        case Roll(sides=sides, faces=faces, target=target, outcome=outcome):
            is_judged = (target is None) == (outcome is None)
            return is_judged and 1 <= len(faces) <= MOST_DICE and 1 <= sides <= MOST_SIDES
        case Room(x, y, width, height):
            return 0 <= x < x + width <= WIDTH and 0 <= y < y + height <= HEIGHT
        case Wreck():
            return bool(fact.entry and fact.exits)
        case ev.RoundBegan(round):
            return round > 0
        case ev.Found(_, find):
            return credits_in(find) >= 0
        case Fixture(prizes=prizes):
            return all(credits_in(prize) >= 0 for prize in prizes)
    return True
