"""What a member is offered, in the same order on the screens and in plain mode."""

from functools import partial
from typing import NamedTuple

from tui_salvage.ai.boarding import travel
from tui_salvage.boarding.grid import Cell
from tui_salvage.boarding.options import Option, options
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.state import Figure, State
from tui_salvage.plans import Plan, carry_out, travel_to
from tui_salvage.words.job.choices import option_detail, option_line

# The shuttle is in reach as a job starts, so leaving comes after everything that is not rare.
_LAST = ("end", "leave")
_RARE = ("drop", "lock", "seal", "fabricate", "throw", "boost", "release")
_TRIPS_LISTED = 3


class Offer(NamedTuple):
    """`focus` is the cell that it is aimed at, if any."""

    label: str
    detail: str
    plan: Plan
    focus: Cell | None = None


class Offers:
    def __init__(self, state: State, member: Figure) -> None:
        every = list(options(state, member))

        def with_verbs(verbs: tuple[str, ...]) -> list[Offer]:
            return [_offer(option) for verb in verbs for option in every if option.order.verb == verb]

        self.deeds = [_offer(option) for option in every if option.order.verb not in _LAST + _RARE]
        self.trips = [
            Offer(f"Go to {place.name}", "The squad goes together.", partial(travel_to, place), place.at)
            for place in travel.landmarks(state)
            if isinstance(travel.next_step(state, place), Action)
        ]
        self.usual = [*self.deeds, *self.trips[:_TRIPS_LISTED], *with_verbs(_LAST)]
        self.rare = with_verbs(_RARE)


def _offer(option: Option) -> Offer:
    focus = option.order.focus(option.state)
    return Offer(option_line(option), option_detail(option), partial(carry_out, option), focus)
