"""The position as JSON data: what bots see, and what `replay --json` prints."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from tui_salvage.core.step import without
from tui_salvage.engine.board import CELLS, FIELD, SITES, Cell, Node, Seat
from tui_salvage.engine.components import Components, assemble
from tui_salvage.engine.pieces import CHIPS, DICE, Dice, Scrap, stack_dice, stack_scrap
from tui_salvage.engine.state import EMPTY, Contents, Mech, Phase, Result, State

T = TypeVar("T")
_Count = Annotated[int, Meta(ge=0)]
_Positive = Annotated[int, Meta(ge=1)]


class PositionError(ValueError):
    """The data is no position that these components allow."""


class _Mech(Struct):
    at: Node
    fuel: _Count
    hp: _Positive
    dice: Dice
    haul_dice: Dice
    scrap: tuple[Scrap, ...]
    haul_scrap: tuple[Scrap, ...]
    mods: tuple[str, ...]
    cells: tuple[Cell, ...]
    base_damage: _Count
    reboot: _Count


class _Position(Struct, omit_defaults=True):
    round: _Positive
    turn: Seat
    phase: Phase
    came_from: Node | None
    thrown: bool
    attack: Dice
    offer: tuple[str, ...]
    mechs: tuple[_Mech, _Mech]
    nodes: dict[Node, Contents]
    site_cells: tuple[Cell, ...]
    unseen: tuple[str, ...]
    under: tuple[str, ...]
    result: Result | None
    draft: _Count = 0
    piles: tuple[str, ...] | None = None
    """The mobs that are not on the board. It is left out unless the game was dealt only some."""


def to_position(state: State) -> dict[str, Any]:
    shown = msgspec.convert(state, _Position, from_attributes=True)
    if not state.components.deal:
        shown.piles = None
    position: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(shown, order="deterministic"))
    return position


def from_position(data: object, components: Components) -> State:
    """The state that a position shows. Supplies and piles are whatever is not on the table."""
    try:
        position = msgspec.convert(data, _Position)
    except msgspec.ValidationError as error:
        raise PositionError(f"not a position: {error}") from error
    nodes = {
        node: Contents(here.mob, here.wounds, stack_dice(here.dice), stack_scrap(here.scrap))
        for node, here in position.nodes.items()
        if here != EMPTY
    }
    dice = [die for mech in position.mechs for die in mech.dice + mech.haul_dice]
    scrap = [chip for mech in position.mechs for chip in mech.haul_scrap]
    if not components.chips_return:
        scrap += [chip for mech in position.mechs for chip in mech.scrap]
    mods = [mod for mech in position.mechs for mod in mech.mods]
    mobs = [here.mob for here in nodes.values() if here.mob]
    for here in nodes.values():
        dice += here.dice
        scrap += here.scrap
    mods += position.offer + position.unseen + position.under
    _left_in_box("cell", CELLS, [*position.site_cells, *position.mechs[0].cells, *position.mechs[1].cells])
    _left_in_box("mod", tuple(sorted(components.mods)), mods)
    piles = _left_in_box("mob", tuple(sorted(components.mobs)), [*mobs, *(position.piles or ())])
    state = State(
        components=components,
        mechs=(_read_mech(position.mechs[0], components), _read_mech(position.mechs[1], components)),
        nodes=nodes,
        site_cells=tuple(cell for cell in CELLS if cell in position.site_cells),
        supply=_left_in_box("die", DICE, dice),
        chips=_left_in_box("chip", CHIPS, scrap),
        piles=piles if position.piles is None else tuple(sorted(position.piles)),
        unseen=tuple(sorted(position.unseen)),
        under=position.under,
        draft=position.draft,
        round=position.round,
        turn=position.turn,
        phase=position.phase,
        came_from=position.came_from,
        thrown=position.thrown,
        attack=stack_dice(position.attack),
        offer=tuple(sorted(position.offer)),
        result=position.result,
    )
    _check_mobs(state)
    _check_phase(state)
    return state


def _check_mobs(state: State) -> None:
    for node, here in state.nodes.items():
        mob = state.mob_at(node)
        if mob and node not in FIELD:
            raise PositionError(f"no mob can stand on {node}")
        if not 0 <= here.wounds < (mob.hits if mob else 1):
            raise PositionError(f"what is on {node} cannot have {here.wounds} wound(s)")


def _check_phase(state: State) -> None:
    """Refuse a state from which the rules could not go on to an end."""
    if state.round > state.components.rounds:
        raise PositionError(f"round {state.round} is past the last, {state.components.rounds}")
    if state.phase == "fight" and not (state.came_from and state.hits_left(state.mover.at) > 0):
        raise PositionError("a fight needs came_from, and a living mob under the mover")
    if state.phase in ("attack", "defend") and not (
        state.came_from and state.mechs[0].at == state.mechs[1].at
    ):
        raise PositionError("a clash needs came_from, and both mecha on one node")
    if not set(state.attack) <= set(state.mover.ammo):
        raise PositionError("the attack has a die that the attacker does not hold")
    if state.phase == "site" and state.mover.at not in SITES:
        raise PositionError("the site phase needs the mover on a wreck site")
    if (state.phase == "install") != bool(state.offer):
        raise PositionError("there is an offer in the install phase, and only then")
    if state.draft and state.phase not in ("install", "over"):
        raise PositionError("the draft is in the install phase")
    if (state.phase == "over") != (state.result is not None):
        raise PositionError("there is a result when the game is over, and only then")


def _read_mech(shown: _Mech, components: Components) -> Mech:
    rig = assemble(components.start, [components.mods[key] for key in shown.mods])
    return replace(
        Mech(components.start, rig, **asdict(shown)),
        dice=stack_dice(shown.dice),
        haul_dice=stack_dice(shown.haul_dice),
        scrap=stack_scrap(shown.scrap),
        haul_scrap=stack_scrap(shown.haul_scrap),
        mods=tuple(sorted(shown.mods)),
    )


def _left_in_box(kind: str, box: tuple[T, ...], in_play: list[T]) -> tuple[T, ...]:
    for piece in in_play:
        if in_play.count(piece) > box.count(piece):
            raise PositionError(f"the position has a {kind} {piece!r} that the components do not")
    return without(box, in_play)
