"""Which actions are open, and why another is not."""

from functools import cache

from tui_salvage.core.actions import IllegalActionError
from tui_salvage.engine.actions import Action, Close, Install, Load, Move, Press, Retreat
from tui_salvage.engine.board import NEIGHBOURS, NODES
from tui_salvage.engine.combat import fight_loads, loadouts, throw_now
from tui_salvage.engine.pieces import Dice
from tui_salvage.engine.state import Phase, State

_MOVES = {node: tuple(Move(near) for near in NEIGHBOURS[node]) for node in NODES}
_AT_SITE = (Close(), Press())
_DUE: dict[Phase, str] = {
    "move": "it is time to move",
    "fight": "a fight is on: load dice",
    "attack": "a clash is on: load dice to attack",
    "defend": "a clash is on: load dice to defend",
    "site": "the mecha is on a wreck site: close or press",
    "install": "a mod must be installed",
    "over": "the game is over",
}


@cache
def _loading(loads: tuple[Dice, ...], can_retreat: bool) -> tuple[Action, ...]:
    return (*map(Load, loads), *([Retreat()] if can_retreat else []))


def legal_actions(state: State) -> tuple[Action, ...]:
    mech = state.mechs[state.turn]
    match state.phase:
        case "move":
            return _MOVES[mech.at]
        case "fight" if not (mech.dice or mech.haul_dice):
            return _loading(loadouts((), 0), state.thrown)
        case "fight":
            mob = state.mob_at(mech.at)
            assert mob is not None
            bare, coin_any_time = throw_now(state, state.turn, "fight", ()), state.components.coin_any_time
            return _loading(fight_loads(mech.ammo, mech.rig.power, bare, mob, coin_any_time), state.thrown)
        case "attack" | "defend":
            ammo = state.mechs[state.actor].ammo
            return _loading(loadouts(ammo, len(ammo)), False)
        case "site":
            return _AT_SITE
        case "install":
            slots = mech.mods if len(mech.mods) >= state.components.mod_slots else (None,)
            return tuple([Install(mod, over) for mod in state.offer for over in slots])
        case "over":
            return ()


def check_action(state: State, action: Action) -> None:
    if action not in legal_actions(state):
        raise IllegalActionError(f"cannot {action}: {_objection(state, action)}")


def _objection(state: State, action: Action) -> str:
    mech = state.mechs[state.actor]
    match state.phase, action:
        case "move", Move():
            return f"{mech.at} is linked only to {', '.join(NEIGHBOURS[mech.at])}"
        case "fight", Retreat():
            return "the first throw of a fight is compulsory"
        case "fight", Load(()):
            return "the coin is only for a mecha with no dice, so load one"
        case "fight" | "attack" | "defend", Load(dice):
            if missing := [die for die in dice if die not in mech.ammo]:
                return f"the mecha holds no d{missing[0]}"
            if list(dice) != sorted(set(dice)):
                return "each die is named once, smallest first"
            return f"POWER {mech.rig.power} allows no more dice than that against a mob"
        case "install", Install(mod, over):
            if mod not in state.offer:
                return f"the offer is {' or '.join(state.offer)}"
            if len(mech.mods) < state.components.mod_slots:
                return "a slot is free, so nothing is replaced"
            full = "all slots are full: add 'over' and a mod to replace"
            return f"{over} is not installed" if over else full
    return _DUE[state.phase]
