"""The screen of a job in play. It asks for each order, saves it, and animates it."""

import asyncio
from collections.abc import Mapping
from functools import partial

from textual import events, work
from textual.binding import Binding

from tui_salvage.boarding.events import TakenBack
from tui_salvage.boarding.orders.base import Action, Order, Proceed
from tui_salvage.boarding.orders.moving import Boost, End, Undo
from tui_salvage.boarding.orders.options import calls_for_expense
from tui_salvage.boarding.state import EXPENSE_DEBT, Figure
from tui_salvage.boarding.wreck import Cell, cell_name
from tui_salvage.choices.boarding.offers import ON_SCREEN, Offer, remedies
from tui_salvage.choices.boarding.plans import Plan, carry_on, just
from tui_salvage.printable import printable
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.ui.boarding.console import Entry, Prompt
from tui_salvage.ui.boarding.debrief import DebriefScreen
from tui_salvage.ui.boarding.deck import OnDeck
from tui_salvage.ui.boarding.frames import Frame, frames
from tui_salvage.ui.boarding.orders import Orders, choose_expense
from tui_salvage.ui.boarding.tips import due_tips
from tui_salvage.ui.boarding.view import BoardingView
from tui_salvage.ui.dialogs import Dialog, are_you_sure
from tui_salvage.ui.live.outcome import Leave
from tui_salvage.ui.live.screen import SKIP_LABELS, LiveScreen
from tui_salvage.ui.screen import BOARDING_REFERENCE, KeyLabel
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.choices import expense_line
from tui_salvage.words.boarding.describe import briefing, describe_member
from tui_salvage.words.boarding.knowledge import knowledge_after
from tui_salvage.words.boarding.names import figure_name, name_of
from tui_salvage.words.boarding.prose import tell_job
from tui_salvage.words.names import Line, sentence

_WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_DIGITS = "123456789"
_COMMIT_KEYS = ("enter", "space", *_DIGITS)
_ORDER_KEYS = (
    Binding("tab", "next_member", "next", tooltip="Next member"),
    Binding("space", "end", "end", tooltip="End this turn"),
    Binding("0", "list(0)", "more", tooltip="The rarer orders"),
    Binding("e", "list(9, 1)", tooltip="End the round"),
    Binding("g", "list(7)", tooltip="Send the squad to a landmark"),
    Binding("a", "list(9, 2)", "auto", tooltip="Autoplay this round"),
    Binding("o", "boost", tooltip="Extra move for 1 oxygen"),
    Binding("u", "undo", "undo", tooltip="Undo the move"),
    Binding("c", "sheet", tooltip="This member's sheet"),
)
"""These work only while a member waits for orders."""


