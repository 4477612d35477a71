"""Facts about a game, each with its outcome. `apply` only records a fact; it decides nothing.

Class and field names are the save format: see docs/save-format.md before changing one.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.core.step import EventOf, without
from tui_salvage.engine.board import CAMPS, CELLS, Cell, Node, Seat, other
from tui_salvage.engine.components import STOCK, Chassis, Refit, assemble
from tui_salvage.engine.effects import Moment
from tui_salvage.engine.pieces import Dice, Die, Scrap, stack_dice, stack_scrap
from tui_salvage.engine.state import EMPTY, Contents, Ending, Mech, Result, State, new_mech


class _Event(EventOf[State], frozen=True, gc=False, tag=True, omit_defaults=False):
    pass


def _mechs(state: State, seat: Seat, mech: Mech) -> tuple[Mech, Mech]:
    return (state.mechs[0], mech) if seat else (mech, state.mechs[1])


def _with_toll(state: State, seat: Seat, fuel: int, hp: int) -> State:
    mech = state.mechs[seat]
    return state.with_mech(seat, fuel=mech.fuel + fuel, hp=mech.hp + hp)


def _nodes(state: State, node: Node, contents: Contents) -> Mapping[Node, Contents]:
    nodes = {**state.nodes, node: contents}
    if not (contents.mob or contents.dice or contents.scrap):
        del nodes[node]
    return nodes


def _sent_home(state: State, seat: Seat, **changes: object) -> State:
    rig = state.mechs[seat].rig
    return state.with_mech(seat, at=CAMPS[seat], fuel=rig.max_fuel, hp=rig.max_hp, **changes)


# Setting up, and the flow of turns


class Deployed(_Event, frozen=True, omit_defaults=True):
    """A mecha is set up on its camp, with its own starting values. Its refit's mods leave the deck."""

    seat: Seat
    chassis: Chassis
    dice: Dice
    refit: Refit = STOCK

    def apply(self, state: State) -> State:
        mech = new_mech(self.seat, self.chassis, state.components.mods, self.dice, self.refit)
        return replace(
            state,
            mechs=_mechs(state, self.seat, mech),
            supply=without(state.supply, self.dice),
            unseen=without(state.unseen, mech.mods),
        )


class Dealt(_Event, frozen=True):
    """This game is played with these of the cards."""

    mods: tuple[str, ...]
    mobs: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, unseen=tuple(sorted(self.mods)), piles=tuple(sorted(self.mobs)))

    def luck(self) -> Iterable[object]:
        return self.mods + self.mobs


class DraftCame(_Event, frozen=True):
    """It is this seat's pick in the opening draft. `left` counts that pick too."""

    seat: Seat
    left: int

    def apply(self, state: State) -> State:
        return replace(state, turn=self.seat, draft=self.left)


class Seeded(_Event, frozen=True):
    """The node die showed `face`, and the material die `materials`; the rest is what was placed."""

    node: Node
    face: int
    materials: tuple[int, ...]
    mob: str | None
    dice: Dice
    scrap: tuple[Scrap, ...]

    def apply(self, state: State) -> State:
        if not (self.mob or self.dice or self.scrap):
            return state
        return replace(
            state,
            nodes=_nodes(state, self.node, Contents(self.mob, 0, self.dice, self.scrap)),
            piles=without(state.piles, [self.mob]) if self.mob else state.piles,
            supply=without(state.supply, self.dice) if self.dice else state.supply,
            chips=without(state.chips, self.scrap) if self.scrap else state.chips,
        )

    def luck(self) -> Iterable[object]:
        return (self.node, self.face, *([self.mob] if self.mob else []), *self.materials)


class TurnCame(_Event, frozen=True):
    """`reboot` is the mecha's counter after it fell; above 0, the turn is lost."""

    seat: Seat
    round: int
    reboot: int

    def apply(self, state: State) -> State:
        if state.mechs[self.seat].reboot != self.reboot:
            state = state.with_mech(self.seat, reboot=self.reboot)
        if state.draft:
            state = replace(state, draft=0)
        return replace(state, turn=self.seat, round=self.round, phase="move", came_from=None, thrown=False)


class Ended(_Event, frozen=True):
    winner: Seat
    by: Ending

    def apply(self, state: State) -> State:
        result = Result(self.winner, self.by)
        # A resignation can come in the middle of a clash or a draw.
        under = state.under + state.offer
        return replace(
            state, phase="over", result=result, came_from=None, thrown=False, attack=(), offer=(), under=under
        )


