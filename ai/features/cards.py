"""What a mod does, measured by playing the engine with it and without it on a few yardstick tables.

So the network needs no input for any part of the language of cards, and plays cards that it has never seen.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from tui_salvage.ai.exact import Array
from tui_salvage.engine import Action, Close, Components, Load, Move, Node, Press, State, unbox
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.components import Find, Mob, Mod, Refit
from tui_salvage.engine.foresight import load_odds, outcomes
from tui_salvage.engine.pieces import DICE, Dice, Rank
from tui_salvage.engine.score import haul_points, score
from tui_salvage.engine.state import Contents, Phase, new_mech


class _Table(NamedTuple):
    """A typical moment for the first player, who has the card."""

    phase: Phase
    action: Action
    at: Node = "Y4"
    dice: Dice = (6, 10)
    rivals_dice: Dice = (8,)
    mob: str | None = None
    wounds: int = 0
    outcome: int = 0
    """Which of the action's outcomes is measured: 0 for success, -1 for failure."""


_MOBS: dict[str, tuple[Rank, int]] = {
    "medium": ("medium", 8),
    "strong": ("strong", 9),
    "huge": ("strong", 40),
}
_THROWS = {
    "small dice at a mob": _Table("fight", Load((4, 6)), dice=(4, 6), mob="medium"),
    "one die at a mob": _Table("fight", Load((10,)), rivals_dice=(20,), mob="strong", wounds=1),
    "the d20 at a mob": _Table("fight", Load((20,)), "Y2", (20,), mob="strong"),
    "many dice attacking": _Table("attack", Load((4, 6, 10)), dice=(4, 6, 10), rivals_dice=(20,)),
    "the d20 attacking": _Table("attack", Load((20,)), "Y2", (20,), (8, 12)),
    "many dice defending": _Table("defend", Load((4, 6, 10)), "Y2", (4, 6, 10), (20,)),
    "the d20 defending": _Table("defend", Load((20,)), dice=(20,), rivals_dice=(8, 12)),
}
_MOMENTS = {
    "engaging": _Table("move", Move("Y2"), "Y1", mob="strong"),
    "hitting": _Table("fight", Load((20,)), dice=(6, 20), mob="strong"),
    "missing": _Table("fight", Load((6,)), mob="huge", outcome=-1),
    "beating a mob": _Table("fight", Load((10,)), mob="strong", wounds=2),
    "breaking off": _Table("move", Move("Y1"), "Y2", mob="strong"),
    "winning a clash": _Table("defend", Load((6, 10)), rivals_dice=(4, 8, 12)),
    "losing a clash": _Table("defend", Load((6, 10)), rivals_dice=(8, 12, 20), outcome=-1),
    "taking a cell": _Table("move", Move("Y3"), "Y4"),
    "pressing on": _Table("site", Press(), "Y3"),
    "closing": _Table("site", Close(), "Y3"),
    "raiding": _Table("move", Move("E"), "Y5"),
}
PROFILE = (*_THROWS, *(f"{name}: {gain}" for name in _MOMENTS for gain in ("tracks", "goods")), "points")
"""What each number in a mod's profile stands for."""
ATTACK, DEFENCE = PROFILE.index("many dice attacking"), PROFILE.index("many dice defending")
LOST_CLASH, POINTS = PROFILE.index("losing a clash: goods"), PROFILE.index("points")


@lru_cache(maxsize=1 << 10)
def profile(mod: Mod) -> Array:
    """What a mod's effects add to each measure. Its printed numbers show on the dashboard instead."""
    effects = replace(mod, points=0, power=0, fuel=0, hp=0)
    gains: Array = np.array(list(_measures(effects))) - _blank()
    return gains


@lru_cache(maxsize=1)
def _blank() -> Array:
    return np.array(list(_measures(Mod())))


def _measures(mod: Mod) -> Iterator[float]:
    """The odds of each throw, then what each moment gains, all scaled so that a strong card gives about 1."""
    for table in _THROWS.values():
        assert isinstance(table.action, Load)
        yield 4 * load_odds(_laid_out(table, mod), table.action.dice)
    for table in _MOMENTS.values():
        before = _laid_out(table, mod)
        after = outcomes(before, table.action)[table.outcome].step.state
        mech = after.mechs[0]
        yield (mech.fuel + mech.hp - after.hits_left(before.mover.at)) / 2
        yield (_goods(after) - _goods(before)) / 10
    yield score(_laid_out(_MOMENTS["closing"], mod), 0).mods / 8


def _goods(state: State) -> float:
    """The first player's lead in what lasts, in rough points."""
    first, second = (
        score(state, seat).total + haul_points(state, seat) + sum(mech.ammo) / 2 - 5 * mech.base_damage
        for seat, mech in zip(SEATS, state.mechs, strict=True)
    )
    return first - second + 3 * len(state.offer)


def _laid_out(table: _Table, mod: Mod) -> State:
    mobs = {name: Mob(rank=rank, threat=threat) for name, (rank, threat) in _MOBS.items()}
    mods = {"card": mod} | {f"blank-{number}": Mod() for number in range(8)}
    box = Components(rounds=24, base_track=3, power_points=0, node_die=(Find(),) * 6, mods=mods, mobs=mobs)
    # Half of the tables find the mecha hurt and deep in a second raid, so that either condition shows.
    state, is_away = unbox(box), table.at in ("Y4", "Y5")
    own = new_mech(0, box.start, mods, table.dice, Refit(power=2, mods=("card", "blank-0", "blank-1")))
    own = replace(own, at=table.at, fuel=3, hp=3 - is_away, cells=("green",), base_damage=1)
    own = replace(own, scrap=("cardboard", "wood", "wood"), haul_scrap=("acrylic",))
    rival = replace(state.mechs[1], dice=table.rivals_dice, cells=("blue",), scrap=("metal",))
    rivals_node = table.at if table.phase in ("attack", "defend") else "B1"
    rival = replace(rival, at=rivals_node, base_damage=int(is_away))
    lair = "Y2" if table.phase == "move" else table.at
    return replace(
        state,
        mechs=(own, rival),
        nodes={lair: Contents(table.mob, table.wounds)} if table.mob else {},
        site_cells=("yellow",),
        supply=tuple([die for die in DICE if die not in table.dice + table.rivals_dice]),
        chips=("chipboard", "resin"),
        unseen=tuple(mods)[3:],
        turn=int(table.phase == "defend"),
        phase=table.phase,
        came_from="Y5",
        attack=table.rivals_dice[-2:] if table.phase == "defend" else (),
    )
