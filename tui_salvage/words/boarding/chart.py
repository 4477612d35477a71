"""What the crew knows to be on each cell of the map, and the two ASCII characters for it in plain mode."""

from typing import NamedTuple

from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.state import Figure
from tui_salvage.boarding.wreck import CRATE, EXIT, FLOOR, GAP, WALL, Cell
from tui_salvage.printable import printable
from tui_salvage.words.boarding.knowledge import Knowledge, holds_goal, is_threat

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
    """`kind` is a tile, a door's state, a fixture, a hazard, a figure's fate, or "last seen"."""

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
