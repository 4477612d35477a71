"""What a member is offered, on the screens and in plain mode: orders by number, and Expenses."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage.ai.boarding import autoplay
from tui_salvage.ai.boarding.fighting import best_cover, covered_from
from tui_salvage.ai.boarding.paths import Landmark, landmarks
from tui_salvage.ai.boarding.travel import Trip
from tui_salvage.boarding.catalogue import FISTS, credit
from tui_salvage.boarding.orders.attacking import Attack, Fire, Lob, Strike, usable_guns
from tui_salvage.boarding.orders.base import Order
from tui_salvage.boarding.orders.expenses import Amendment, Expense, SickDay
from tui_salvage.boarding.orders.handling import Take
from tui_salvage.boarding.orders.moving import Jump, Walk, moves_left
from tui_salvage.boarding.orders.notation import ORDERS
from tui_salvage.boarding.orders.options import PossibleOrder, Reach, expenses, options
from tui_salvage.boarding.orders.working import Work
from tui_salvage.boarding.sight import engaged_with, threats
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import Cell, cell_name
from tui_salvage.choices.boarding import warnings
from tui_salvage.choices.boarding.plans import Plan, carry_out, just, travel_to
from tui_salvage.words.boarding.choices import aim_name, option_detail, option_line, order_name, place_name
from tui_salvage.words.boarding.knowledge import is_threat
from tui_salvage.words.names import listed

ONWARD, EXIT, END = "onward", "exit", "end"
"""The subjects of the choices that get on with the job, leave the wreck and end a turn."""

_RARE = ("drop", "lock", "seal", "fabricate", "throw", "boost", "release", "counters")
_DETOURS_LISTED = 3


class Offer(NamedTuple):
    """A listed choice, which `does` a plan or an order that has yet to be aimed. `focus` is its target cell.

    Offers with one `subject` have one number. With a `warning`, the player is asked first.
    """

    label: str
    detail: str
    does: Plan | Order
    focus: Cell | None = None
    option: PossibleOrder | None = None
    subject: Hashable = None
    warning: str = ""


class Offers:
    """A member's choices. The `usual` ones are listed, most pressing first, and the `rare` are the rest."""

    def __init__(self, state: State, member: Figure) -> None:
        self.state, self.member, self._reach = state, member, Reach(state, member)
        every = list(options(state, member))
        self.deeds = _best_of_each([_offer(option) for option in every if not _is_minor(state, option)])
        places = landmarks(state)
        self.trips = [_trip(trip) for place in places if not (trip := Trip(state, place)).hindrance]
        to_aim = [_to_aim(state, order) for kind in ORDERS for order in kind.to_aim(state, member)]
        at_hand = [offer for offer in to_aim if _is_for_a_cell(state, offer.does) and threats(state)]
        is_time_to_go = state.round > 1 or any(place.is_exit for place in places[:1])
        moves = [*self._cover(), *self._detours(), *(self._onward() or self._advance(every))]
        moves += [trip for trip in self.trips if trip.subject == EXIT]
        usual = _best_of_each([*self.deeds, *at_hand, *moves])
        self.usual = [offer for offer in usual if offer.subject != EXIT or is_time_to_go]
        listed_options = [offer.option for offer in self.usual]
        self.rare = [
            *(_offer(option) for option in every if option not in listed_options),
            *(offer for offer in (*to_aim, *self.trips) if offer not in self.usual),
        ]
        self.is_idle = bool(state.activation_of(member.id).spent) and not (
            any(offer.subject != END for offer in self.deeds) or _can_walk(state, member)
        )
        """Whether ending the activation is all that is left."""
        shots = [
            shot.objection(state) for shot in Fire.candidates(state, member) if _is_at_a_threat(state, shot)
        ]
        has_shot = any(offer.option and isinstance(offer.option.order, Fire) for offer in self.deeds)
        self.why_no_shot = None if has_shot else next(filter(None, shots), None)

    @property
    def end(self) -> Offer:
        return next(offer for offer in self.deeds if offer.subject == END)

    def warning_for(self, offer: Offer) -> str:
        """What to ask about first. A trip cuts in on nobody, as whoever has begun goes first."""
        cutting_in = "" if offer in self.trips else warnings.of_cutting_in(self.state, self.member)
        return f"{offer.warning} {cutting_in}".strip()

    def aimed(self, order: Order, at: Cell) -> Offer | str:
        """An order that can be aimed, at this cell. If it cannot be given, why not."""
        order = replace(order, at=at)
        option = self._reach.option(order)
        return _offer(option) if option else str(order.objection(self.state))

    def _onward(self) -> list[Offer]:
        return [trip for trip in self.trips if trip.subject == ONWARD][:1]

    def _detours(self) -> list[Offer]:
        """Trips to the strongboxes, and to the nearest other loot."""
        trips = [trip for trip in self.trips if trip.subject not in (ONWARD, EXIT) and trip.focus is not None]
        boxes = {at for at, fixture in self.state.fixtures.items() if fixture.kind == "strongbox"}
        return sorted(trips, key=lambda trip: trip.focus not in boxes)[:_DETOURS_LISTED]

    def _cover(self) -> Iterator[Offer]:
        if (cell := best_cover(self.state, self.member)) is not None:
            label = f"Take cover at {cell_name(cell)} from {listed(covered_from(self.state, cell))}"
            detail = "Their shots are at -3 until they get round it. The action is kept."
            yield Offer(label, detail, partial(just, Walk(self.member.id, cell)), cell, subject="cover")

    def _advance(self, every: list[PossibleOrder]) -> list[Offer]:
        """Where the autoplay would walk, if the squad cannot travel and no listed action goes there."""
        state, member = self.state, self.member
        walk = None if self.trips else autoplay.choose_for(state, member.id)
        if not isinstance(walk, Walk) or any(option.approach == walk for option in every):
            return []
        label = order_name(state, walk) + ", if the enemy lets go" * bool(engaged_with(state, member))
        return [Offer(label, "Where the autoplay would go.", partial(just, walk), walk.to, subject=ONWARD)]


