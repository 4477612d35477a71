"""Tables laid out in a line, and ways to play on them.

state = table(west={"at": "G1", "dice": [6]}, nodes={"G2": {"mob": "wire-rat"}})
step = play(state, "move G2", "load d6", luck=[5])
"""

from msgspec.structs import replace

from tui_salvage.assets import builtin_components
from tui_salvage.engine import (
    Scripted,
    Step,
    decide,
    game_dice,
    legal_actions,
    parse_action,
    players_luck,
    set_up,
)
from tui_salvage.engine.board import CAMPS, CELLS, HALVES
from tui_salvage.engine.components import assemble
from tui_salvage.engine.position import from_position


def box(**changes):
    """The built-in components, with some fields replaced."""
    return replace(builtin_components(), **changes)


def table(west=None, east=None, nodes=None, *, components=None, **position):
    """A State from the keys of a position; `west` and `east` hold the keys of seats 0 and 1.

    Unless told otherwise, the field is empty and each mecha stands on its camp, full and with no dice.
    Cells that nobody carries are on their sites, and cards named nowhere else are unseen.
    """
    components = components or builtin_components()
    mechs = [_mech(camp, given or {}, components) for camp, given in zip(CAMPS, (west, east), strict=True)]
    carried = [cell for mech in mechs for cell in mech["cells"]]
    seen = [*mechs[0]["mods"], *mechs[1]["mods"], *position.get("offer", ()), *position.get("under", ())]
    defaults = {
        "round": 1,
        "turn": 0,
        "phase": "move",
        "came_from": None,
        "thrown": False,
        "attack": [],
        "offer": [],
        "mechs": mechs,
        "nodes": nodes or {},
        "site_cells": [cell for cell in CELLS if cell not in carried],
        "unseen": [mod for mod in components.mods if mod not in seen],
        "under": [],
        "result": None,
    }
    return from_position(_override(defaults, position), components)


def _mech(camp, given, components):
    rig = assemble(components.start, [components.mods[key] for key in given.get("mods", ())])
    nothing = dict.fromkeys(("dice", "haul_dice", "scrap", "haul_scrap", "mods", "cells"), ())
    defaults = {"at": camp, "fuel": rig.max_fuel, "hp": rig.max_hp, "base_damage": 0, "reboot": 0, **nothing}
    return _override(defaults, given)


def _override(defaults, given):
    assert given.keys() <= defaults.keys(), "a key is misspelt"
    return defaults | given


def play(state, *actions, luck=()):
    """Play these actions with exactly this luck. The Step has the last action and state, and every event."""
    script = Scripted(luck)
    events = ()
    for text in actions:
        step = decide(state, parse_action(text), script)
        state, events = step.state, events + step.events
    assert not script.left, "some of the luck was never asked for"
    return Step(step.action, events, state)


def blank_seeding(seat):
    """The luck of a reseed of this seat's whole half that places nothing."""
    return [outcome for node in HALVES[seat] for outcome in (node, 1)]


def random_game(seed, components=None):
    """Every step of a whole game between two random players, the set-up first."""
    steps = [set_up(components or builtin_components(), game_dice(seed, 0))]
    while not (state := steps[-1].state).result:
        assert len(steps) < 100 * state.components.rounds, "the game does not end"
        action = players_luck(seed, len(steps)).pick(legal_actions(state))
        steps.append(decide(state, action, game_dice(seed, len(steps))))
    return steps
