"""A boarding job in lines of text that read well aloud."""

from collections.abc import Iterator, Sequence
from functools import partial
from shlex import quote

from tui_salvage.ai.boarding import paths, travel
from tui_salvage.assets import read_text
from tui_salvage.boarding import alarm, checks, sight, wreck
from tui_salvage.boarding.debrief import debrief
from tui_salvage.boarding.orders.base import Action, Order, Proceed
from tui_salvage.boarding.orders.expenses import Supply
from tui_salvage.boarding.orders.moving import Walk, moves_left
from tui_salvage.boarding.orders.notation import VERBS, parse_action
from tui_salvage.boarding.orders.options import calls_for_expense, options
from tui_salvage.boarding.rules import Step
from tui_salvage.boarding.state import EXPENSE_DEBT, Figure, State
from tui_salvage.choices.boarding.offers import IN_PLAIN_MODE, Offer, Offers, claims_by_effect, remedies
from tui_salvage.choices.boarding.plans import Plan, carry_on, just
from tui_salvage.choices.boarding.warnings import of_cutting_in
from tui_salvage.cli.plain.prompt import PlainGame, goes_ahead, how_to_go_on, seed_note
from tui_salvage.core.actions import IllegalActionError
from tui_salvage.printable import printable
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.words.boarding import describe, prose
from tui_salvage.words.boarding.choices import expense_line, route_notes
from tui_salvage.words.boarding.knowledge import Knowledge, code, knowledge_after, legend, things
from tui_salvage.words.boarding.names import figure_name, name_of
from tui_salvage.words.match.manual import read_out
from tui_salvage.words.names import counted, joined, listed, sentence

HELP = """\
Type a choice's number, or an order, such as: move k7, fire a, lob m4 smoke-bomb, hack m3, hijack a b.
A number is always the same kind of order: 1 ends the turn, 2 gets on with the job and 3 makes for the exit.
4 Shoot, 5 Hit, 6 Bomb, 7 Work, 8 Mend and 9 Move list their targets, and 42 then takes Shoot's second.
An order is for the member whose choices are listed, unless it starts with another's number: 2 move k7.
member 2 and next: another member's choices. An order to one member ends the turn of any who has begun.
more: every order with its number, the rare ones too, such as dropping gear.
go exit, go terminal: the squad travels for this round, or until trouble. With no place, go lists them.
auto: plays the rest of the round, with bombs and looting too. It claims no Expense, but may offer you one.
undo: take back a move that rolled and revealed nothing.
expenses: what a member can buy on debt, such as a change to the latest roll.
look: everything known in the wreck. look k7: one cell. map: the wreck as a grid.
status: the job and each member's sheet. rules melee, rules alarm: the manual on a topic.
An empty line repeats the choices. quit leaves; the job is already saved."""


