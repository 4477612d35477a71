"""Tables and tools that the engine's tests share."""

from fractions import Fraction
from math import prod

from tests.tables import box, play, table
from tui_salvage.engine import decide, legal_actions
from tui_salvage.engine.components import Mob, Mod

# An empty deck and a seeded field let a run close with no luck to script.
FULL_WEST = {
    "G1": {"mob": "rust-mite"},
    "G2": {"mob": "wire-rat"},
    "Y1": {"mob": "scrap-hound"},
    "Y2": {"mob": "fuel-leech"},
    "B1": {"mob": "tanker-drone"},
    "B2": {"mob": "hull-crab"},
}
SIX_MODS = ["twin-feed", "drop-tank", "hull-patch", "ram-prow", "blast-shield", "cell-cradle"]


def fight(mob, *, wounds=0, loot=None, origin="G1", components=None, **west):
    """Seat 0 has come from `origin` to a mob on G2, and has not thrown yet."""
    nodes = {"G2": {"mob": mob, "wounds": wounds, **(loot or {})}}
    return table({"at": "G2", **west}, nodes=nodes, components=components, phase="fight", came_from=origin)


def clash(west=None, east=None, at="G2", **position):
    """Seat 0 has moved in on seat 1."""
    west, east = {"at": at, **(west or {})}, {"at": at, **(east or {})}
    return table(west, east, phase="attack", came_from="G1", **position)


def with_mods(**mods):
    return box(mods={key: Mod(**card) for key, card in mods.items()})


def with_mob(**card):
    """The built-in mods, and one mob named `beast`."""
    return box(mobs={"beast": Mob(**card)})


def kinds(step):
    return [type(event).__name__ for event in step.events]


def only(step, kind):
    (event,) = every(step, kind)
    return event


def every(step, kind):
    return [event for event in step.events if isinstance(event, kind)]


def west_after(state, *actions, luck=()):
    return play(state, *actions, luck=luck).state.mechs[0]


class _Path:
    """Follows these choices of face and coin, then takes the first of each. Cards and seeding never vary."""

    def __init__(self, choices):
        self.choices = list(choices)
        self.widths = []

    def _choose(self, width):
        self.widths.append(width)
        if len(self.choices) < len(self.widths):
            self.choices.append(0)
        return self.choices[len(self.widths) - 1]

    def throw(self, seat, sides):
        return 1 + self._choose(sides)

    def flip(self, seat):
        return bool(self._choose(2))

    def pick(self, options):
        return options[0]


FIRST = _Path(())
"""Luck that always takes the first of its options."""


def every_way(state, action):
    """Play the action once for each way that the dice and the coin can fall: (odds, step) pairs."""
    waiting = [[]]
    while waiting:
        start = waiting.pop()
        path = _Path(start)
        step = decide(state, action, path)
        yield Fraction(1, prod(path.widths)), step
        for depth in range(len(start), len(path.widths)):
            waiting += [[*path.choices[:depth], choice] for choice in range(1, path.widths[depth])]


def choices(state):
    return {str(action) for action in legal_actions(state)}
