"""Decks drawn as small pictures, and ways to play on them.

state = deck("1..cS", m1={"gear": ["pistol"], "PRE": 2}, a={"hp": 1})
step = play(state, "1 fire a pistol", luck=[13, 4])

A picture's first character is cell a1, and all that it leaves out is wall.

    #  wall     .  floor    +  closed door    /  open door    c  crate    _  gap    E  airlock    *  fire
    1 to 4  members
    S  Scavenger    C  Crawler    T  Sentry    B  Brute    Y  Howler    P  Spitter    W  Warden
    (lettered a, b, c... in reading order)
    L  locker   K  corpse   N  console   H  hulk   D  terminal   R  reactor   O  hull breach   V  vault
    $  strongbox, which holds 40cr
"""

from string import ascii_lowercase

from msgspec.structs import replace

from tui_salvage.assets import builtin_catalogue
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import STATS, Item, Sheet, new_items, profile
from tui_salvage.boarding.crew import crew_luck, quick_crew
from tui_salvage.boarding.generation import generate, roll_contract
from tui_salvage.boarding.orders.notation import parse_action
from tui_salvage.boarding.rules import DEPTHS, Step, decide, set_up
from tui_salvage.boarding.sight import visible_hostiles
from tui_salvage.boarding.state import NOWHERE, Task, unbox
from tui_salvage.boarding.wreck import (
    CELLS,
    CELLS_BY_NAME,
    DOOR,
    FLOOR,
    WALL,
    Contract,
    Fixture,
    Room,
    Wreck,
    cell_at,
    cell_name,
)
from tui_salvage.core.chance import Scripted, Seeded, game_dice

CATALOGUE = builtin_catalogue()
BREEDS = {
    "S": "scavenger",
    "C": "crawler",
    "T": "sentry",
    "B": "brute",
    "Y": "howler",
    "P": "spitter",
    "W": "warden",
}
FIXTURES = {
    "L": "locker",
    "K": "corpse",
    "N": "console",
    "H": "hulk",
    "D": "terminal",
    "R": "reactor",
    "O": "breach",
    "V": "vault",
    "$": "strongbox",
}
_GOALS = "DROV"
_TILES = {tile: tile for tile in "#.+c_E"} | {"/": DOOR}


def cell(name):
    return CELLS_BY_NAME[name]


def deck(
    picture, *, objective="purge", condition="normal", rooms=(), fixtures=None, doors=None, floor=None, **more
):
    """A State in round 1, with the crew to act. The picture's rows are separated by any white space.

    `m1` to `m4` and `a`, `b`... hold a figure's keys: its stats (`PRE=2`), and any field of its Sheet or
    Figure, with `gear` as keys or Items and `at` as a cell's name. A member is a Recruit with all stats 0,
    full HP, no suit and no gear. A hostile has its weapon and is awake, unless `asleep=True`.
    A Brute is wounded to 12 HP.

    `rooms` are (x, y, width, height). `fixtures` (fields to change), `doors` and `floor` (keys or Items)
    go by cell name. Any other keyword is a field of the State, such as `round`.
    """
    marks = {cell_at(x, y): mark for y, row in enumerate(picture.split()) for x, mark in enumerate(row)}
    tiles = "".join(_TILES.get(marks.get(at, WALL), FLOOR) for at in CELLS)
    crew = sorted((mark, at) for at, mark in marks.items() if mark.isdigit())
    hostiles = [(BREEDS[mark], at) for at, mark in marks.items() if mark in BREEDS]
    state = ev.Docked(
        Contract(objective, condition, "metal"),
        Wreck(tiles, tuple(Room(*room) for room in rooms), tuple(at for _, at in crew)),
        tuple(
            replace(
                Fixture(FIXTURES[mark], at, is_goal=mark in _GOALS, prizes=("credits:40",) * (mark == "$")),
                **(fixtures or {}).get(cell_name(at), {}),
            )
            for at, mark in marks.items()
            if mark in FIXTURES
        ),
        tuple(at for at, mark in marks.items() if mark == "*"),
    ).apply(unbox(CATALOGUE))

    for who, at in crew:
        state = _deploy(
            state, who, at, {"name": f"Member {who}", "role": "recruit", **more.pop(f"m{who}", {})}
        )
    for who, (role, at) in zip(ascii_lowercase, hostiles, strict=False):
        breed = CATALOGUE.hostiles[role]
        keys = {"name": breed.name, "role": role, "gear": [breed.weapon], **more.pop(who, {})}
        keys = keys if "fate" in keys else {"hp": min(breed.hp, 12), **keys}
        state = _deploy(state, who, at, {"last_sighting": None if keys.pop("asleep", False) else at, **keys})

    opened = {at: "open" for at, mark in marks.items() if mark == "/"}
    state = replace(
        state,
        doors=state.doors | opened | {cell(name): door for name, door in (doors or {}).items()},
        floor={cell(name): _items(things) for name, things in (floor or {}).items()},
        **{"round": 1, "agenda": (Task("crew"),), **more},
    )
    return replace(state, spotted=state.spotted | {hostile.id for hostile in visible_hostiles(state)})