def _can_walk(state: State, member: Figure) -> bool:
    return state.activation_of(member.id).spent != "handling" and moves_left(state, member)[1] > 0


def _is_at_a_threat(state: State, attack: Attack) -> bool:
    return is_threat(state.figures[attack.target])


def _is_a_real_weapon(state: State, key: str) -> bool:
    return key != FISTS and state.catalogue.weapons[key].is_melee


def _is_for_a_cell(state: State, order: object) -> bool:
    """Whether an order lobs what is seldom wanted right on a hostile: smoke, glue or a timed charge."""
    if not isinstance(order, Lob):
        return False
    weapon = state.catalogue.weapons[order.weapon]
    return "timed" in weapon.keywords or not any(weapon.damage)


def _is_minor(now: State, option: PossibleOrder) -> bool:
    """Whether an option is left off the short list."""
    state, order = option.state, option.order
    match order:
        case _ if order.verb in _RARE:
            return True
        case Take():
            return order.item in (breed.weapon for breed in state.catalogue.hostiles.values())
        case Attack() if not _is_at_a_threat(state, order):
            return True
        case Strike() if option.approach and not _is_a_real_weapon(state, order.weapon):
            return bool(usable_guns(state, state.figures[order.who]))
        case Work() if option.approach and not state.fixtures[order.at].is_goal:
            return bool(threats(now)) or state.doors != now.doors
        case Lob():
            return _is_for_a_cell(state, order)
    return isinstance(order, Jump) and (option.approach is not None or bool(threats(now)))


def _subject(option: PossibleOrder) -> Hashable:
    """What a choice is about, whoever makes it and with whatever weapon."""
    state, order = option.state, option.order
    match order.verb, order:
        case "end", _:
            return END
        case "leave", _:
            return EXIT
        case verb, Attack():
            return verb, order.target
        case verb, Lob():
            return verb, order.weapon
        case _ if (focus := order.focus(state)) in state.fixtures:
            return focus
    return str(order).partition(" ")[2]


def _merit(offer: Offer) -> tuple[bool, float]:
    """How good an offer is among those with its subject."""
    option = offer.option
    if option is None:
        return not offer.warning, 0
    damage = option.order.as_used(option.state).mean_damage if isinstance(option.order, Attack) else 1
    return not offer.warning, damage * (option.check.odds if option.check else 1)


