"""How a player puts a decision together. Each kind of decision has a picker of its own."""

from typing import Literal, NamedTuple

from textual.geometry import Region

from tui_salvage.engine import Action, Node, State
from tui_salvage.ui.canvas import Canvas, fit
from tui_salvage.ui.keybar import Hint
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.words.names import Cast
from tui_salvage.words.previews import Preview, prompt

Direction = Literal["up", "down", "left", "right"]


class Option(NamedTuple):
    """What the pointer finds on one of a picker's options."""

    number: int


class Picker:
    """A cursor over numbered options. Confirming one may finish the decision, or only take it a step on."""

    width = 50
    cursor = 0
    options = 0
    targets: tuple[Node, ...] = ()
    """The nodes on the map that stand for the options, if any do."""

    def __init__(self, state: State, cast: Cast) -> None:
        self.state = state
        self.cast = cast

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def confirm(self) -> Action | None:
        raise NotImplementedError

    def steer(self, direction: Direction) -> None:
        self.cursor = (self.cursor + (1 if direction in ("down", "right") else -1)) % self.options

    def jump(self, number: int) -> None:
        """A digit key was pressed for this option. That never commits the decision."""
        self.cursor = number

    def go_back(self) -> bool:
        """Take back the last step, if there was one."""
        return False

    def hints(self) -> list[Hint]:
        return [Hint("←↑↓→", "choose"), Hint("Enter", "go", "confirm")]

    def draw_title(self, canvas: Canvas, question: str = "") -> None:
        seat = self.state.actor
        who = "" if seat == self.cast.you else f"{self.cast.names[seat]}: "
        canvas.rule(
            0, (fit(who + (question or prompt(self.state)), canvas.width - 4), f"{SEAT_INKS[seat]} bold")
        )


def draw_consequence(canvas: Canvas, area: Region, preview: Preview) -> None:
    if preview.warning:
        canvas.paragraph(area, f"! {preview.warning}", "bad bold")
    else:
        canvas.paragraph(area, preview.detail, "muted")
