"""What a member is offered, on the screens and in plain mode: each kind of order's targets, and Expenses."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from tui_salvage.ai.boarding import paths
from tui_salvage.ai.boarding.fighting import best_cover, shots
from tui_salvage.ai.boarding.travel import CONTACT, Trip
from tui_salvage.boarding.catalogue import credit
from tui_salvage.boarding.combat import HOLD
from tui_salvage.boarding.events import Finished, Left
from tui_salvage.boarding.orders.attacking import Attack
from tui_salvage.boarding.orders.base import Order, guard_objection
from tui_salvage.boarding.orders.expenses import Amendment, Expense, SickDay
from tui_salvage.boarding.orders.moving import Leave, Walk, as_known, moves_left
from tui_salvage.boarding.orders.notation import ORDERS
from tui_salvage.boarding.orders.options import PossibleOrder, Reach, expenses, options
from tui_salvage.boarding.sight import can_hold, engaged_with, sees, threats
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import Cell, cell_name, distance
from tui_salvage.choices.boarding import plans, warnings
from tui_salvage.words.boarding import choices as words
from tui_salvage.words.boarding.describe import intents
from tui_salvage.words.boarding.knowledge import is_threat
from tui_salvage.words.names import joined

Kind = Literal["Shoot", "Hit", "Bomb", "Work", "Mend", "Move", "Go", "Exit", "End", "More"]
KINDS: tuple[Kind, ...] = get_args(Kind)
ON_SCREEN: Mapping[int, Kind] = dict(zip((*range(1, 10), 0), KINDS, strict=True))
IN_PLAIN_MODE: Mapping[int, Kind] = dict(enumerate(("End", "Go", "Exit", *KINDS[:6], "More"), start=1))

_VERBS: Mapping[Kind, tuple[str, ...]] = {
    "Shoot": ("fire",),
    "Hit": ("hit",),
    "Bomb": ("lob", "place"),
    "Work": ("hack", "repair", "weld", "crack", "loot", "diagnose", "strip", "take", "hijack"),
    "Mend": ("heal", "reboot", "douse", "patch", "cure", "reload", "unjam", "drag", "foam"),
    "Move": ("jump", "boost"),
    "Exit": ("leave",),
    "End": ("end",),
}
_MANNER = "The squad waits for its slowest, creeps if it has time, and stops at trouble."


class Offer(NamedTuple):
    """An order with its target, which `does` a plan or has yet to be aimed. A `warning` is asked about first.

    `gist` stands for it in a list of its kind. It is aimed at `focus`, and walks the member to `stand`.
    """

    gist: str
    label: str
    detail: str
    does: plans.Plan | Order
    focus: Cell | None = None
    stand: Cell | None = None
    option: PossibleOrder | None = None
    warning: str = ""


class Offers:
    """A member's choices. `of` has those of each kind, the likeliest first."""

    def __init__(self, state: State, member: Figure) -> None:
        self.state, self.member, self._reach = state, member, Reach(state, member)
        self.of: dict[Kind, list[Offer]] = {kind: [] for kind in KINDS}
        self._intents, self._changes = intents(as_known(state)), dict[Cell, str]()
        self.goals = [goal.at for goal in paths.goals(state)]
        guards = (guard_objection(state, goal) for goal in self.goals if state.contract.objective != "purge")
        self.guarded = next(filter(None, guards), None)
        self._obstacles: dict[Kind, str | None] = {"Work": self.guarded}
        if (cover := best_cover(state, member)) is not None:
            self.of["Move"].append(self.walk(cover, "Take cover at", "cover"))
        found = list(options(state, member))
        odds = {option.order: option.check.odds for option in found if option.check}
        flanks = shots(state, member, threats(state), self._reach.stands)
        found += [shot for shot in flanks if shot.check and shot.check.odds > odds.get(shot.order, 1)]
        for option in sorted(found, key=partial(_merit, self.goals), reverse=True):
            self.of[_kind(state, option.order)].append(self._offer(option))
        spent = state.activation_of(member.id).spent
        for order in (order for kind in ORDERS for order in kind.to_aim(state, member) if not spent):
            aim = Offer(words.target_name(state, order), words.aim_name(state, order), "Then pick it.", order)
            self.of[_kind(state, order)].append(aim)
        for place in paths.landmarks(state):
            self.of["Exit" if place.is_exit else "Go"] += self.ways_to(place)
        texts = ("autoplay", "Autoplay the rest of the round", "It may bomb and loot. There is no undo.")
        self.autoplay = Offer(*texts, plans.autoplay_round, warning=warnings.of_autoplay(state))
        ending = warnings.of_missing_the_shuttle(state, [Finished(each.id) for each in state.ready])
        self.of["End"] += [
            Offer("round", "End the round", words.unspent(state), plans.end_round, warning=ending),
            self.autoplay,
        ]
        can_walk = spent != "handling" and moves_left(state, member)[1]
        can_act = any(offer.option for offer in self.of["Work"] + self.of["Exit"])
        self.is_idle = bool(spent) and not (can_walk or can_act)
        """Whether ending the activation is all that is left."""

    def summary(self, kind: Kind) -> str:
        """The targets of a kind in a few words, such as `a 55%, b 40%`. Each has its best odds."""
        best: dict[str, str] = {}
        for offer in self.of[kind]:
            odds = f" {words.odds_text(offer.option)}" if offer.option and offer.option.check else ""
            best.setdefault(offer.gist, offer.gist + odds)
        return ", ".join(best.values())

    def why_none(self, kind: Kind) -> str:
        """Why there is no order of a kind."""
        state, member = self.state, self.member
        kinds = (each for each in ORDERS if kind in ("Shoot", "Hit") and each.verb in _VERBS[kind])
        orders = (order for each in kinds for order in each.candidates(state, member))
        attacks = sorted(orders, key=lambda order: distance(member.at, order.focus(state) or member.at))
        aimed = [order for order in attacks if isinstance(order, Attack) and _kind(state, order) == kind]
        reasons = [a.objection(state) for a in aimed if sees(state, member, state.figures[a.target])]
        reasons += [f"{member.sheet.name} cannot get at any hostile"] * bool(aimed)
        is_held = any(map(can_hold, engaged_with(state, member)))
        where = "in reach, and leaving melee takes a move of its own" if is_held else "within a move"
        return next(filter(None, [*reasons, self._obstacles.get(kind)]), f"there is no target {where}")

    def aimed(self, order: Order, at: Cell) -> Offer | str:
        """An order that can be aimed, at this cell. If it cannot be given, why not."""
        order = replace(order, at=at)
        option = self._reach.option(order)
        return self._offer(option) if option else str(order.objection(self.state))

    def walk(self, to: Cell, deed: str = "Move to", gist: str = "") -> Offer:
        label = ", ".join([f"{deed} {cell_name(to)}", *words.route_notes(self.state, self.member, to)])
        order = Walk(self.member.id, to)
        events = PossibleOrder(order, None, None, self.state).forecast
        warning = warnings.of_missing_the_shuttle(self.state, events)
        return self._own(Offer(gist, label, "", partial(plans.walk, order), to, to, warning=warning))

    def _reactions(self, stand: Cell) -> str:
        """How the hostiles' intents would change if the member stood on this cell."""
        if self._intents and stand not in self._changes:
            then = intents(self._reach.at(stand))
            new = [f"{who} {then[who]}" for who, was in self._intents.items() if then.get(who, was) != was]
            self._changes[stand] = f"From there, {'; '.join(new)}." * bool(new)
        return self._changes.get(stand, "")

    def _offer(self, option: PossibleOrder) -> Offer:
        state, order, stand = option.state, option.order, option.approach.to if option.approach else None
        gist, label = words.target_name(state, order), words.option_line(self.state, option)
        detail, does = words.option_detail(option), partial(plans.carry_out, option)
        late = warnings.of_missing_the_shuttle(self.state, option.forecast, start=state)
        warning = joined(warnings.of_option(option), late)
        return self._own(Offer(gist, label, detail, does, order.focus(state), stand, option, warning))

    def _own(self, offer: Offer) -> Offer:
        """An offer to this member alone, which ends the turn of any other who has begun."""
        note, is_a_loss = warnings.of_cutting_in(self.state, self.member)
        reactions = "" if offer.stand is None else self._reactions(offer.stand)
        detail = joined(note, reactions, self._of_running * (words.RUN in offer.label), offer.detail)
        return offer._replace(detail=detail, warning=joined(offer.warning, note * is_a_loss))

    @cached_property
    def _of_running(self) -> str:
        return "A run wakes any sleeper that sees it." * bool(paths.unentered_dens(self.state))

    def ways_to(self, place: paths.Landmark) -> Iterator[Offer]:
        """The squad's trip to a landmark. If it cannot travel, the member's own way to a goal or the exit."""
        state, trip = self.state, Trip(self.state, place)
        name = words.place_name(state, place.name, place.at)
        if trip.obstacle is None:
            notes, pace, events = plans.forecast(trip)
            label = ", ".join([f"Go to {name}", *notes])
            detail = joined(pace, self._of_running * (plans.AT_A_RUN in notes), _MANNER * (state.round == 1))
            is_leaving = any(isinstance(event, Left) for event in events)
            warning = warnings.of_leaving(state, [m for m in state.crew if m.is_up]) * is_leaving
            loss = warnings.of_missing_the_shuttle(state, events) or warnings.of_waiting(state, events)
            warning = joined(warning, loss)
            gist = "together" if place.is_exit else name
            yield Offer(gist, label, detail, partial(plans.travel_to, place), place.at, warning=warning)
            return
        if trip.obstacle == CONTACT and state.contract.objective == "purge" and place in paths.goals(state):
            self._obstacles["Go"] = "the job is to down the hostiles, and one is in sight"
            return
        why = f"the squad cannot go together, as {trip.obstacle}"
        stuck = "has no clear step nearer" if moves_left(state, self.member)[1] else "has no moves left"
        own = f", and {self.member.sheet.name} {stuck}" * (place.is_goal or place.is_exit)
        self._obstacles.setdefault("Exit" if place.is_exit else "Go", why + own)
        alone = f"Only {self.member.sheet.name} moves: {why}." * (trip.obstacle != CONTACT)
        for walk in paths.ways_towards(state, self.member, place) if place.is_goal or place.is_exit else ():
            if place.is_exit and walk.to in state.wreck.exits:
                yield self._offer(PossibleOrder(Leave(walk.who), walk, None, self._reach.at(walk.to)))
            goal = paths.airlock_near(state, walk.to) if place.is_exit else place
            toward = words.place_name(state, goal.name, goal.at)
            offer = self.walk(walk.to, f"Towards {toward}: to", "alone" if place.is_exit else name)
            yield offer._replace(detail=joined(offer.detail, alone), focus=goal.at)