# Moving and looting


class Moved(_Event, frozen=True):
    seat: Seat
    origin: Node
    to: Node
    fuel: int

    def apply(self, state: State) -> State:
        mech = state.mechs[self.seat]
        mech = replace(mech, at=self.to, fuel=mech.fuel - self.fuel)
        return replace(state, mechs=_mechs(state, self.seat, mech), came_from=self.origin)


class PickedUp(_Event, frozen=True):
    seat: Seat
    node: Node
    dice: Dice
    scrap: tuple[Scrap, ...]

    def apply(self, state: State) -> State:
        mech = state.mechs[self.seat]
        mech = replace(
            mech,
            haul_dice=stack_dice(mech.haul_dice + self.dice),
            haul_scrap=stack_scrap(mech.haul_scrap + self.scrap),
        )
        return replace(state, mechs=_mechs(state, self.seat, mech), nodes=_nodes(state, self.node, EMPTY))


class FoundCell(_Event, frozen=True):
    seat: Seat
    cell: Cell

    def apply(self, state: State) -> State:
        state = state.with_mech(self.seat, cells=(*state.mechs[self.seat].cells, self.cell))
        return replace(state, site_cells=without(state.site_cells, [self.cell]))


class Refilled(_Event, frozen=True):
    """The mecha walked home. Nothing is banked."""

    seat: Seat

    def apply(self, state: State) -> State:
        return _sent_home(state, self.seat)


class ReachedSite(_Event, frozen=True):
    seat: Seat
    node: Node

    def apply(self, state: State) -> State:
        return replace(state, phase="site", came_from=None, thrown=False)


class PressedOn(_Event, frozen=True):
    seat: Seat


class Struck(_Event, frozen=True):
    """`seat` raided the other base, whose track now shows `damage`."""

    seat: Seat
    damage: int

    def apply(self, state: State) -> State:
        return state.with_mech(other(self.seat), base_damage=self.damage)


# Throwing


class Roll(Struct, frozen=True, gc=False, array_like=True):
    """One die in a throw. It has a second face if it was rerolled; `extra` if a card added it."""

    sides: int
    faces: tuple[int, ...]
    extra: bool = False
    second_try: int = 0
    """What it showed when it was thrown again for being the lowest. The better face stands."""
    counts: int | None = None
    """What it counts for, if a card makes that other than its face."""

    @property
    def face(self) -> int:
        return max(self.faces[-1], self.second_try)

    @property
    def value(self) -> int:
        return self.face if self.counts is None else self.counts


class Threw(_Event, frozen=True):
    """`bonus` is strength and mods. `threat` is the mob's, or None in a clash. `again` marks a rethrow."""

    seat: Seat
    rolls: tuple[Roll, ...]
    bonus: int
    threat: int | None
    again: bool = False

    @property
    def total(self) -> int:
        return self.bonus + sum([roll.value for roll in self.rolls])

    def luck(self) -> Iterable[object]:
        faces = [face for roll in self.rolls for face in roll.faces]
        return faces + [roll.second_try for roll in self.rolls if roll.second_try]


class Flipped(_Event, frozen=True):
    """The coin, twice against a mob or once in a clash. True is a circle."""

    seat: Seat
    circles: tuple[bool, ...]

    def luck(self) -> Iterable[object]:
        return self.circles


class Spent(_Event, frozen=True):
    """Losing dice went back to the supply, all but the one that a mod `kept`."""

    seat: Seat
    dice: Dice
    kept: Dice

    def apply(self, state: State) -> State:
        mech = state.mechs[self.seat]
        hauled = [die for die in self.dice if die in mech.haul_dice]
        mech = replace(
            mech,
            haul_dice=without(mech.haul_dice, hauled),
            dice=without(mech.dice, without(self.dice, hauled)),
        )
        supply = stack_dice(state.supply + self.dice)
        return replace(state, mechs=_mechs(state, self.seat, mech), supply=supply)


# Fighting a mob


class Engaged(_Event, frozen=True):
    seat: Seat
    node: Node
    mob: str

    def apply(self, state: State) -> State:
        return replace(state, phase="fight", thrown=False)


class MobActed(_Event, frozen=True):
    """A mob's effect changed FUEL and HP by these amounts."""

    seat: Seat
    mob: str
    on: Moment
    fuel: int
    hp: int

    def apply(self, state: State) -> State:
        return _with_toll(state, self.seat, self.fuel, self.hp)


