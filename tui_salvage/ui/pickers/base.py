"""The base class of pickers: the panels in which a player makes each kind of decision."""

from collections.abc import Collection, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from textual.geometry import Region

from tui_salvage.engine import Node, State
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.screen import KeyLabel
from tui_salvage.ui.table.layout import way
from tui_salvage.ui.table.stage import FULL_WIDTH, WIDEST_BESIDE_LOG, Act, Direction
from tui_salvage.ui.widgets.canvas import Canvas, fit, wrap
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import Preview, prompt

T = TypeVar("T")


class OnOption(NamedTuple):
    """The click target of one of a picker's options."""

    number: int


class Picker(Act, Generic[T]):
    """A cursor over numbered options. Confirming one may finish the decision, or only take it a step on."""

    cursor = 0
    options = 1
    labels = {"right": KeyLabel("choose", "←↑↓→"), "enter": KeyLabel("go")}
    task = ""
    """The tutorial's or puzzle's instruction, shown in place of the question."""

    def __init__(self, state: State, cast: Cast) -> None:
        self.state = state
        self.cast = cast

    @property
    def fights_on(self) -> bool:
        """Whether committing this goes on throwing until a miss or the win."""
        return False

    @property
    def can_throw_once(self) -> bool:
        """Whether committing this plays several throws, so that the player may ask for just one."""
        return self.fights_on

    @property
    def digits(self) -> Mapping[Node, int]:
        return {node: way(self.state.mover.at, node).digit for node in self.targets}

    def lit(self) -> Collection[Subject]:
        return (OnMap(self.targets[self.cursor]),) if self.targets else ()

    def confirm(self) -> T | None:
        raise NotImplementedError

    def steer(self, direction: Direction) -> None:
        self.cursor = (self.cursor + (1 if direction in ("down", "right") else -1)) % self.options

    def option_of(self, digit: int) -> int | None:
        """The option that a digit key stands for: a move by its direction, and any other by its place."""
        digits = list(self.digits.values()) or range(1, self.options + 1)
        return digits.index(digit) if digit in digits else None

    def jump(self, number: int) -> None:
        """Go to the option of a digit key. That never commits the decision."""
        self.cursor = number

    @property
    def can_go_back(self) -> bool:
        return False

    def go_back(self) -> "Picker[T]":
        """Take back the last step, if `can_go_back`, and return the picker that goes on."""
        return self

    def draw_title(self, canvas: Canvas, question: str = "") -> None:
        seat = self.state.actor
        who = "" if seat == self.cast.you else f"{self.cast.names[seat]}: "
        title = fit(who + (question or prompt(self.state)), canvas.width - 4)
        task = (f" {fit(self.task, canvas.width - 6)} ", "accent bold reverse")
        canvas.rule(0, task if self.task else (title, f"{SEAT_INKS[seat]} bold"))


def draw_consequence(canvas: Canvas, area: Region, preview: Preview) -> None:
    """Draw a preview's warning if it has one, then its detail as far as there is room."""
    y = canvas.paragraph(area, f"! {preview.warning}", "bad bold") if preview.warning else area.y
    if not preview.warning or len(wrap(preview.detail, area.width)) <= area.bottom - y:
        canvas.paragraph(Region(area.x, y, area.width, area.bottom - y), preview.detail, "muted")


def width_for(previews: Sequence[Preview], rows: int, indent: int = 2) -> int:
    """The least stage width that fits each preview's gist after `indent`, and its detail in `rows` rows."""

    def fits(preview: Preview, width: int) -> bool:
        told = f"! {preview.warning}" if preview.warning else preview.detail
        return indent + cell_len(preview.gist) <= width and len(wrap(told, width - 2)) <= rows

    widths = (Act.width, WIDEST_BESIDE_LOG)
    return next((width for width in widths if all(fits(one, width) for one in previews)), FULL_WIDTH)
