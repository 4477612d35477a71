"""A campaign in play: the turnarounds, and the way into and out of each contract."""

import asyncio
from collections.abc import Iterable, Mapping
from functools import partial

from textual import work
from textual.binding import Binding

from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.crew import Hire, lease_for
from tui_salvage.campaign.actions.flow import Concede, Settle
from tui_salvage.campaign.state import State
from tui_salvage.choices.campaign.desk import FIRST_TAB, TABS, Desk
from tui_salvage.choices.campaign.page import Choice, MakeMember, Replay
from tui_salvage.printable import printable
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.session.campaign import CampaignSession
from tui_salvage.ui.boarding.member import MemberScreen
from tui_salvage.ui.boarding.recruit import Recruit
from tui_salvage.ui.boarding.screen import BoardingScreen
from tui_salvage.ui.campaign.ending import CampaignEndingScreen
from tui_salvage.ui.campaign.panes import Tab, remember_terms, unexplained_terms
from tui_salvage.ui.campaign.report import ReportScreen
from tui_salvage.ui.campaign.view import DeskView
from tui_salvage.ui.dialogs import Dialog, are_you_sure
from tui_salvage.ui.live.screen import LiveScreen, LogScreen
from tui_salvage.ui.match.screen import MatchScreen
from tui_salvage.ui.screen import CAMPAIGN_REFERENCE, Command, KeyLabel, SalvageScreen
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.ui.widgets.rows import cycled
from tui_salvage.words.campaign.names import TITLE, explanation, glossary, hiring_debt_text, role_name
from tui_salvage.words.campaign.prose import Account, tell_campaign
from tui_salvage.words.campaign.standing import standing
from tui_salvage.words.names import Line, sentence