class BoardingScreen(LiveScreen[BoardingView]):
    help_page = "job"
    reference = BOARDING_REFERENCE
    BINDINGS = [
        *(Binding(key, f"steer{way}") for key, way in _WAYS.items()),
        *(Binding(digit, f"pick({digit})") for digit in _DIGITS),
        *_ORDER_KEYS,
        Binding("x", "expenses", "Expense", tooltip="Expenses"),
        Binding("b", "briefing", tooltip="The briefing"),
        Binding("enter", "confirm"),
        Binding("space", "confirm"),  # When there is no activation to end.
    ]

    def __init__(self, session: BoardingSession, leave: Leave | None = None) -> None:
        super().__init__(BoardingView(Frame(knowledge_after(session.steps)), tell_job(session.steps)))
        self.session, self.leave = session, leave
        self.view.banner.days_left = session.days_left
        self.orders: Orders | None = None
        self.question: Prompt | None = None
        self._plans: asyncio.Queue[Plan] = asyncio.Queue()
        self._answers: asyncio.Queue[int] = asyncio.Queue()
        self._wants_expense = False
        self._just_done: Figure | None = None
        """The member whose turn has just ended by itself. A Space that was meant for them ends no other."""

    def on_mount(self) -> None:
        self.view.is_at_rest = False
        self.call_after_refresh(self.run_job)

    def on_unmount(self) -> None:
        self.session.close()

    # The flow of the job

    @work(group="job")
    async def run_job(self) -> None:
        session = self.session
        self.restage()
        await self.in_view.wait()
        if session.state.round == 0:
            await self.answer_from(self._briefing())
        else:
            await self._offer_expenses()
        while not session.state.is_over:
            plan = await self._ask_for_orders() if session.state.ready else partial(just, Proceed())
            for planned in plan(session):
                if isinstance(planned, str):
                    self.view.journal.add([Line(f"Stopped: {planned}.", 0)])
                else:
                    await self._play(planned)
                    if await self._offer_expenses():
                        break
        while True:
            await self.answer_from(DebriefScreen(session, self.view.known, self.leave))
            await self._ask(Prompt("The job is over", choices=["Back to the debrief"], cursor=0))

    async def _play(self, action: Action) -> None:
        before = self.view.known
        await self.in_view.wait()
        await self.save(partial(self.session.play, action))
        if isinstance(action, Order):
            member = self.session.state.figures[action.who]
            is_done = member not in self.session.state.ready and not isinstance(action, End)
            self._just_done = member if is_done else None
        await self.view.playback.play(frames(before, self.session.steps[-1]), self.app.pace, self.view.show)
        if isinstance(self.session.steps[-1].events[0], TakenBack):
            self.view.journal.rewrite(tell_job(self.session.steps))
        await asyncio.sleep(0.001)  # Keys are heard even when a long plan takes no time.

    async def _ask_for_orders(self) -> Plan:
        state = self.session.state
        for key, tip in due_tips(state, self.app.settings.tips_seen).items():
            await self._ask(Prompt(tip.title, tip.text, ["Got it"], cursor=0))
            self.app.change_settings(tips_seen=(*self.app.settings.tips_seen, key))
        active = [member for member in state.ready if state.activation and member.id == state.activation.who]
        orders = Orders(self.view.known, (active or state.ready)[0])
        if orders.offers.is_idle:
            await self._play(End(orders.member.id))
            self._just_done = orders.member
            return carry_on
        self.orders = orders
        self._show_decision()
        return await self._plans.get()

    async def _ask(self, question: Prompt) -> int:
        self.question = question
        self._show_decision()
        return await self._answers.get()

    def _show_decision(self) -> None:
        self.view.playback.skip.clear()
        self.restage()
        self.view.guard.show_decision()

    async def _offer_expenses(self) -> bool:
        """Offer an Expense after a grave event, or if asked to. Returns whether to drop the plan in hand."""
        is_interrupted = self._wants_expense
        while True:
            state, claim = self.session.state, None
            mends = remedies(state)[:2]
            if self._wants_expense:
                self._wants_expense, claim = False, await choose_expense(state, self._choose)
            elif mends and calls_for_expense(state, self.session.steps[-1].events):
                lines = [f"{expense_line(state, mend)}. {name_of(state, mend.who)} pays" for mend in mends]
                title = f"Claim an Expense? Each adds {EXPENSE_DEBT}cr of debt"
                choices = ["No, play on", *lines, "Another Expense"]
                answer = await self._ask(Prompt(title, "", choices, cursor=0))
                is_other = answer > len(mends)
                claim = await choose_expense(state, self._choose) if is_other else (None, *mends)[answer]
            else:
                return is_interrupted
            if claim is None:
                return is_interrupted
            is_interrupted = True
            await self._play(claim)

    async def _choose(self, heading: str, text: str, labels: Mapping[str, str]) -> str | None:
        chosen = await self.answer_from(Dialog(heading, text, {**labels, "back": "Back"}, wide=True))
        return chosen if chosen in labels else None

    # Showing

    def restage(self) -> None:
        self.view.is_at_rest = bool(self.orders or self.question)
        if self.orders:
            self.view.ask(self.orders.prompt(), self.orders.aim())
        else:
            self.view.ask(self.question)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if any(action == binding.action.partition("(")[0] for binding in _ORDER_KEYS):
            return self.orders is not None
        if action == "expenses":
            return self.question is None
        return super().check_action(action, parameters)

    def key_labels(self) -> Mapping[str, KeyLabel]:
        if self.question:
            return {"down": KeyLabel("choose", "↑↓"), "enter": KeyLabel("select")}
        if not self.orders:
            return SKIP_LABELS
        if self.orders.heading:
            labels = {"down": KeyLabel("pick", "↑↓"), "enter": KeyLabel("order"), "escape": KeyLabel("back")}
            return labels | dict.fromkeys(("u", "a", "space", "0"), KeyLabel())
        # The key stays bound, so that it can say why there is nothing to undo.
        return {"u": KeyLabel()} if Undo().objection(self.session.state) else {}

    def menu_text(self) -> str:
        seed = "" if self.session.is_contract else f", seed {self.session.header.seed}"
        return f"Saved as {printable(self.session.path.stem)}{seed}."

    def _briefing(self) -> Dialog:
        text = "\n\n".join(briefing(self.session.state, not self.session.is_contract))
        return Dialog("Briefing", text, {"go": "Enter the wreck"}, wide=True)

    # Keys and the pointer

    def on_key(self, event: events.Key) -> None:
        if event.key != "x" and self.view.is_stray(event, _COMMIT_KEYS):
            event.stop()
            event.prevent_default()
        elif self.orders and event.key != "space":
            self._just_done = None

    def _give(self, plan: Plan) -> None:
        if self.orders:
            self.orders = None
            self.restage()
            self._plans.put_nowait(plan)

    def _take_offer(self, orders: Orders, offer: Offer) -> None:
        does = offer.does
        if isinstance(does, Order):
            orders.heading, orders.listed, orders.aiming = offer.label, (), does
        elif offer.warning:
            sure = are_you_sure(offer.warning, offer.label.partition(",")[0])
            self.app.push_screen(sure, lambda answer: self._give(does) if answer == "yes" else None)
        else:
            self._give(does)

    def _answer(self, key: int) -> None:
        if self.question and key <= len(self.question.choices):
            self.question = None
            self.restage()
            self._answers.put_nowait(key - 1)

    def _confirm(self) -> None:
        orders = self.orders
        if self.question:
            self._answer((self.question.cursor or 0) + 1)
        elif orders and (other := self._other_member_at(orders.cursor)):
            self._select(other)
        elif orders and (offers := orders.on_offer()):
            if orders.heading or offers[0].stand == orders.cursor:
                self._take_offer(orders, offers[0])
            else:
                orders.open(cell_name(orders.cursor), offers)
            self.restage()

    def _other_member_at(self, cell: Cell) -> str | None:
        if not self.orders or self.orders.heading:
            return None
        ready = (member for member in self.session.state.ready if member != self.orders.member)
        return next((member.id for member in ready if member.at == cell), None)

    def _select(self, who: str) -> None:
        self.orders = Orders(self.view.known, self.session.state.figures[who])
        self._just_done = None
        self.restage()

    def action_pick(self, key: int) -> None:
        if self.orders:
            self.view.guard.other_key()
            self.action_list(key)
        else:
            self.view.commit(partial(self._answer, key))

    def action_list(self, key: int, picked: int = 0) -> None:
        """List the targets of a key's kind of order. The same key again picks the next."""
        orders, kind = self.orders, ON_SCREEN[key]
        assert orders is not None
        if orders.heading == kind and not picked:
            orders.steer(0, 1)
        elif orders.offers.of[kind]:
            orders.open(kind, orders.offers.of[kind], picked)
        else:
            orders.open()
            self.app.tell(f"{kind}: {orders.offers.why_none(kind)}.")
        self.restage()

    def action_confirm(self) -> None:
        self.view.commit(self._confirm)

    def action_end(self) -> None:
        self.view.commit(self._end_turn)

    def _end_turn(self) -> None:
        if not self.orders or self.orders.heading:
            self._confirm()
        elif self._just_done:
            done, waiting = figure_name(self._just_done), figure_name(self.orders.member)
            self._just_done = None
            self.app.tell(f"{done}'s turn has ended already. Space again ends {waiting}'s.")
        else:
            self._take_offer(self.orders, self.orders.offers.of["End"][0])

    def action_menu(self) -> None:
        if self.orders and self.orders.heading:
            self.orders.open()
            self.restage()
        else:
            super().action_menu()

    def action_steer(self, dx: int, dy: int) -> None:
        if self.question:
            cursor = ((self.question.cursor or 0) + dx + dy) % len(self.question.choices)
            self.question = self.question._replace(cursor=cursor)
        elif self.orders:
            self.orders.steer(dx, dy)
        self.restage()

    def action_next_member(self) -> None:
        if self.orders:
            ready = self.session.state.ready
            self._select(ready[(ready.index(self.orders.member) + 1) % len(ready)].id)

    def action_boost(self) -> None:
        if self.orders and (objection := Boost(self.orders.member.id).objection(self.session.state)):
            self.app.tell(f"{sentence(objection)}.")
        elif self.orders:
            moves = self.orders.offers.of["Move"]
            self.orders.open("Move", moves, [offer.gist for offer in moves].index("extra move"))
            self.restage()

    def action_undo(self) -> None:
        if objection := Undo().objection(self.session.state):
            self.app.tell(f"{sentence(objection)}.")
        else:
            self._give(partial(just, Undo()))

    def action_briefing(self) -> None:
        self.app.push_screen(self._briefing())

    def action_sheet(self) -> None:
        if self.orders:
            lines = describe_member(self.session.state, self.orders.member)
            self.app.push_screen(Dialog(lines[0].strip(), "\n\n".join(lines[1:]), {"ok": "Back"}, wide=True))

    @work(exclusive=True, group="ask")
    async def action_expenses(self) -> None:
        if self.orders and (claim := await choose_expense(self.session.state, self._choose)):
            self._give(partial(just, claim))
        elif not self.view.is_at_rest:
            self._wants_expense = True
            self.view.playback.skip.set()

    def on_picture_pointed(self, message: Picture.Pointed) -> None:
        self.view.guard.other_key()
        match message.target:
            case Entry(key) if self.question:
                self.question = self.question._replace(cursor=key - 1)
            case OnDeck(cell) if self.orders:
                self.orders.point_at(cell)
        self.restage()

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        # Where the terminal reports no hovering, the first click shows what the second will do.
        orders = self.orders
        match message.target:
            case Entry(key) if orders and orders.listed and key - 1 != orders.picked:
                orders.picked = key - 1
            case Entry() if orders and orders.listed:
                self.action_confirm()
            case Entry(key):
                self.action_pick(key)
                if orders:
                    self.view.guard.show_decision()  # A double click is not meant for the list that it opens.
            case OnDeck(cell) if other := self._other_member_at(cell):
                self._select(other)
            case OnDeck(cell) if orders and cell == orders.aim().cursor and message.button == 1:
                self.action_confirm()
            case OnDeck(cell) if orders:
                if all(offer.focus != cell for offer in orders.listed) and not orders.aiming:
                    orders.open()
                orders.point_at(cell)
            case _:
                self.view.playback.skip.set()
        self.restage()
