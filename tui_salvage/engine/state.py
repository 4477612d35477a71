"""Everything on the table at one moment. Immutable; it holds neither the log nor a generator."""

from collections.abc import Mapping
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.engine.board import CAMPS, CELLS, Cell, Node, Seat, other
from tui_salvage.engine.components import STOCK, Chassis, Components, Mob, Mod, Refit, Rig, assemble
from tui_salvage.engine.pieces import CHIPS, DICE, HITS, Dice, Scrap, stack_dice

Phase = Literal["move", "fight", "attack", "defend", "site", "install", "over"]
Win = Literal["cells", "raid", "count"]
Ending = Literal[Win, "resignation"]
WAYS: tuple[Win, ...] = get_args(Win)


class Result(Struct, frozen=True):
    winner: Seat
    by: Ending


# Search makes millions of these. None can be part of a cycle, so the garbage collector need not track them.
class Mech(Struct, frozen=True, gc=False, cache_hash=True):
    """One mecha and its dashboard. `dice` and `scrap` are banked; the haul is not."""

    chassis: Chassis
    rig: Rig
    at: Node
    fuel: int
    hp: int
    dice: Dice = ()
    haul_dice: Dice = ()
    scrap: tuple[Scrap, ...] = ()
    haul_scrap: tuple[Scrap, ...] = ()
    mods: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()
    base_damage: int = 0
    reboot: int = 0
    refit: Refit = STOCK

    @property
    def ammo(self) -> Dice:
        """Every die that it can load, banked or not."""
        return stack_dice(self.dice + self.haul_dice) if self.haul_dice else self.dice


class Contents(Struct, frozen=True, gc=False):
    """What lies on a node."""

    mob: str | None = None
    wounds: int = 0
    dice: Dice = ()
    scrap: tuple[Scrap, ...] = ()


EMPTY = Contents()


class State(Struct, frozen=True, gc=False):
    components: Components
    mechs: tuple[Mech, Mech]
    nodes: Mapping[Node, Contents]
    """Only the nodes that hold something."""
    site_cells: tuple[Cell, ...]
    supply: Dice
    chips: tuple[Scrap, ...]
    piles: tuple[str, ...]
    unseen: tuple[str, ...]
    under: tuple[str, ...] = ()
    round: int = 1
    turn: Seat = 0
    phase: Phase = "move"
    came_from: Node | None = None
    thrown: bool = False
    attack: Dice = ()
    offer: tuple[str, ...] = ()
    result: Result | None = None
    draft: int = 0
    """The picks that are left in the opening draft, the one in hand included."""

    @property
    def actor(self) -> Seat:
        """The seat that decides next: the mover, unless a defender is loading."""
        return other(self.turn) if self.phase == "defend" else self.turn

    @property
    def mover(self) -> Mech:
        return self.mechs[self.turn]

    def with_mech(self, seat: Seat, **changes: object) -> "State":
        """This state with some fields of one mecha changed."""
        mech = replace(self.mechs[seat], **changes)
        return replace(self, mechs=(self.mechs[0], mech) if seat else (mech, self.mechs[1]))

    def alone(self, seat: Seat) -> "State":
        """This state with the other mecha as good as gone: one that is rebooting cannot be attacked."""
        return self.with_mech(other(seat), reboot=1)

    def contents(self, node: Node) -> Contents:
        return self.nodes.get(node, EMPTY)

    def mob_at(self, node: Node) -> Mob | None:
        key = self.nodes.get(node, EMPTY).mob
        return None if key is None else self.components.mobs[key]

    @property
    def box_in_play(self) -> Components:
        """The components without the cards that this game was not dealt, or has discarded."""
        box, (first, second) = self.components, self.mechs
        mods = {*self.unseen, *self.under, *self.offer, *first.mods, *second.mods}
        mobs = {*self.piles, *(here.mob for here in self.nodes.values())}
        return replace(
            box,
            mods={key: mod for key, mod in box.mods.items() if key in mods},
            mobs={key: mob for key, mob in box.mobs.items() if key in mobs},
        )

    def hits_left(self, node: Node) -> int:
        """Hits that the mob there still takes; 0 if there is none."""
        here = self.nodes.get(node, EMPTY)
        return HITS[self.components.mobs[here.mob].rank] - here.wounds if here.mob else 0


def new_mech(
    seat: Seat, chassis: Chassis, cards: Mapping[str, Mod], dice: Dice = (), refit: Refit = STOCK
) -> Mech:
    mods = tuple(sorted(refit.mods))
    rig = assemble(chassis, [cards[key] for key in mods], refit)
    at, fuel, hp = CAMPS[seat], rig.max_fuel, rig.max_hp
    return Mech(chassis, rig, at, fuel, hp, dice, mods=mods, base_damage=refit.base_damage, refit=refit)


def unbox(components: Components) -> State:
    """The table before the first event, from which every game is folded."""
    return State(
        components=components,
        mechs=(new_mech(0, components.start, {}), new_mech(1, components.start, {})),
        nodes={},
        site_cells=CELLS,
        supply=DICE,
        chips=CHIPS,
        piles=tuple(sorted(components.mobs)),
        unseen=tuple(sorted(components.mods)),
    )
