"""What stands on each cell of the map, as two ASCII characters and a word for its colour."""

from collections.abc import Collection

from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.grid import Cell
from tui_salvage.boarding.rounds import GOAL_ITEMS
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import CRATE, EXIT, FLOOR, GAP, WALL
from tui_salvage.printable import printable

_TILES = {
    WALL: ("##", "wall"),
    CRATE: ("[]", "crate"),
    GAP: ("::", "gap"),
    EXIT: ("<>", "exit"),
    FLOOR: (" .", "floor"),
}
_DOORS = {"closed": "++", "open": "''", "locked": "+L", "welded": "+W"}
_FIXTURES = {
    "locker": "Lk", "corpse": "Cp", "console": "Cn", "hulk": "Hk",
    "terminal": "TT", "reactor": "RR", "breach": "()", "vault": "VV",
}  # fmt: skip


def legend(catalogue: Catalogue) -> str:
    hostiles = ", ".join(f"{breed.glyph} {printable(breed.name)}" for breed in catalogue.hostiles.values())
    return (
        f"@1 crew, Sa hostile a ({hostiles}), _1 Downed, x1 dead, ## wall, [] crate, "
        ":: gap, <> way out, ++ door, '' open door, Lk locker, Cp corpse, Cn console, Hk hulk, TT terminal, "
        "RR reactor, () hull breach, VV vault, $$ cargo, $ loose gear, ^^ fire, ~~ smoke, !! charge."
    )


def _figure(catalogue: Catalogue, figure: Figure) -> tuple[str, str]:
    initial = "@" if figure.is_crew else catalogue.hostiles[figure.sheet.role].glyph
    mark = {"standing": initial, "downed": "_", "dead": "x"}[figure.fate]
    return mark + figure.id, ("crew" if figure.is_crew else "hostile") if figure.is_up else "fallen"


def marking(state: State, cell: Cell, visible: Collection[Figure]) -> tuple[str, str]:
    """A cell's two characters and its colour. `visible` are the hostiles that the crew can see."""
    figure = state.figure_at(cell)
    shown = figure if figure and (figure.is_crew or figure in visible) else None
    items = state.floor.get(cell, ())
    if shown and (shown.is_up or shown.is_crew or not items):
        return _figure(state.catalogue, shown)
    if any(item.key in GOAL_ITEMS.values() for item in items):
        return "$$", "goal"
    fixture = state.fixtures.get(cell)
    if fixture and not (fixture.done and fixture.kind == "breach"):
        glyph = _FIXTURES[fixture.kind]
        return (glyph.lower(), "used") if fixture.done else (glyph, "goal" if fixture.is_goal else "loot")
    if any(charge.at == cell for charge in state.charges):
        return "!!", "fire"
    if cell in state.fires:
        return "^^", "fire"
    if items:
        return " $", "loot"
    if dead := next((member for member in state.crew if member.at == cell), None):
        return _figure(state.catalogue, dead)
    if cell in state.doors:
        return _DOORS[state.doors[cell]], "door"
    return ("~~", "smoke") if cell in state.smoke else _TILES[state.wreck.tiles[cell]]


def glyph(state: State, cell: Cell, visible: Collection[Figure]) -> str:
    return marking(state, cell, visible)[0]
