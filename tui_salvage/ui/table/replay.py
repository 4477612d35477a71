"""The replay of a match."""

from textual.binding import Binding

from tui_salvage.engine import legal_actions
from tui_salvage.printable import printable
from tui_salvage.saves.match import Match
from tui_salvage.session.match import Session
from tui_salvage.ui.live.replay import ReplayView
from tui_salvage.ui.shell import Review
from tui_salvage.ui.table.frames import at_rest, frames
from tui_salvage.ui.table.view import TableView
from tui_salvage.words.match.ending import verdict
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import preview
from tui_salvage.words.match.prose import tell_game
from tui_salvage.words.names import Line


class MatchReplay(TableView, ReplayView):
    BINDINGS = [
        Binding("v", "review", "review", tooltip="Review with the coach"),
        Binding("p", "play_from_here", tooltip="Play on from here"),
    ]

    def __init__(self, match: Match, at: int = 0) -> None:
        super().__init__(match.steps[:1], Cast.of(match.header.players))
        self.match, self.steps, self.at = match, match.steps, at
        self.rounds = [step.state.round for step in self.steps]
        self.history = lambda: self.steps[: self.at + 1]

    def rest(self) -> None:
        before, step = self.steps[self.at - 1].state, self.steps[self.at]
        self.journal.rewrite(tell_game(self.history(), self.cast))
        self.show_remark()
        self.stage.caption = self._caption()
        *_, last = frames(before, step, self.cast) if self.at else [at_rest(step.state, self.cast)]
        self.show(last)

    async def play_step(self, pace: float) -> None:
        self.playback.skip.clear()
        await self.show_step(self.steps[self.at - 1].state, self.steps[self.at], pace)

    def show_status(self, status: str) -> None:
        self.stage.status = status
        self.inspect(None)

    def _caption(self) -> Line:
        step = self.steps[self.at]
        if not self.at:
            return Line("The field is seeded. Step with the arrows, or play.")
        before = self.steps[self.at - 1].state
        if step.state.result or step.action is None:
            return Line(verdict(step.state, self.cast), before.turn, "major")
        if step.action not in legal_actions(before):
            return Line(printable(step.action), before.actor)
        choice = preview(before, step.action)
        return Line(f"{choice.label}: {choice.gist}.", before.actor)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "play_from_here":
            return not self.steps[self.at].state.result
        return super().check_action(action, parameters)

    def action_review(self) -> None:
        self.app.show(Review(self.match, self.at))

    def action_play_from_here(self) -> None:
        self.app.play(lambda: Session.branch(self.match, self.at))
