"""One member's decision as the screen offers it: a cursor on the map, and a list of things to do."""

from functools import cached_property, partial
from typing import NamedTuple

from tui_salvage.ai.boarding import travel
from tui_salvage.boarding.grid import Cell, cell_name, shifted
from tui_salvage.boarding.options import Option, options
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.orders.moving import Walk, destinations, moves_left
from tui_salvage.boarding.sight import engaged_with
from tui_salvage.boarding.state import Figure, State
from tui_salvage.plans import Plan, carry_out, just, travel_to
from tui_salvage.ui.job.console import Prompt
from tui_salvage.ui.job.deck import Aim
from tui_salvage.ui.job.roster import member_gauges
from tui_salvage.words.job.choices import option_detail, option_line
from tui_salvage.words.job.describe import describe_cell
from tui_salvage.words.job.names import figure_name

_RARE = ("drop", "lock", "seal", "fabricate", "throw", "boost", "end")
_TRIPS_LISTED = 3


class Choice(NamedTuple):
    label: str
    detail: str
    plan: Plan
    focus: Cell | None = None


def _choice(option: Option) -> Choice:
    return Choice(
        option_line(option),
        option_detail(option),
        partial(carry_out, option),
        option.order.focus(option.state),
    )


class Orders:
    def __init__(self, state: State, member: Figure) -> None:
        self.state, self.member = state, member
        self.cursor = member.at
        self.pointed: int | None = None
        """The listed choice under the pointer."""
        self._options = list(options(state, member))
        self._routes, cells = destinations(state, member)
        may_move = state.activation_of(member.id).spent != "handling"
        self._far = {cell for cell in cells if may_move and cell != member.at}
        self._near = {cell for cell in self._far if self._routes.cost[cell] <= moves_left(state, member)[0]}

    @cached_property
    def trips(self) -> list[Choice]:
        """Where the squad could go together; nowhere while something threatens it."""
        detail = "The whole squad goes, round after round, until it arrives or meets trouble."
        return [
            Choice(f"Go to {landmark.name}", detail, partial(travel_to, landmark), landmark.at)
            for landmark in travel.landmarks(self.state)
            if isinstance(travel.next_step(self.state, landmark), Action)
        ]

    @cached_property
    def listed(self) -> list[Choice]:
        usual = [option for option in self._options if option.order.verb not in _RARE]
        # The shuttle is the first thing in reach as a job starts, and the last that anyone wants.
        leaving = [option for option in usual if option.order.verb == "leave"]
        doing = [_choice(option) for option in usual if option not in leaving]
        return [*doing, *self.trips[:_TRIPS_LISTED], *map(_choice, leaving * (self.state.round > 1))]

    @property
    def every(self) -> list[Choice]:
        return [_choice(option) for option in self._options]

    def steer(self, dx: int, dy: int) -> None:
        self.point_at(self.cursor if (cell := shifted(self.cursor, dx, dy)) is None else cell)

    def point_at(self, cell: Cell) -> None:
        self.cursor, self.pointed = cell, None

    def at_cursor(self) -> Choice | None:
        """What Enter would do: deal with what is there, or else walk there."""
        if self.cursor == self.member.at:
            return None
        if choice := next((choice for choice in self.listed if choice.focus == self.cursor), None):
            return (
                choice
                if self.cursor not in self._far or not choice.label.startswith("Go to")
                else self._walk()
            )
        return (
            self._walk()
            if self.cursor in self._far
            else next((t for t in self.trips if t.focus == self.cursor), None)
        )

    def _walk(self) -> Choice:
        notes = ["a Second Move, which uses the action"] * (self.cursor not in self._near)
        notes += ["through fire"] * any(cell in self.state.fires for cell in self._routes.path(self.cursor))
        notes += ["if the enemy lets go"] * bool(engaged_with(self.state, self.member))
        label = ", ".join([f"Move to {cell_name(self.cursor)}", *notes])
        return Choice(label, "", partial(just, Walk(self.member.id, self.cursor)))

    def aim(self) -> Aim:
        path = self._routes.path(self.cursor) if self.cursor in self._far else ()
        cursor = self.cursor if self.pointed is None else self.listed[self.pointed].focus
        return Aim(self.member.id, self._near, self._far, path, cursor)

    def prompt(self, room: int) -> Prompt:
        member, role = self.member, self.state.catalogue.classes[self.member.sheet.role].name
        title = f"{figure_name(member)}, {role}: Move {moves_left(self.state, member)[0]}, "
        choices = [choice.label for choice in self.listed[:room]]
        spent = self.state.activation_of(member.id).spent
        why = "The action is spent." if spent else "Nothing is in reach."
        text = "" if choices else f"{why} Move with the arrows and Enter, or press Space to stay here."
        return Prompt(title + member_gauges(self.state, member), text, choices, detail=self._detail())

    def _detail(self) -> str:
        if self.pointed is not None:
            return self.listed[self.pointed].detail
        if self.cursor == self.member.at:
            return "Press a number, or pick a cell with the arrows. Enter here lists everything."
        choice, there = self.at_cursor(), describe_cell(self.state, self.cursor)
        return (
            f"Enter: {choice.label}. {there}"
            if choice
            else f"{cell_name(self.cursor)}: {there or 'Out of reach.'}"
        )