class CampaignScreen(LiveScreen[DeskView]):
    help_page = "turnaround"
    reference = CAMPAIGN_REFERENCE
    AUTO_FOCUS = "Choices"
    DEFAULT_CSS = "CampaignScreen { align: center middle; }"
    BINDINGS = [
        Binding("left,shift+tab", "turn_tab(-1)"),
        Binding("right", "turn_tab(1)", "page", key_display="←→"),
        Binding("tab", "turn_tab(1)"),
        *(Binding(str(number), f"tab('{name}')") for number, name in enumerate(TABS, start=1)),
    ]

    def __init__(self, session: CampaignSession) -> None:
        self.session, self.desk = session, Desk(session)
        super().__init__(DeskView(self.desk, tell_campaign(session.steps)))
        self.view.is_at_rest = False
        self._chosen: asyncio.Future[Choice] | None = None
        self._cursors: list[int] = []
        """Where the cursor was on each page that leads to the open one."""

    def on_mount(self) -> None:
        self._show()
        self.call_after_refresh(self.run_campaign)

    def on_unmount(self) -> None:
        self.session.close()

    # The flow of the campaign

    @work(group="campaign")
    async def run_campaign(self) -> None:
        if (await self._play(self.desk.actions())).log:
            self.action_tab(FIRST_TAB)
        while not self.session.is_over:
            await self.in_view.wait()
            await (self._play_contract() if self.session.state.phase == "contract" else self._take_a_choice())
        await self.in_view.wait()
        self.action_tab("History")
        await self.answer_from(CampaignEndingScreen(self.session.state))
        while True:
            await self._take_a_choice()

    async def _play_contract(self) -> None:
        with self.app.inputs.held():
            await asyncio.to_thread(self.session.deal)
        await self.save(self.session.contract)
        contract, is_left = self.session.contract(), asyncio.Event()

        def leave() -> None:
            self.app.return_to(self)
            is_left.set()

        self.app.push_screen(
            BoardingScreen(contract, leave)
            if isinstance(contract, BoardingSession)
            else MatchScreen(contract, leave)
        )
        await is_left.wait()
        account = await self._play(self.desk.actions((Settle() if contract.is_over else Concede(),)))
        self.action_tab(FIRST_TAB)
        if not self.session.state.is_won:
            await self._report(f"Contract {self.session.state.turnaround}", account)

    async def _report(self, title: str, account: Account) -> None:
        new = unexplained_terms(self.app, (line.text for line in account.log))
        remember_terms(self.app, new)
        await self.answer_from(ReportScreen(title, account, [explanation(term) for term in new]))

    async def _take_a_choice(self) -> None:
        self._chosen = asyncio.get_running_loop().create_future()
        self.view.is_at_rest = True
        choice = await self._chosen
        self.view.is_at_rest = False
        if choice.warning and await self.answer_from(are_you_sure(choice.warning, choice.label)) != "yes":
            return
        does = choice.does
        if isinstance(does, MakeMember):
            hire = await make_member(self, self.session.state, does.who)
            does = (hire,) if hire else None
        if isinstance(does, Replay):
            self.app.show(self.session.game.contracts[does.contract - 1])
        elif does is not None:
            account = await self._play(self.desk.actions(does))
            self.desk.refresh()
            self._show(None if self.desk.tab == FIRST_TAB else self.view.rows.cursor)
            if self.view.detail.holds(told := " ".join(line.text for line in account.log)):
                self.view.detail.show(told or self.view.detail.text, "good" * bool(told))
            else:
                await self._report("Turnaround", account)

    async def _play(self, actions: Iterable[Action]) -> Account:
        before, played = self.session.state, []
        for action in actions:
            await self.save(partial(self.session.play, action))
            played.append(self.session.steps[-1])
        account = Account(before, played)
        self.view.journal.add(account.log)
        return account

    # Showing

    def _show(self, cursor: int | None = None) -> None:
        """Show the open page, with the cursor on its first choice unless one is given."""
        depth = len(self.desk.trail) - 1
        if self._cursors[depth:]:
            cursor = self._cursors[depth]
            del self._cursors[depth:]
        self.view.show(cursor)
        self._point_out_new_terms()
        self.refresh_bindings()
        self.view.guard.show_decision()

    def _point_out_new_terms(self) -> None:
        """Explain the new terms, the current choice's first. They count as read once the cursor moves."""
        choice = self.view.choice
        own = unexplained_terms(self.app, choice.texts() if choice else ())
        page = unexplained_terms(self.app, (*standing(self.session.state), *self.desk.page.texts()))
        self.view.point_out(tuple(dict.fromkeys((*own, *page))))

    def _mark_terms_read(self) -> None:
        remember_terms(self.app, self.view.new_terms.shown)

    def key_labels(self) -> Mapping[str, KeyLabel]:
        return {"l": KeyLabel("log"), "escape": KeyLabel("back" if self._cursors else "menu")}

    def commands(self) -> list[Command]:
        ending = [Command("The ending", "ending")] * self.session.is_over
        return [*ending, Command("The campaign's words", "glossary"), *super().commands()]

    def menu_text(self) -> str:
        session = self.session
        difficulty = session.state.box.terms.difficulty
        return (
            f"{TITLE}, on {difficulty}. Saved as {printable(session.path.stem)}, seed {session.header.seed}."
        )

    # Keys and the pointer

    def on_rows_moved(self) -> None:
        self.view.guard.other_key()
        self._mark_terms_read()
        self.view.explain()
        self._point_out_new_terms()

    def on_rows_chosen(self) -> None:
        self.view.commit(partial(self._choose, self.view.choice))

    def _choose(self, choice: Choice | None) -> None:
        if choice is None or choice not in self.desk.page.choices:
            return
        cursor = self.view.rows.cursor
        self._mark_terms_read()
        if choice.objection:
            self.view.detail.show(choice.explanation, "bad")
        elif choice.opens is None:
            if self._chosen and not self._chosen.done():
                self._chosen.set_result(choice)
        elif self.desk.open(choice.opens):
            self._cursors.append(cursor)
            self._show()
        else:
            self.view.detail.show("There is nothing there.", "bad")

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        if isinstance(message.target, Tab):
            self.action_tab(message.target.name)

    def action_tab(self, name: str) -> None:
        self.desk.turn_to(name)
        self._cursors.clear()
        self._show()

    def action_turn_tab(self, by: int) -> None:
        self.action_tab(cycled(TABS, self.desk.tab, by))

    def action_menu(self) -> None:
        if self._cursors:
            self.desk.go_back()
            self._show()
        else:
            super().action_menu()

    def action_glossary(self) -> None:
        self.app.push_screen(LogScreen([Line(explanation(term)) for term in glossary()]))

    def action_ending(self) -> None:
        self.app.push_screen(CampaignEndingScreen(self.session.state))


async def make_member(desk: SalvageScreen[None], state: State, who: int) -> Hire | None:
    """Let the player make a member. Returns the hire, or None if they back out."""
    berth = state.berths[who]
    plan = Hire(who, berth.sheet.role).plan(state)
    recruit = Recruit(state.box.catalogue, plan, berth.applicant.luck, lease_for(state))
    others = [other.sheet for number, other in state.berths.items() if number != who]
    while True:
        await desk.answer_from(MemberScreen(who, recruit, others))
        hire = Hire.of(who, recruit.plan)
        objection = hire.objection(state)
        options = {} if objection else {"hire": f"Hire {recruit.plan.name} as {role_name(state, hire.role)}"}
        text = f"{sentence(objection).rstrip('.')}." if objection else hiring_debt_text(hire.debt(state))
        ways_out = {"edit": "Go on changing", "no": "Cancel"}
        answer = await desk.answer_from(Dialog("Hire", text, {**options, **ways_out}))
        if answer != "edit":
            return hire if answer == "hire" else None
