"""The review: a match's replay with the coach's comments."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import Literal

from textual import events, work
from textual.binding import Binding
from textual.geometry import Region, Size

from tui_salvage.ai.coach.review import Comment, comment_on, worst_first
from tui_salvage.ai.workers import CORES, WorkerError, WorkerPool
from tui_salvage.engine import Step, legal_actions
from tui_salvage.saves.match import Match
from tui_salvage.session.coach import Coach
from tui_salvage.ui.coach.lines import LinesScreen
from tui_salvage.ui.coach.review_panel import Moment, ReviewPanel
from tui_salvage.ui.live.replay import ReplayScreen
from tui_salvage.ui.screen import BACK_KEYS
from tui_salvage.ui.table.replay import MatchReplay

_PAINT_EVERY = 8


DECISIONS_A_HELPER = 25
"""The fewest decisions for each worker. For fewer, a process takes longer to start than it saves."""
MOST_HELPERS = 3
"""The limit on workers, since each takes as much memory as the game."""


async def help_with(steps: Sequence[Step], waiting: list[int], take: Callable[[Comment], None]) -> None:
    """Comment on the `waiting` decisions in workers, the last first. A failed one is put back."""

    async def helper(pool: WorkerPool[int, Comment]) -> None:
        while waiting:
            number = waiting.pop()
            try:
                take(await asyncio.wrap_future(pool.submit(number)))
            except WorkerError:
                waiting.append(number)
                return

    if helpers := min(CORES - 1, MOST_HELPERS, len(waiting) // DECISIONS_A_HELPER):
        with closing(WorkerPool(partial(comment_on, steps), helpers)) as pool:
            await asyncio.gather(*(helper(pool) for _ in range(helpers)))


class ReviewView(MatchReplay):
    help_page = "review"
    can_play = False
    BINDINGS = [
        Binding("n,enter,space", "next_mistake", tooltip="Next mistake"),
        Binding("e", "explain", "explain", tooltip="Step through the coach's lines"),
        Binding("p", "play_from_here", "retry", tooltip="Try it again"),
        Binding("s", "page('sheet')", "luck", tooltip="Skill and luck"),
        Binding("home", "page('story')", tooltip="The game's story"),
        Binding("v", "review", tooltip="Back to the plain replay"),
        Binding(BACK_KEYS, "back", "back"),
    ]

    def __init__(self, match: Match, at: int | None = None) -> None:
        """Open a review. `at` is the step of the plain replay that it replaces, if it came from one."""
        super().__init__(match, at or 0)
        self._is_from_replay = at is not None
        self.panel = self.act = ReviewPanel(self.steps, self.cast)
        self.coach = Coach(match.header)
        self._opening: Literal["story"] | None = None if at else "story"

    def on_mount(self) -> None:
        self._think()

    def on_unmount(self) -> None:
        self.coach.close()

    @work(group="review")
    async def _think(self) -> None:
        said = self.panel.said
        said |= self.coach.commentary.said(self.steps)
        self.restage()
        if not self.panel.is_complete:
            order = await asyncio.to_thread(worst_first, self.steps, self.cast.you)
            waiting = [number for number in order if number not in said]
            await asyncio.gather(self._comment_on(waiting), help_with(self.steps, waiting, self._keep))
            await self._comment_on(waiting)  # Whatever a failed worker put back.

    async def _comment_on(self, waiting: list[int]) -> None:
        """Comment on the decisions that are waiting, the one in view first."""
        while waiting:
            number = self.at if self.at in waiting else waiting[0]
            waiting.remove(number)
            self._show(await asyncio.wrap_future(self.coach.comment(self.steps, number)))

    def _keep(self, comment: Comment) -> None:
        self.coach.commentary.add(self.steps, comment)
        self._show(comment)

    def _show(self, comment: Comment) -> None:
        self.panel.said[comment.number] = comment
        # Painting competes with thinking, so it waits for something to see.
        is_due = self.panel.is_complete or len(self.panel.said) % _PAINT_EVERY == 0
        if is_due or comment.number == self.at or comment.grade:
            self.restage()

    def rest(self) -> None:
        # The first call shows the opening page, and every later one follows a step.
        self.panel.at, self.panel.page, self._opening = self.at, self._opening, None
        super().rest()

    def pane_regions(self, size: Size) -> list[Region]:
        if self.panel.page and not self.inspector:
            return [size.region if pane is self.stage else Region() for pane in self.children]
        return super().pane_regions(size)

    def takes_key(self, event: events.Key) -> bool:
        if closes_page := bool(self.panel.page) and event.key == "right":
            self.action_page(None)
        return closes_page

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "explain":
            return self.at in self.panel.said and len(legal_actions(self.steps[self.at].state)) > 1
        return super().check_action(action, parameters)

    def action_next_mistake(self) -> None:
        if (number := self.panel.next_mistake()) is not None:
            self.post_message(self.Jump(number))
        else:
            none = "No mistakes" if self.cast.you is None else "No mistakes of yours"
            self.app.tell(f"{none} to show." if self.panel.is_complete else f"{none} yet; still thinking.")

    @work(group="explain", exclusive=True)
    async def action_explain(self) -> None:
        comment = self.panel.said[self.at]
        asked = self.coach.ask(comment.state, lambda analysis: analysis.contrast(comment.played.action))
        if contrast := await asyncio.wrap_future(asked):
            await self.playback.in_view.wait()
            self.app.push_screen(LinesScreen(contrast, self.cast))

    def action_back(self) -> None:
        if self.panel.page == "sheet":
            self.action_page(None)
        elif self._is_from_replay:
            self.action_review()
        else:
            self.screen.dismiss()

    def action_review(self) -> None:
        self.app.pop_screen()
        self.app.push_screen(ReplayScreen(MatchReplay(self.match, self.at)))

    def action_page(self, page: Literal["story", "sheet"] | None) -> None:
        self.panel.page = None if page == self.panel.page else page
        self.restage()

    def takes_click(self, target: object) -> bool:
        if isinstance(target, Moment):
            self.post_message(self.Jump(target.decisions))
        return isinstance(target, Moment)
