"""The replay of a job."""

from tui_salvage.saves.boarding import Boarding
from tui_salvage.ui.boarding.console import Prompt
from tui_salvage.ui.boarding.frames import Frame, frames
from tui_salvage.ui.boarding.view import BoardingView
from tui_salvage.ui.live.replay import ReplayView
from tui_salvage.ui.screen import BOARDING_REFERENCE
from tui_salvage.words.boarding.describe import briefing
from tui_salvage.words.boarding.knowledge import Knowledge, on_boarding
from tui_salvage.words.boarding.prose import tell_events, tell_job
from tui_salvage.words.names import Line


class JobReplay(BoardingView, ReplayView):
    help_page = "job-replay"
    reference = BOARDING_REFERENCE

    def __init__(self, job: Boarding) -> None:
        self.steps = job.steps
        self.rounds = [step.state.round for step in self.steps]
        self._known = [on_boarding(self.steps[0].state)]
        super().__init__(Frame(self._known[0]), ())
        self._told: list[list[Line]] = [list(tell_job(self.steps[:1]))]
        self._told += [
            list(tell_events(one.state, next.events))
            for one, next in zip(self.steps, self.steps[1:], strict=False)
        ]

    def _known_at(self, at: int) -> Knowledge:
        """What the crew knew after a step. It is worked out when the replay first gets there."""
        for step in self.steps[len(self._known) : at + 1]:
            self._known.append(self._known[-1].after_all(step.events))
        return self._known[at]

    def rest(self) -> None:
        step = self.steps[self.at]
        *_, frame = frames(self._known_at(self.at - 1), step) if self.at else [Frame(self._known[0])]
        self.show(frame)
        self.journal.rewrite(line for lines in self._told[: self.at + 1] for line in lines)
        told = [line.text for line in self._told[self.at]] if self.at else briefing(step.state)[:2]
        self.ask(None if frame.rolls else Prompt("Replay", " ".join(told)))

    async def play_step(self, pace: float) -> None:
        self.ask(None)
        await self.playback.play(frames(self._known_at(self.at - 1), self.steps[self.at]), pace, self.show)

    def show_status(self, status: str) -> None:
        self.console.status = status
        self.console.redraw()
