"""What the crew knows of a wreck: what it sees now, and what it remembers.

The crew boards with a plan of the walls, fixtures, fires and cargo. It learns all else by looking.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Catalogue, Item
from tui_salvage.boarding.rounds import GOAL_ITEMS
from tui_salvage.boarding.rules import Step
from tui_salvage.boarding.sight import in_line, sees, visible_hostiles
from tui_salvage.boarding.state import Door, Figure, State
from tui_salvage.boarding.wreck import CELLS, CRATE, EXIT, FLOOR, GAP, WALL, Cell
from tui_salvage.printable import printable

_FASTENED = ("locked", "welded")


class Sighting(NamedTuple):
    """A hostile as it was when the crew last saw it."""

    hostile: Figure
    round: int


class _LinesOfSight(NamedTuple):
    """The cells in line with one member, and all that they depend on."""

    viewpoint: object
    cells: Sequence[Cell]


class Knowledge(Struct, frozen=True):
    """What the crew knows at one moment. Unlike the state's, `doors` and `floor` are as last seen."""

    state: State
    doors: Mapping[Cell, Door]
    floor: Mapping[Cell, tuple[Item, ...]]
    in_sight: frozenset[Cell] = frozenset()
    explored: frozenset[Cell] = frozenset()
    """Every cell that is or has been in sight."""
    visible: Sequence[Figure] = ()
    sightings: Mapping[str, Sighting] = {}
    sightlines: Mapping[str, _LinesOfSight] = {}

    @property
    def out_of_sight(self) -> list[Sighting]:
        """The hostiles that the crew has seen and cannot see now."""
        visible = {hostile.id for hostile in self.visible}
        return [sighting for who, sighting in self.sightings.items() if who not in visible]

    @property
    def threats(self) -> list[Figure]:
        """The hostiles in sight that stand, or may rise again."""
        return [hostile for hostile in self.visible if is_threat(hostile)]

    def after(self, event: ev.Event, state: State) -> "Knowledge":
        """What the crew knows once an event has led to this state."""
        known = self
        if isinstance(event, ev.DoorChanged) and event.door != "open":
            # Only the crew locks and welds, and a console does it from afar.
            known = replace(self, doors={**self.doors, event.at: event.door})
        elif isinstance(event, ev.Left) and any(hostile.id == event.who for hostile in self.visible):
            known = replace(self, sightings={k: seen for k, seen in self.sightings.items() if k != event.who})
        elif isinstance(event, ev.Stepped) and event.how in ("pushed", "pulled"):
            # The crew sees where a hostile is thrown, even if that is out of sight.
            seen = Sighting(state.figures[event.who], state.round)
            thrown = {hostile.id: seen for hostile in self.visible if hostile.id == event.who}
            known = replace(self, sightings={**self.sightings, **thrown})
        elif isinstance(event, ev.TakenBack):
            # A lock or weld that is taken back is known, like the deed itself.
            fastened = {at for doors in (self.doors, state.doors) for at in doors if doors[at] in _FASTENED}
            known = replace(self, doors={**self.doors, **{at: state.doors[at] for at in fastened}})
        return known._looking_at(state)

    def after_all(self, events: Iterable[ev.Event]) -> "Knowledge":
        known = self
        for event in events:
            known = known.after(event, event.apply(known.state))
        return known

    def _looking_at(self, state: State) -> "Knowledge":
        sightlines = {m.id: self._sightlines_of(state, m) for m in state.crew if m.is_aboard}
        is_same_view = sightlines == self.sightlines and _eyes(state) == _eyes(self.state)
        in_sight = self.in_sight if is_same_view else _cells_in_sight(state, sightlines)
        visible = visible_hostiles(state)
        return Knowledge(
            state,
            {at: state.doors[at] if at in in_sight else door for at, door in self.doors.items()},
            {at: items for at, items in self.floor.items() if at not in in_sight}
            | {at: items for at, items in state.floor.items() if at in in_sight},
            in_sight,
            self.explored if is_same_view else self.explored | in_sight,
            visible,
            {**self.sightings, **{hostile.id: Sighting(hostile, state.round) for hostile in visible}},
            sightlines,
        )

    def _sightlines_of(self, state: State, member: Figure) -> _LinesOfSight:
        viewpoint = (member.at, state.doors, state.smoke)
        if (old := self.sightlines.get(member.id)) and old.viewpoint == viewpoint:
            return old
        deck = (cell for cell in CELLS if state.wreck.tiles[cell] != WALL)
        return _LinesOfSight(viewpoint, [cell for cell in deck if in_line(state, member.at, cell)])


def is_threat(hostile: Figure) -> bool:
    return hostile.is_up or (hostile.fate == "downed" and bool(hostile.effects["rises"]))