def _items(things):
    return tuple(
        item
        for thing in things
        for item in ((thing,) if isinstance(thing, Item) else new_items(CATALOGUE, thing))
    )


def _deploy(state, who, at, keys):
    stats = tuple(keys.pop(stat, 0) for stat in STATS)
    keys = {key: tuple(value) if isinstance(value, list) else value for key, value in keys.items()}
    written = {key: keys.pop(key) for key in Sheet.__struct_fields__ if key in keys}
    sheet = Sheet(**{"hp": 0, "stats": stats, **written, "gear": _items(written.get("gear", ()))})
    if "hp" not in written and keys.get("fate", "standing") == "standing":
        sheet = replace(sheet, hp=profile(CATALOGUE, sheet).max_hp)
    at = NOWHERE if keys.get("exit") else cell(keys.pop("at")) if "at" in keys else at
    state = ev.Deployed(who, sheet, at).apply(state)
    return replace(state, figures={**state.figures, who: replace(state.figures[who], **keys)})


def play(state, *actions, luck=()):
    """Play each line of notation, and use up the luck: die faces, in order. The Step has all the events."""
    chance, events, action = Scripted(luck), [], None
    for text in actions:
        action = parse_action(text, state)
        step = decide(state, action, chance)
        state = step.state
        events += step.events
    assert not chance.left, f"unused luck: {list(chance.left)}"
    return Step(action, tuple(events), state)


def run(state, *tasks, luck=()):
    """Let the game do these by itself: "round", "muster", "ready 1", "hostile a", "effects", "shuttle".

    What a task adds to the agenda is done too. As in play, it goes on until something is rolled, moves or
    is harmed, or the crew is to act.
    """
    agenda = (*(Task(*task.split()) for task in tasks), Task("crew"))
    return carry_on(replace(state, agenda=agenda), luck=luck, until=agenda[-1:])


def carry_on(state, luck=(), until=None):
    """Proceed until the crew is to act, the job is over or the agenda is `until`, and use up the luck."""
    chance, events = Scripted(luck), []
    while not (state.ready or state.is_over or state.agenda == until):
        step = decide(state, parse_action("proceed"), chance)
        state = step.state
        events += step.events
    assert not chance.left, f"unused luck: {list(chance.left)}"
    return Step(None, tuple(events), state)


def refusal(state, text):
    """Why the rules do not allow an action, or None."""
    return parse_action(text, state).objection(state)


def modifiers(state, text):
    """Those of the test that an allowed action starts with, by reason."""
    action = parse_action(text, state)
    assert action.objection(state) is None, action.objection(state)
    return dict(action.check(state).modifiers)


def happened(step, kind):
    return [event for event in step.events if isinstance(event, kind)]


def rolls(step):
    """Who rolled for what, in order."""
    return [(event.roll.who, event.roll.purpose) for event in happened(step, ev.Rolled)]


def where(step, who):
    return cell_name(step.state.figures[who].at)


def gear(step, who):
    return [item.key for item in step.state.figures[who].sheet.gear]


def campaign_job(seed, crew=(), eqp=0):
    """A job as a campaign posts it, so half of them have a hulk."""
    luck = Seeded(f"{seed}/wreck")
    contract = roll_contract(CATALOGUE, {"twin-feed": eqp}, luck, luck.pick(DEPTHS))
    crew = crew or quick_crew(CATALOGUE, crew_luck(seed))
    return set_up(CATALOGUE, contract, generate(CATALOGUE, contract, luck), crew, game_dice(seed, 0))