class PlainBoarding(PlainGame[Plan | Offer]):
    session: BoardingSession
    HELP = HELP

    def __init__(self, session: BoardingSession) -> None:
        super().__init__()
        self.session, self.known = session, knowledge_after(session.steps)
        self._chosen: str | None = None
        """The member that the player asked for, until the next action."""
        self._targets: dict[str, list[str]] = {}
        """What to print for the number of a kind of order."""
        self._rest = carry_on(session)
        """What is left of a plan that paused for an Expense."""
        self._is_paused = calls_for_expense(session.state, session.steps[-1].events)

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def member(self) -> Figure:
        """Whom an order is for if it names nobody."""
        state = self.state
        wanted = self._chosen or (state.activation.who if state.activation else None)
        candidates = state.ready or state.crew
        return next((member for member in candidates if member.id == wanted), candidates[0])

    def _play_on(self) -> None:
        session = self.session
        print(f"SALVAGE, a boarding job. {seed_note(session)}Type help for the commands.")
        print(*describe.briefing(self.state, not session.is_contract), *roll_call(self.state), sep="\n")
        if len(session.steps) == 1:
            for line in prose.tell_job(session.steps):
                print(line.text)
        elif self._is_paused:
            self._tell_latest()
        while not session.is_over:
            plan = self._ask_for_a_plan() if self._is_paused or self.state.ready else partial(just, Proceed())
            if plan is None:
                print(how_to_go_on(session))
                return
            self._follow(plan)
        print("", *debriefing(session.steps, is_graded=not session.is_contract), sep="\n")
        if not session.is_contract:
            print(f"To keep this crew, run: salvage board --plain --crew {quote(printable(session.path))}")

    def _ask_for_a_plan(self) -> Plan | None:
        while isinstance(choice := self._ask(), Offer):
            if isinstance(choice.does, Order):
                print(f"Type it with its cell, such as: {choice.does}")
            elif goes_ahead(choice.warning):
                return choice.does
        return choice

    def _follow(self, plan: Plan) -> None:
        self._is_paused, self._rest = False, plan(self.session)
        for planned in self._rest:
            if isinstance(planned, str):
                print(f"Stopped: {printable(planned)}.")
                continue
            step = self.session.play(planned)
            self._tell_latest()
            self._chosen, self.known = None, self.known.after_all(step.events)
            self._is_paused = calls_for_expense(step.state, step.events)
            if self._is_paused:
                return

    def _tell_latest(self) -> None:
        before, step = self.session.steps[-2:]
        for line in prose.tell_events(before.state, step.events):
            print(line.text)

    # What is offered

    def _list_choices(self, more: bool = False) -> None:
        print()
        if self._is_paused or not self.state.ready:
            self._list_expenses(only_remedies=True)
            return
        print(*situation(self.known, self.member), sep="\n")
        offers = Offers(self.state, self.member)
        if offers.guarded:
            print(f"{offers.guarded}.")
        self._offered, self._targets = {}, {}
        for key, kind in IN_PLAIN_MODE.items():
            numbered = {int(f"{key}{n}"): offer for n, offer in enumerate(offers.of[kind], start=1)}
            lines = [_offer_line(number, offer) for number, offer in numbered.items()]
            self._offered |= numbered
            is_onward = kind == "Go" and lines and offers.of[kind][0].focus in offers.goals
            if is_onward or (lines and kind in ("End", "Exit")):
                self._offered[key] = offers.of[kind][0]
                print(_offer_line(key, offers.of[kind][0]))
            else:
                self._targets[str(key)] = lines or [f"{kind}: {offers.why_none(kind)}. Nothing has changed."]
                if lines and kind != "More":
                    print(f"{key}. {kind}: {offers.summary(kind)}.")
            if more and lines:
                print(*lines, sep="\n")

    def _choose(self, line: str) -> Plan | Offer | None:
        number = line.removesuffix(".")
        if self._targets and number.isdecimal() and int(number) not in self._offered:
            print(*self._targets.get(number, [f"There is no choice {number}; more lists them."]), sep="\n")
            return None
        return super()._choose(line)

    def _list_expenses(self, only_remedies: bool = False) -> None:
        state = self.state
        claims = [payers[0] for payers in claims_by_effect(state).values()]
        if not claims:
            print("Nobody has an Expense left, or the credit for one.")
            return
        self._targets = {}
        print(f"You may claim an Expense. Each adds {EXPENSE_DEBT}cr to a member's debt.")
        shown = remedies(state) if only_remedies else [c for c in claims if not isinstance(c, Supply)]
        lines = [f"{expense_line(state, claim)}. {name_of(state, claim.who)} pays." for claim in shown]
        plans = [partial(just, claim) for claim in shown]
        self._offer([(lambda _: self._rest, "Carry on."), *zip(plans, lines, strict=True)])
        if not only_remedies and (items := [claim.item for claim in claims if isinstance(claim, Supply)]):
            print(f"{Supply.title}: type supply and any one of {printable(', '.join(items))}.")

    # What is typed

    def _understand(self, line: str) -> Plan | Offer | None:
        match line.lower().split():
            case ["auto"]:
                return Offers(self.state, self.member).autoplay if self.state.ready else carry_on
            case ["go", *place] if place:
                return self._trip(place)
            case ["go"]:
                names = [landmark.name for landmark in paths.landmarks(self.state)]
                print(f"Places to go: {listed(names) or 'none'}.")
            case ["member", who]:
                self._select(who)
            case ["next"]:
                ready = [member.id for member in self.state.ready] or [self.member.id]
                self._select(next((who for who in ready if who > self.member.id), ready[0]))
            case ["more"]:
                self._list_choices(more=True)
            case ["expenses"]:
                self._list_expenses()
            case ["rules", *topic]:
                print(read_out(read_text("help/boarding.md"), " ".join(topic)))
            case ["map"]:
                print(*chart(self.known), sep="\n")
            case words:
                return partial(just, self._action(words))
        return None

    def _action(self, words: list[str]) -> Action:
        if len(words) == 1 and words[0] in wreck.CELLS_BY_NAME:
            words = ["move", *words]
        if words[0] in VERBS and hasattr(VERBS[words[0]], "who"):
            words = [self.member.id, *words]
        action = parse_action(" ".join(words), self.state)
        state, objection = self.state, action.objection(self.state)
        if isinstance(action, Order) and (member := state.figures.get(action.who)) and member in state.ready:
            ways = (way.approach for way in options(state, member, [type(action)]) if way.order == action)
            if not objection:
                _tell_costs(state, member, action)
            elif approach := next(ways, None):
                objection += f"; move into reach first, as with: {approach}"
        if objection:
            raise IllegalActionError(objection)
        return action

    def _trip(self, words: list[str]) -> Offer:
        """Send the squad to the most useful landmark that has all these words in its name."""
        landmarks = paths.landmarks(self.state)
        landmark = next((place for place in landmarks if set(words) <= set(place.name.split())), None)
        if landmark is None:
            raise IllegalActionError(f"there is no place {' '.join(words)!r}; go lists them")
        if reason := travel.Trip(self.state, landmark).obstacle if self.state.ready else "nobody is ready":
            raise IllegalActionError(f"the squad cannot set off: {reason}")
        offer = next(Offers(self.state, self.member).ways_to(landmark))
        print(f"{offer.label}. {offer.detail}")
        return offer

    def _select(self, who: str) -> None:
        if not any(member.id == who for member in self.state.ready):
            ready = listed([f"{member.id} {figure_name(member)}" for member in self.state.ready])
            raise IllegalActionError(f"member {who} is not ready; {ready or 'nobody'} can act")
        self._chosen = who
        self._list_choices()

    def _print_status(self) -> None:
        print(*status(self.state), sep="\n")

    def _look(self, words: list[str]) -> None:
        lines = [look_at(self.known, word) for word in words] or surroundings(self.known)
        print(*lines, sep="\n")