def holds_goal(items: Iterable[Item]) -> bool:
    return any(item.key in GOAL_ITEMS.values() for item in items)


def _eyes(state: State) -> list[tuple[bool, int]]:
    """Who can look, and who lights the way."""
    return [(member.is_up, member.effects["torch"]) for member in state.crew]


def _cells_in_sight(state: State, sightlines: Mapping[str, _LinesOfSight]) -> frozenset[Cell]:
    """The crew's own cells, and those on which a member would see a friend."""
    seen = {state.figures[who].at for who in sightlines}
    for who, lines in sightlines.items():
        member = state.figures[who]
        unseen = [cell for cell in lines.cells if cell not in seen]
        seen.update(cell for cell in unseen if sees(state, member, replace(member, at=cell)))
    return frozenset(seen)


def on_boarding(state: State) -> Knowledge:
    """What the crew knows as a job begins."""
    cargo = {at: items for at, items in state.floor.items() if holds_goal(items)}
    return Knowledge(state, state.doors, cargo)._looking_at(state)


def knowledge_after(steps: Sequence[Step]) -> Knowledge:
    return on_boarding(steps[0].state).after_all(event for step in steps[1:] for event in step.events)


_TILES = {WALL: "wall", CRATE: "crate", GAP: "gap", EXIT: "exit", FLOOR: "floor"}
_CODES = {
    "wall": "##", "crate": "[]", "gap": "::", "exit": "<>", "floor": " .",
    "closed": "++", "open": "''", "locked": "+L", "welded": "+W",
    "locker": "Lk", "corpse": "Cp", "console": "Cn", "hulk": "Hk", "strongbox": "Bx",
    "terminal": "TT", "reactor": "RR", "breach": "()", "vault": "VV",
    "cargo": "$$", "gear": " $", "charge": "!!", "fire": "^^", "smoke": "~~",
    "standing": "@", "downed": "_", "dead": "x", "last seen": "?",
}  # fmt: skip


class Thing(NamedTuple):
    """What a cell shows. `kind` is a tile, a door's state, a fixture, a hazard, a fate or "last seen"."""

    kind: str
    figure: Figure | None = None
    is_done: bool = False


def things(known: Knowledge) -> dict[Cell, Thing]:
    """The thing that matters most on each cell. Each layer here covers those before it."""
    state = known.state
    found = {Cell(cell): Thing(_TILES[tile]) for cell, tile in enumerate(state.wreck.tiles) if tile in _TILES}
    found |= dict.fromkeys(state.smoke, Thing("smoke"))
    found |= {at: Thing(door) for at, door in known.doors.items()}
    lost = [sighting.hostile for sighting in known.out_of_sight]
    crew = [member for member in state.crew if member.is_aboard]
    found |= {
        figure.at: Thing(figure.fate, figure) for figure in (*lost, *known.visible, *crew) if not figure.is_up
    }
    found |= dict.fromkeys(known.floor, Thing("gear"))
    found |= dict.fromkeys(state.fires, Thing("fire"))
    found |= {charge.at: Thing("charge") for charge in state.charges}
    for at, fixture in state.fixtures.items():
        if not (fixture.done and fixture.kind == "breach"):
            found[at] = Thing(fixture.kind, is_done=fixture.done)
    found |= {hostile.at: Thing("last seen", hostile) for hostile in lost if is_threat(hostile)}
    found |= {at: Thing("cargo") for at, items in known.floor.items() if holds_goal(items)}
    living = [member for member in crew if member.fate != "dead"]
    return found | {figure.at: Thing(figure.fate, figure) for figure in (*known.threats, *living)}


def code(catalogue: Catalogue, thing: Thing) -> str:
    """A thing's two characters. A figure's are a sign and its id."""
    sign, figure = _CODES[thing.kind], thing.figure
    if figure is None:
        return sign.lower() if thing.is_done else sign
    if thing.kind == "standing" and not figure.is_crew:
        sign = catalogue.hostiles[figure.sheet.role].glyph
    return sign + figure.id


def legend(catalogue: Catalogue) -> str:
    hostiles = ", ".join(f"{breed.glyph} {printable(breed.name)}" for breed in catalogue.hostiles.values())
    return (
        f"@1 crew, Sa hostile a ({hostiles}), ?a where it was last seen, _1 Downed, x1 dead, ## wall, "
        "[] crate, :: gap, <> way out, ++ door, '' open door, Lk locker, Cp corpse, Cn console, Hk hulk, "
        "Bx strongbox, TT terminal, RR reactor, () hull breach, VV vault, $$ cargo, $ loose gear, ^^ fire, "
        "~~ smoke, !! charge."
    )