def _kind(state: State, order: Order) -> Kind:
    if isinstance(order, Attack) and not is_threat(state.figures[order.target]):
        return "More"
    return next((kind for kind, verbs in _VERBS.items() if order.verb in verbs), "More")


def _merit(goals: list[Cell], option: PossibleOrder) -> tuple[bool, float, bool]:
    """A key for the order within a kind: the job's goals and the deadliest attacks first, a risk last."""
    state, order = option.state, option.order
    if isinstance(order, Attack):
        harm = order.as_used(state).mean_damage * order.check(state).odds
        return state.figures[order.target].is_up, harm, not option.approach
    return not warnings.of_option(option), order.focus(state) in goals, True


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


def remedies(state: State) -> list[Expense]:
    """The claims that would undo something that went against the crew, and only the surest for each roll."""
    best: dict[object, Expense] = {}
    for claim, *_ in claims_by_effect(state).values():
        if isinstance(claim, SickDay):
            best.setdefault(claim.friend, claim)
        elif isinstance(claim, Amendment) and (roll := claim.roll(state)).outcome:
            # A plain pass would hold a member in melee all the same.
            surest = "reroll" if roll.purpose == HOLD else "pass"
            is_surest = claim.number not in best or claim.verb == surest
            if is_surest and not roll.favours_crew:
                best[claim.number] = claim
    return list(best.values())