class Hit(_Event, frozen=True):
    seat: Seat
    node: Node
    mob: str
    hits_left: int

    def apply(self, state: State) -> State:
        here = state.nodes[self.node]
        nodes = _nodes(
            state, self.node, replace(here, wounds=state.components.mobs[self.mob].hits - self.hits_left)
        )
        return replace(state, nodes=nodes, thrown=True)


class Missed(_Event, frozen=True):
    seat: Seat
    mob: str
    hp: int

    def apply(self, state: State) -> State:
        return replace(_with_toll(state, self.seat, 0, -self.hp), thrown=True)


class Beat(_Event, frozen=True):
    seat: Seat
    node: Node
    mob: str

    def apply(self, state: State) -> State:
        nodes = _nodes(state, self.node, replace(state.nodes[self.node], mob=None, wounds=0))
        return replace(state, nodes=nodes, piles=tuple(sorted((*state.piles, self.mob))))


class PulledBack(_Event, frozen=True):
    seat: Seat
    origin: Node
    to: Node

    def apply(self, state: State) -> State:
        return state.with_mech(self.seat, at=self.to)


# Clashing


class Clashed(_Event, frozen=True):
    """`seat` moved in on the other mecha."""

    seat: Seat
    node: Node

    def apply(self, state: State) -> State:
        return replace(state, phase="attack")


class Attacked(_Event, frozen=True):
    seat: Seat
    dice: Dice

    def apply(self, state: State) -> State:
        return replace(state, phase="defend", attack=self.dice)


class WonClash(_Event, frozen=True):
    seat: Seat

    def apply(self, state: State) -> State:
        return replace(state, attack=())


class TookCell(_Event, frozen=True):
    """`seat` took a cell from the other mecha."""

    seat: Seat
    cell: Cell

    def apply(self, state: State) -> State:
        winner, loser = state.mechs[self.seat], state.mechs[other(self.seat)]
        state = state.with_mech(other(self.seat), cells=without(loser.cells, [self.cell]))
        return state.with_mech(self.seat, cells=(*winner.cells, self.cell))


class CradleHeld(_Event, frozen=True):
    """A card let `seat` keep a cell that it would have lost."""

    seat: Seat


class KnockedHome(_Event, frozen=True):
    seat: Seat
    reboot: int

    def apply(self, state: State) -> State:
        return _sent_home(state, self.seat, reboot=self.reboot)


# Losing the haul


class Dropped(_Event, frozen=True):
    seat: Seat
    node: Node
    dice: Dice
    scrap: tuple[Scrap, ...]

    def apply(self, state: State) -> State:
        mech = replace(state.mechs[self.seat], haul_dice=(), haul_scrap=())
        here = state.contents(self.node)
        dice, scrap = stack_dice(here.dice + self.dice), stack_scrap(here.scrap + self.scrap)
        here = replace(here, dice=dice, scrap=scrap)
        return replace(state, mechs=_mechs(state, self.seat, mech), nodes=_nodes(state, self.node, here))


class Collapsed(_Event, frozen=True):
    seat: Seat
    node: Node
    out_of: Literal["fuel", "hp"]


class LostCell(_Event, frozen=True):
    """A cell came loose in a collapse and went back to its site."""

    seat: Seat
    cell: Cell

    def apply(self, state: State) -> State:
        state = state.with_mech(self.seat, cells=without(state.mechs[self.seat].cells, [self.cell]))
        site_cells = tuple(cell for cell in CELLS if cell == self.cell or cell in state.site_cells)
        return replace(state, site_cells=site_cells)


class Restarted(_Event, frozen=True):
    """A collapsed mecha is back on its camp."""

    seat: Seat

    def apply(self, state: State) -> State:
        return _sent_home(state, self.seat)


# Closing a run


class Closed(_Event, frozen=True):
    """The mecha banked this haul at `node` and went home."""

    seat: Seat
    node: Node
    dice: Dice
    scrap: tuple[Scrap, ...]

    def apply(self, state: State) -> State:
        mech = state.mechs[self.seat]
        dice, scrap = stack_dice(mech.dice + self.dice), stack_scrap(mech.scrap + self.scrap)
        state = _sent_home(state, self.seat, dice=dice, scrap=scrap, haul_dice=(), haul_scrap=())
        return replace(state, came_from=None, thrown=False)


