"""The screen of a match in play. It asks each side for its decision, saves it, and animates it."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from threading import Event
from typing import TypeVar

from textual import work
from textual.binding import Binding

from tui_salvage.ai.coach.analysis import Analysis
from tui_salvage.ai.outside import BotError
from tui_salvage.choices.match.busywork import unasked, was_asked
from tui_salvage.choices.match.habit import habit
from tui_salvage.choices.match.interruptions import rival_concedes, tutors_threshold
from tui_salvage.engine import Action, legal_actions, other
from tui_salvage.engine.board import SEATS
from tui_salvage.printable import printable
from tui_salvage.saves.match import HUMAN, Mark
from tui_salvage.session.coach import Coach
from tui_salvage.session.match import Session
from tui_salvage.settings import PACES
from tui_salvage.ui.coach.hint import HintPicker
from tui_salvage.ui.coach.lines import LinesScreen
from tui_salvage.ui.dialogs import Dialog
from tui_salvage.ui.live.outcome import Leave
from tui_salvage.ui.live.screen import LiveScreen
from tui_salvage.ui.match.ending import EndingScreen
from tui_salvage.ui.pickers.base import Picker
from tui_salvage.ui.pickers.note import Note, OfferPicker
from tui_salvage.ui.pickers.view import PlayView
from tui_salvage.ui.screen import Command, KeyLabel
from tui_salvage.ui.widgets.rows import cycled
from tui_salvage.words.match.coaching import hint_reason, objection
from tui_salvage.words.match.ending import RESIGNING, explanation, verdict
from tui_salvage.words.match.lesson import LATER_KEYS
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.remarks import concession

T = TypeVar("T")

# At the instant speed, a game between two bots would be over before anyone saw it.
_FASTEST_WATCHED = 0.15


class MatchScreen(LiveScreen[PlayView]):
    help_page = "game"
    BINDINGS = [
        Binding("h", "hint", "hint", tooltip="Hint"),
        Binding("u", "undo", "undo", tooltip="Undo my last decision"),
        Binding("e", "explain", "explain", tooltip="Step through the coach's lines"),
        Binding("plus", "speed"),
    ]

    def __init__(self, session: Session, leave: Leave | None = None) -> None:
        super().__init__(PlayView(session.steps, Cast.of(session.header.players)))
        self.session, self.leave, self.coach = session, leave, Coach(session.header)
        self.view.history = lambda: session.steps
        self.view.header.days_left = session.days_left
        self.view.untaught = LATER_KEYS if session.is_first else ()
        self.set_class(session.is_first, "-lean")
        self._stop = Event()
        self._choices = [
            number
            for number, (before, step) in enumerate(pairwise(session.steps))
            if session.header.players[before.state.actor] == HUMAN and was_asked(before, step)
        ]
        """The numbers of the decisions that a person was asked to make, which is where undo goes back to."""
        self._has_overruled_tutor = False
        self._has_heard_offer = self._offer_stands = False

    def on_mount(self) -> None:
        if (day := self.session.header.daily) and not self.session.is_over:
            self.app.tell(f"Daily {day}: one attempt. A hint or an undo shows in its result.")
        self.run_game()

    def on_unmount(self) -> None:
        self._stop.set()
        self.coach.close()
        self.session.close()

    @property
    def _can_undo(self) -> bool:
        return self.view.is_at_rest and self.session.can_undo and bool(self._choices)

    @property
    def _is_choosing(self) -> bool:
        return (
            self.view.is_at_rest
            and self.session.human_to_act
            and not isinstance(self.view.picker, OfferPicker)
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "explain":
            return isinstance(self.view.picker, HintPicker) and self.view.picker.options > 1
        if action == "hint":
            return self._is_choosing
        return self._can_undo if action == "undo" else super().check_action(action, parameters)

    def key_labels(self) -> Mapping[str, KeyLabel]:
        if HUMAN in self.session.header.players or self.view.picker:
            return {}
        return {"plus": KeyLabel(f"speed: {self.app.settings.speed}")}

    def action_speed(self) -> None:
        self.app.change_settings(speed=cycled(PACES, self.app.settings.speed, 1))
        self.view.restage()

    def commands(self) -> list[Command]:
        if not self._is_choosing:
            return super().commands()
        accept = [Command("Accept the rival's offer to concede", "accept")] if self._offer_stands else []
        give_up = Command("Concede the contract", "concede") if self.leave else Command("Resign", "resign")
        return [*accept, *super().commands(), give_up]

    def menu_text(self) -> str:
        seed = "" if self.session.is_contract else f", seed {self.session.header.seed}"
        facts = [f"Saved as {printable(self.session.path.stem)}{seed}"]
        return f"{', '.join((*facts, *self.session.marks))}."

    @work(exclusive=True, group="game")
    async def run_game(self) -> None:
        session = self.session
        self.view.restage()
        while not (before := session.state).result:
            if session.human_to_act and await self._accepts_offer():
                change = partial(session.resign, other(before.actor))
            else:
                action = await (self._decide() if session.human_to_act else self._ask_bot())
                change = partial(session.play, action)
            await self.in_view.wait()
            await self.save(change)
            is_watched = HUMAN not in session.header.players
            pace = max(self.app.pace, _FASTEST_WATCHED * is_watched)
            await self.view.play_out(before, session.steps[-1], pace)
        while True:
            await self.answer_from(EndingScreen(session, self.coach, self.leave))
            text = explanation(session.state, self.view.cast)
            await self.view.ask(
                Note(
                    session.state, self.view.cast, verdict(session.state, self.view.cast), text, then="result"
                )
            )

    async def _ask_bot(self) -> Action:
        while True:
            try:
                return await asyncio.to_thread(self.session.think, self._stop)
            except BotError as error:
                text = f"{error}\n\nThe game is saved. Trying again restarts the bot."
                await self.retry_or_leave("The bot failed", text)

    async def _accepts_offer(self) -> bool:
        """Whether the player accepts the rival's first offer to concede. Later ones wait in the menu."""
        self._offer_stands = await asyncio.to_thread(rival_concedes, self.session)
        if self._has_heard_offer or not self._offer_stands:
            return False
        self._has_heard_offer = True
        if self.app.settings.remarks == "on":
            rival = other(self.session.state.actor)
            self.view.header.quote(concession(self.session.steps, self.view.cast, rival))
        return await self.view.ask(OfferPicker(self.session.state, self.view.cast))

    async def _decide(self) -> Action:
        """Get the person's action, automatic or chosen. The tutor checks both kinds."""
        state, number = self.session.state, len(self.session.steps) - 1
        action = unasked(self.session.steps[-1], self.view.is_fighting_on, self.view.is_pausing)
        if action and (self._has_overruled_tutor or len(legal_actions(state)) == 1):
            return action
        self._has_overruled_tutor = False
        picker = offered = self.view.picker_for(state, action or habit(state))
        is_asked = False
        self.call_after_refresh(self.coach.think_ahead, self.session.steps)
        while True:
            if action is None:
                action, is_asked = await self.view.ask(offered), True
            if (instead := await self._ask_tutor(action, picker)) is None:
                self._choices += [number] * is_asked
                return action
            action, offered = None, instead

    async def _ask_tutor(self, action: Action, picker: Picker[Action]) -> Picker[Action] | None:
        """Let the tutor object to an action. Returns the picker to choose again with, or None to go on."""
        if not (least := tutors_threshold(self.session, self.app.settings.tutor)):
            return None
        await self.save(partial(self.session.mark, "assisted"))
        text = await self._ask_coach(lambda analysis: objection(analysis, action, least))
        if not text:
            return None
        options = {"again": "Think again", "hint": "See the hint", "go": "Go on"}
        answer = await self.answer_from(Dialog("Tutor", text, options))
        if answer == "go":
            self._has_overruled_tutor = True
            return None
        return await self._hint(picker, action) if answer == "hint" else picker

    # The coach

    async def _ask_coach(self, question: Callable[[Analysis], T]) -> T:
        """Call `question` on the current position's analysis, in the coach's thread."""
        return await asyncio.wrap_future(self.coach.ask(self.session.state, question))

    async def _hint(self, picker: Picker[Action], tried: Action | None = None) -> HintPicker:
        hint = await self._ask_coach(lambda analysis: HintPicker(picker, analysis, tried))
        self.call_later(self._give_reasons, hint)
        return hint

    @work(exclusive=True, group="reasons")
    async def _give_reasons(self, hint: HintPicker) -> None:
        """Add the reasons to a hint one by one, for as long as it is in view."""
        while self.view.picker is hint and (action := hint.next_to_explain()):
            question = partial(hint_reason, action=action, cast=self.view.cast)
            hint.reasons[action] = await self._ask_coach(question)
            self.view.restage()

    @work(exclusive=True, group="aid")
    async def action_explain(self) -> None:
        if isinstance(hint := self.view.picker, HintPicker):
            contrast = await self._ask_coach(partial(Analysis.contrast, action=hint.action_to_explain))
            if contrast and self.view.picker is hint:
                await self.answer_from(LinesScreen(contrast, self.view.cast))

    async def _agrees(self, mark: Mark, heading: str, text: str) -> bool:
        """Whether the player agrees to this mark on the game. They are not asked if it changes nothing."""
        if {mark, "practice"} & set(self.session.marks):
            return True
        return await self.answer_from(Dialog(heading, text, {"yes": heading, "no": "Cancel"})) == "yes"

    @work(exclusive=True, group="aid")
    async def action_hint(self) -> None:
        picker = self.view.picker
        text = "The game will be marked as assisted. A hint never changes the dice."
        if isinstance(picker, HintPicker):
            self.view.offer(picker.go_back())
        elif picker and self._is_choosing and await self._agrees("assisted", "Show a hint", text):
            await self.save(partial(self.session.mark, "assisted"))
            hint = await self._hint(picker)
            if self.view.picker is picker:
                self.view.offer(hint)

    @work(exclusive=True, group="aid")
    async def action_undo(self) -> None:
        text = "This makes it a practice game. The dice do not change: the same throw rolls the same."
        if self._can_undo and await self._agrees("practice", "Undo", text):
            await self._go_on_after(partial(self.session.undo, self._choices[-1]))
            self._choices.pop()

    async def _go_on_after(self, change: Callable[[], object]) -> None:
        """Save a change to the game, drop the open question, and restart the game's loop from there."""
        await self.save(change)
        self.view.start_from(self.session.steps)
        self.run_game()

    @work(exclusive=True, group="aid")
    async def action_resign(self) -> None:
        people = [seat for seat in SEATS if self.session.header.players[seat] == HUMAN]
        who = {str(seat): self.view.cast.does(seat, "resign") for seat in people}
        answer = await self.answer_from(Dialog("Resign", RESIGNING, {"no": "Play on", **who}))
        if answer in who:
            await self._go_on_after(partial(self.session.resign, SEATS[int(answer)]))

    @work(exclusive=True, group="aid")
    async def action_accept(self) -> None:
        await self._go_on_after(partial(self.session.resign, other(self.session.state.actor)))

    @work(exclusive=True, group="aid")
    async def action_concede(self) -> None:
        text = "It counts as a loss, with a forfeit and one extra critical. You keep the banked scrap."
        answer = await self.answer_from(Dialog("Concede", text, {"no": "Play on", "yes": "Concede"}))
        if answer == "yes" and self.leave:
            self.app.call_later(self.leave)
