"""The base class of the table's panes, and their shared helpers."""

from collections.abc import Collection

from tui_salvage.engine import Components, Seat
from tui_salvage.engine.pieces import Dice, Scrap
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.table.frames import Frame
from tui_salvage.ui.widgets.art import Art, art
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.match.inspection import Subject
from tui_salvage.words.match.names import Cast, dice_names


def pile(box: Components, dice: Dice, scrap: tuple[Scrap, ...]) -> str:
    """Loot at its shortest, such as `d12 $5`, where 5 is the scrap's points."""
    return f"{dice_names(dice)} {f'${box.scrap_points.of(scrap)}' if scrap else ''}".strip()


def mecha_art(seat: Seat, small: bool = False) -> Art:
    return art(f"mecha/{SEAT_INKS[seat]}{'-small' * small}")


class Pane(Picture):
    """A part of the table. It draws whichever frame it was last shown."""

    lit: Collection[Subject] = ()

    def __init__(self, frame: Frame, cast: Cast) -> None:
        super().__init__()
        self.frame = frame
        self.cast = cast

    def show(self, frame: Frame) -> None:
        self.frame = frame
        self.redraw()

    def light(self, lit: Collection[Subject]) -> None:
        if lit != self.lit:
            self.lit = lit
            self.redraw()

    @property
    def is_lean(self) -> bool:
        """Whether to leave out the marks that a newcomer can do without."""
        return self.is_attached and self.screen.has_class("-lean")
