"""The node die: what appears on the field."""

from tui_salvage.core.chance import Chance
from tui_salvage.engine.board import Node
from tui_salvage.engine.events import Seeded
from tui_salvage.engine.pieces import MATERIALS, Dice, Scrap, stack_scrap
from tui_salvage.engine.state import State

_FACES = range(1, 7)


def seed_node(state: State, node: Node, chance: Chance) -> Seeded:
    """Roll for one node. A piece that has run out is left out."""
    face = chance.pick(_FACES)
    find = state.components.node_die[face - 1]

    mobs = state.components.mobs
    pile = [key for key in state.piles if mobs[key].rank == find.mob] if find.mob else []
    mob = chance.pick(pile) if pile else None

    dice: Dice = ()
    if find.die:
        dice = state.supply[:1] if find.die == "smallest" else state.supply[-1:]

    if not find.scrap:
        return Seeded(node, face, (), mob, dice, ())
    materials = tuple([chance.pick(_FACES) for _ in range(find.scrap)])
    return Seeded(node, face, materials, mob, dice, _take_chips(state.chips, materials))


def _take_chips(chips: tuple[Scrap, ...], materials: tuple[int, ...]) -> tuple[Scrap, ...]:
    """For each face of the material die, that chip or the next cheaper one that is left."""
    left = list(chips)
    taken = []
    for face in materials:
        if affordable := [chip for chip in left if chip in MATERIALS[:face]]:
            left.remove(affordable[-1])
            taken.append(affordable[-1])
    return stack_scrap(taken)
