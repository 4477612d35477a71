"""Refuses records with good checksums that no screen could show and no game could go on from.

These are not the rules, which may change while old saves must still open. Each check raises ValueError.
"""

from collections.abc import Iterable

from tui_salvage.engine import Action, Components, Event, Install, State
from tui_salvage.engine import events as ev
from tui_salvage.engine.board import CELLS
from tui_salvage.engine.pieces import CHIPS, DICE, stack_dice, stack_scrap


def check_cards(components: Components, action: Action | None, events: Iterable[Event]) -> None:
    """Every card that a step names is among the components."""
    mobs: list[str | None] = []
    mods: list[str | None] = []
    for fact in (action, *events):
        match fact:
            case ev.Seeded() | ev.Engaged() | ev.MobActed() | ev.Hit() | ev.Missed() | ev.Beat():
                mobs.append(fact.mob)
            case Install() | ev.Installed():
                mods += (fact.mod, fact.over)
            case ev.Deployed():
                mods += fact.refit.mods
            case ev.Drew():
                mods += fact.unseen + fact.under
    for kind, keys, cards in (("mob", mobs, components.mobs), ("mod", mods, components.mods)):
        for key in keys:
            if key is not None and key not in cards:
                raise ValueError(f"the components have no {kind} {key!r}")


def check_table(state: State) -> None:
    """Each piece is somewhere, once, and the decision that is due has what it needs."""
    dice, chips, cells = [*state.supply], [*state.chips], [*state.site_cells]
    for mech in state.mechs:
        dice += mech.dice + mech.haul_dice
        chips += mech.haul_scrap + (() if state.components.chips_return else mech.scrap)
        cells += mech.cells
        if not (0 <= mech.fuel <= mech.rig.max_fuel and 0 <= mech.hp <= mech.rig.max_hp):
            raise ValueError("FUEL or HP is off its track")
        if not 0 <= mech.base_damage <= state.components.base_track:
            raise ValueError("a base's damage is off its track")
    for contents in state.nodes.values():
        dice += contents.dice
        chips += contents.scrap
    if stack_dice(dice) != DICE or stack_scrap(chips) != CHIPS or sorted(cells) != sorted(CELLS):
        raise ValueError("a die, chip or cell is made or lost")
    if not 1 <= state.round <= state.components.rounds:
        raise ValueError(f"there is no round {state.round}")
    if not _can_decide(state):
        raise ValueError(f"the table is not ready for the {state.phase} phase")


def _can_decide(state: State) -> bool:
    match state.phase:
        case "fight":
            return state.came_from is not None and state.hits_left(state.mover.at) > 0
        case "attack" | "defend":
            return state.came_from is not None and set(state.attack) <= set(state.mover.ammo)
        case "install":
            return bool(state.offer)
    return True