class ChipsReturned(_Event, frozen=True):
    """Under the house rule, these banked chips can be seeded again. They still score."""

    scrap: tuple[Scrap, ...]

    def apply(self, state: State) -> State:
        return replace(state, chips=stack_scrap(state.chips + self.scrap))


class Drew(_Event, frozen=True):
    """`unseen` cards came at random, and `under` ones from under the deck."""

    seat: Seat
    unseen: tuple[str, ...]
    under: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(
            state,
            phase="install",
            offer=tuple(sorted(self.unseen + self.under)),
            unseen=without(state.unseen, self.unseen),
            under=without(state.under, self.under),
        )

    def luck(self) -> Iterable[object]:
        return self.unseen


class Installed(_Event, frozen=True):
    """`mod` went in, `over` was discarded for it, and the rest of the offer went under the deck."""

    seat: Seat
    mod: str
    over: str | None

    def apply(self, state: State) -> State:
        mech = state.mechs[self.seat]
        discarded = (self.over,) if self.over else ()
        mods = tuple(sorted((*without(mech.mods, discarded), self.mod)))
        rig = assemble(mech.chassis, [state.components.mods[key] for key in mods], mech.refit)
        state = _sent_home(state.with_mech(self.seat, mods=mods, rig=rig), self.seat)
        return replace(state, offer=(), under=state.under + without(state.offer, [self.mod]))


class Rearmed(_Event, frozen=True):
    seat: Seat
    die: Die

    def apply(self, state: State) -> State:
        state = state.with_mech(self.seat, dice=stack_dice((*state.mechs[self.seat].dice, self.die)))
        return replace(state, supply=without(state.supply, [self.die]))


# What cards do


class Card(Struct, frozen=True, gc=False, array_like=True):
    kind: Literal["mod", "mob"]
    key: str


class ModActed(_Event, frozen=True):
    """A mod's effect changed FUEL and HP by these amounts."""

    seat: Seat
    mod: str
    on: Moment
    fuel: int
    hp: int

    def apply(self, state: State) -> State:
        return _with_toll(state, self.seat, self.fuel, self.hp)


class Mended(_Event, frozen=True):
    """A card mended this seat's base, whose track now shows `damage`."""

    seat: Seat
    card: Card
    damage: int

    def apply(self, state: State) -> State:
        return state.with_mech(self.seat, base_damage=self.damage)


Place = Literal["supply", "node", "haul", "bank", "rival"]
"""Where a piece can be, for one mecha: the node is its own, and the last is the rival's bank."""


class Handed(_Event, frozen=True):
    """A card moved a die or a chip."""

    seat: Seat
    card: Card
    piece: Die | Scrap
    source: Place
    target: Place

    def apply(self, state: State) -> State:
        state = self._changed(state, self.source, lambda pile: without(pile, [self.piece]))
        # Under the house rule, a banked chip is only a score: the chip itself has gone back already.
        if isinstance(self.piece, str) and self.source == "bank" and state.components.chips_return:
            return state
        stack: Callable[[Any], object] = stack_scrap if isinstance(self.piece, str) else stack_dice
        return self._changed(state, self.target, lambda pile: stack((*pile, self.piece)))

    def _changed(self, state: State, place: Place, change: Callable[[Any], Any]) -> State:
        kind = "scrap" if isinstance(self.piece, str) else "dice"
        if place == "supply":
            pile = "chips" if kind == "scrap" else "supply"
            return replace(state, **{pile: change(getattr(state, pile))})
        if place == "node":
            here = state.contents(node := state.mechs[self.seat].at)
            return replace(
                state, nodes=_nodes(state, node, replace(here, **{kind: change(getattr(here, kind))}))
            )
        seat, pile = other(self.seat) if place == "rival" else self.seat, "haul_" * (place == "haul") + kind
        return state.with_mech(seat, **{pile: change(getattr(state.mechs[seat], pile))})


Event = (
    Deployed | Dealt | DraftCame | Seeded | TurnCame | Ended
    | Moved | PickedUp | FoundCell | Refilled | ReachedSite | PressedOn | Struck
    | Threw | Flipped | Spent
    | Engaged | MobActed | Hit | Missed | Beat | PulledBack
    | Clashed | Attacked | WonClash | TookCell | CradleHeld | KnockedHome
    | Dropped | Collapsed | LostCell | Restarted
    | Closed | ChipsReturned | Drew | Installed | Rearmed
    | ModActed | Mended | Handed
)  # fmt: skip