def _offer_line(number: int, offer: Offer) -> str:
    return f"{number}. {offer.label}. {offer.detail}".rstrip()


def roll_call(state: State) -> list[str]:
    return [describe.describe_member(state, member)[0].strip() for member in state.crew]


def _heading(state: State) -> str:
    alarmed = f" Alarm {alarm.level(state)} of {alarm.FULL}." * bool(alarm.swarming_breed(state))
    return f"Round {state.round} of {wreck.LAST_ROUND}.{alarmed} {describe.progress(state)}."


def situation(known: Knowledge, member: Figure) -> Iterator[str]:
    """What bears on one member's decision."""
    state = known.state
    near, far = moves_left(state, member)
    ailing = "".join(f" {sentence(trouble)}." for trouble in describe.troubles(state, member))
    second = f", or {far} without an action" * (far > near)
    yield _heading(state)
    yield (
        f"Member {member.id}, {figure_name(member)}, at {wreck.cell_name(member.at)}. "
        f"HP {member.sheet.hp} of {member.profile.max_hp}.{ailing} Can move {near}{second}."
    )
    if others := [f"{other.id} {figure_name(other)}" for other in state.ready if other.id != member.id]:
        yield f"Also ready: {listed(others)}."
    for hostile in sight.visible_hostiles(state):
        if hostile.is_up:
            at, away = wreck.cell_name(hostile.at), counted(wreck.distance(member.at, hostile.at), "cell")
            intent = describe.doings(state, hostile)
            yield f"{figure_name(hostile)} at {at}, {away} away, HP {hostile.sheet.hp}: {intent}."
    for hostile, when in known.out_of_sight:
        if hostile.is_alert and hostile.is_up:
            yield f"{figure_name(hostile)} was last seen at {wreck.cell_name(hostile.at)}, in round {when}."
    if any(map(sight.shield_faces, sight.threats(state))):
        yield f"A shield is {checks.SHIELD} from the side that it faces. Flank it, bomb it or hack it."
    if any(hostile in alarm.known_sleepers(state) for hostile in sight.threats(state)):
        yield "A sleeper wakes if you step beside it or run in its sight. Creep past, or attack to ambush it."


def status(state: State) -> Iterator[str]:
    yield _heading(state)
    for member in state.crew:
        yield from filter(None, map(str.strip, describe.describe_member(state, member)))


def surroundings(known: Knowledge) -> list[str]:
    state, hostiles = known.state, [sighting.hostile for sighting in known.sightings.values()]
    figures = [figure.at for figure in (*state.crew, *hostiles) if figure.is_aboard]
    hazards = [*state.fires, *(charge.at for charge in state.charges)]
    cells = dict.fromkeys([*figures, *state.fixtures, *known.floor, *hazards])
    doors = [f"{wreck.cell_name(cell)} {door}" for cell, door in known.doors.items()]
    return [
        *(look_at(known, wreck.cell_name(cell)) for cell in cells),
        f"Doors: {listed(doors) or 'none'}.",
        f"Ways out: {listed([wreck.cell_name(cell) for cell in state.wreck.exits])}.",
    ]


def _tell_costs(state: State, member: Figure, order: Order) -> None:
    """Print what a typed order costs, as its listed choice would."""
    notes = ", ".join(route_notes(state, member, order.to)) if isinstance(order, Walk) else ""
    if told := joined(of_cutting_in(state, member)[0], notes and f"{sentence(notes)}."):
        print(told)


def look_at(known: Knowledge, name: str) -> str:
    if name not in wreck.CELLS_BY_NAME:
        return f"There is no cell {printable(name)}. Cells run from a1 to {wreck.COLUMNS[-1]}{wreck.HEIGHT}."
    return f"{name}: {describe.describe_cell(known, wreck.CELLS_BY_NAME[name]) or 'Bare deck.'}"


def chart(known: Knowledge) -> Iterator[str]:
    catalogue, found = known.state.catalogue, things(known)
    yield "   " + "".join(f" {column}" for column in wreck.COLUMNS)
    for y in range(wreck.HEIGHT):
        yield f"{y + 1:2} " + "".join(code(catalogue, found[wreck.cell_at(x, y)]) for x in range(wreck.WIDTH))
    yield legend(catalogue)


def debriefing(steps: Sequence[Step], is_graded: bool) -> Iterator[str]:
    state, result = steps[-1].state, debrief(steps)
    yield describe.job_verdict(state, result)
    for report in result.reports:
        name, outcome, loot, money = describe.member_report(state, report)
        yield f"{name}: {outcome} Loot: {loot or 'none'}. Pay: {money}."
    yield describe.pay_summary(result)
    if is_graded:
        yield describe.grade_summary(result)
