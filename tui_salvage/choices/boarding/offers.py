"""What a member is offered, in the same order on the screens and in plain mode."""

from functools import partial
from typing import NamedTuple

from tui_salvage.ai.boarding import autoplay, travel
from tui_salvage.boarding.grid import Cell
from tui_salvage.boarding.options import Option, options
from tui_salvage.boarding.orders.attacking import Fire
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.orders.handling import Take
from tui_salvage.boarding.orders.moving import Jump, Walk, moves_left
from tui_salvage.boarding.sight import engaged_with
from tui_salvage.boarding.state import Figure, State
from tui_salvage.choices.boarding.plans import Plan, carry_out, just, travel_to
from tui_salvage.words.boarding.choices import option_detail, option_line, order_name

_LAST = ("end", "leave")
_RARE = ("drop", "lock", "seal", "fabricate", "throw", "boost", "release")
_TRIPS_LISTED = 3


class Offer(NamedTuple):
    """`focus` is the cell that it is aimed at, if any."""

    label: str
    detail: str
    plan: Plan
    focus: Cell | None = None
    option: Option | None = None


class Offers:
    def __init__(self, state: State, member: Figure) -> None:
        every, places = list(options(state, member)), travel.landmarks(state)

        def with_verbs(verbs: tuple[str, ...]) -> list[Offer]:
            return [_offer(option) for verb in verbs for option in every if option.order.verb == verb]

        deeds = [option for option in every if option.order.verb not in _LAST + _RARE]
        minor = [option for number, option in enumerate(deeds) if _is_minor(option, deeds[:number])]
        self.deeds = [_offer(option) for option in deeds if option not in minor]
        self.trips = [
            Offer(
                f"Go to {place.name}, all together",
                "It takes as many rounds as it needs.",
                partial(travel_to, place),
                place.at,
            )
            for place in places
            if isinstance(travel.next_step(state, place), Action)
        ]
        # The shuttle is in reach as a job starts, when it is the last thing that anyone wants.
        exits = [place for place in places[:1] if place.is_exit] or member.sheet.hp < member.profile.max_hp
        leave = with_verbs(("leave",))
        moves = self.trips[:_TRIPS_LISTED] or _advance(state, member, every)
        self.usual = [*self.deeds, *leave * bool(exits), *moves, *with_verbs(("end",))]
        self.is_idle = bool(state.activation_of(member.id).spent) and not (
            self.deeds or leave or _can_walk(state, member)
        )
        """Whether ending the activation is all that is left."""
        shots = [shot.objection(state) for shot in Fire.candidates(state, member)]
        has_shot = any(isinstance(option.order, Fire) for option in every)
        self.why_no_shot = None if has_shot else next(filter(None, shots), None)
        self.rare = [*map(_offer, minor), *leave * (not exits), *with_verbs(_RARE)]


def _can_walk(state: State, member: Figure) -> bool:
    return state.activation_of(member.id).spent != "handling" and moves_left(state, member)[1] > 0


def _is_minor(option: Option, earlier: list[Option]) -> bool:
    """Whether an option is left off the short list.

    A jump that is not at hand, a hostile's cast-off, or a gun that a better one outshoots.
    """
    order = option.order
    if isinstance(order, Take):
        return order.item in (breed.weapon for breed in option.state.catalogue.hostiles.values())
    if isinstance(order, Fire) and option.check:
        rivals = (e.check for e in earlier if isinstance(e.order, Fire) and e.order.target == order.target)
        return any(check and check.odds >= option.check.odds for check in rivals)
    return isinstance(order, Jump) and option.approach is not None


def _advance(state: State, member: Figure, every: list[Option]) -> list[Offer]:
    """Where the autoplay would walk, unless a listed action goes there anyway."""
    walk = autoplay.choose_for(state, member.id)
    if not isinstance(walk, Walk) or any(option.approach == walk for option in every):
        return []
    label = order_name(state, walk) + ", if the enemy lets go" * bool(engaged_with(state, member))
    return [Offer(label, "Where the autoplay would go.", partial(just, walk), walk.to)]


def _offer(option: Option) -> Offer:
    focus = option.order.focus(option.state)
    return Offer(option_line(option), option_detail(option), partial(carry_out, option), focus, option)