def _best_of_each(offers: list[Offer]) -> list[Offer]:
    """One offer for each subject, in the order in which the subjects first come."""
    best: dict[Hashable, Offer] = {}
    for offer in offers:
        best[offer.subject] = max(best.get(offer.subject, offer), offer, key=_merit)
    return list(best.values())


def _offer(option: PossibleOrder) -> Offer:
    return Offer(
        option_line(option),
        option_detail(option),
        partial(carry_out, option),
        option.order.focus(option.state),
        option,
        _subject(option),
        warnings.of_option(option),
    )


def _to_aim(state: State, order: Order) -> Offer:
    return Offer(aim_name(state, order), "Then pick its cell.", order, subject=aim_name(state, order))


def _trip(trip: Trip) -> Offer:
    state, place = trip.state, trip.landmark
    name = place_name(state, place.name, place.at)
    label = f"Go to {name}" + ("" if trip.door is None else f", opening {cell_name(trip.door)}")
    detail = "The squad goes together, and stops at a closed door or at trouble."
    warning = warnings.of_leaving(state, [m for m in state.crew if m.is_up]) if place.is_exit else ""
    return Offer(label, detail, partial(travel_to, place), place.at, None, _destination(place), warning)


def _destination(place: Landmark) -> Hashable:
    return EXIT if place.is_exit else ONWARD if place.is_goal else place.at


ON_SCREEN = {ONWARD: 7, EXIT: 8, END: 9}
IN_PLAIN_MODE = {END: 1, ONWARD: 2, EXIT: 3}
"""A printed list starts from 1, and only ending a turn is always on it."""


class Keys:
    """Numbers the listed choices, so that each keeps its number from turn to turn and member to member.

    Three subjects have `fixed` numbers. The others take the rest of 1 to 9 as they come up.
    """

    def __init__(self, fixed: Mapping[str, int]) -> None:
        self._fixed: Mapping[Hashable, int] = dict(fixed.items())
        self._subjects: dict[int, Hashable] = {key: None for key in range(1, 10) if key not in fixed.values()}
        """What each number last stood for. The one that has gone longest unused comes first."""

    def deal(self, offers: Sequence[Offer], room: int = 9) -> dict[int, Offer]:
        """As many of the offers as there is room for, by number. Ending a turn is the first to give way."""
        dealt = {self._fixed[offer.subject]: offer for offer in offers if offer.subject in self._fixed}
        others = [offer for offer in offers if offer.subject not in self._fixed]
        listed = others[: min(len(self._subjects), max(0, room - len(dealt) + 1))]
        known = {subject: key for key, subject in self._subjects.items()}
        kept = {known[offer.subject]: offer for offer in listed if offer.subject in known}
        free = (key for key in self._subjects if key not in kept)
        kept |= dict(zip(free, (offer for offer in listed if offer.subject not in known), strict=False))
        for key, offer in kept.items():
            del self._subjects[key]
            self._subjects[key] = offer.subject
        if len(dealt) + len(kept) > room:
            dealt.pop(self._fixed[END], None)
        return dict(sorted((dealt | kept).items()))


def credit_left(state: State, who: str) -> int:
    return credit(state.catalogue, state.figures[who].sheet)


def claims_by_effect(state: State) -> dict[str, list[Expense]]:
    """Each thing that could be bought, with who could pay for it: the one with most credit first."""

    found: dict[str, list[Expense]] = {}
    for claim in expenses(state):
        found.setdefault(str(claim).split(maxsplit=1)[1], []).append(claim)
    return {
        effect: sorted(claims, key=lambda claim: credit_left(state, claim.who), reverse=True)
        for effect, claims in found.items()
    }


def remedies(state: State, claims: Iterable[Expense]) -> list[Expense]:
    """The claims that would undo something that went against the crew, and only the surest for each roll."""
    best: dict[object, Expense] = {}
    for claim in claims:
        if isinstance(claim, SickDay):
            best.setdefault(claim.friend, claim)
        elif isinstance(claim, Amendment) and (roll := claim.roll(state)).outcome:
            is_surest = claim.number not in best or claim.verb == "pass"
            if is_surest and not roll.favours_crew:
                best[claim.number] = claim
    return list(best.values())
