"""One puzzle: the position, the player's answer and the coach's."""

import asyncio
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.geometry import Region

from tui_salvage.choices.match.habit import habit
from tui_salvage.engine import Action, Move, Step
from tui_salvage.puzzles.course import Course, Topic
from tui_salvage.puzzles.puzzle import Puzzle
from tui_salvage.saves.errors import SaveError
from tui_salvage.ui.keyed_screen import BACK_KEYS, KeyLabel
from tui_salvage.ui.match.picker import Picker
from tui_salvage.ui.match.play_screen import PlayScreen
from tui_salvage.ui.match.table.stage import FULL_WIDTH
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.words.lines import Line
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.names import Cast, puzzle_cast
from tui_salvage.words.match.previews import prompt
from tui_salvage.words.skill import TOPIC_NAMES, none_left, progress_text, puzzle_title

if TYPE_CHECKING:
    from tui_salvage.ai.coach.contrast import Contrast
    from tui_salvage.words.match.answers import Answer


class AnswerPanel(Picker[bool]):
    width = FULL_WIDTH
    can_explain = True

    def __init__(self, answer: "Answer", cast: Cast) -> None:
        super().__init__(answer.contrast.state, cast)
        self.answer = answer

    def confirm(self) -> bool:
        return True

    def contrast(self) -> "Contrast":
        return self.answer.contrast

    def lit(self) -> Collection[Subject]:
        best = self.answer.contrast.better.action
        return (OnMap(best.to),) if isinstance(best, Move) else ()

    def key_labels(self) -> Mapping[str, KeyLabel]:
        return {"enter": KeyLabel("next puzzle")}

    def draw(self, canvas: Canvas) -> None:
        ink = "good" if self.answer.is_right else "bad"
        canvas.rule(0, (f" {fit(self.answer.heading, canvas.width - 6)} ", f"{ink} bold reverse"))
        canvas.sentences(Region(2, 1, canvas.width - 3, canvas.height - 1), self.answer.sentences)


class PuzzleScreen(PlayScreen):
    HELP_PAGE = "puzzles"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "next", "skip", tooltip="Skip this puzzle"),
        Binding(BACK_KEYS, "back", "back"),
    ]

    def __init__(self, course: Course, topic: Topic, puzzle: Puzzle) -> None:
        self.course, self.topic, self.puzzle = course, topic, puzzle
        self.state = puzzle.state()
        super().__init__([Step(None, (), self.state)], puzzle_cast(self.state.actor))
        self.table.header.is_last_day = False

    def on_mount(self) -> None:
        so_far = f"{TOPIC_NAMES[self.topic].capitalize()}: {progress_text(self.course.count(self.topic))}."
        self.journal.add([Line(so_far)])
        if self.puzzle.difficulty:
            self.journal.add([Line("One choice is far better than the rest. Find it.")])
        self.pose()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next":
            return self.is_at_rest and not isinstance(self.picker, AnswerPanel)
        return action != "throw_once" and super().check_action(action, parameters)

    @work(exclusive=True, group="game")
    async def pose(self) -> None:
        picker = self.picker_for(self.state, habit(self.state))
        title = puzzle_title(self.puzzle, self.course.was_missed(self.puzzle))
        picker.task = f"{title}. {prompt(self.state)}"
        action = await self.ask(picker)
        await self.ask(AnswerPanel(await asyncio.to_thread(self._judge, action), self.cast))
        await self.in_view.wait()
        self.app.call_later(self._go_on)

    def _judge(self, action: Action) -> "Answer":
        """Judge an answer and save that. It runs in a thread, which finishes even if the player quits."""
        from tui_salvage.words.match.answers import answer_to  # NumPy loads only if it is needed.

        answer = answer_to(self.puzzle, self.state, action, self.cast)
        try:
            self.course.answer(self.puzzle, answer.is_right)
        except SaveError as error:
            self.app.call_later(self.app.warn, f"{error}. Your answer will be saved when that is mended.")
        return answer

    def _go_on(self) -> None:
        if not self.is_active:
            return
        if puzzle := self.course.next_puzzle(self.topic):
            self.app.replace_screen(PuzzleScreen(self.course, self.topic, puzzle))
        else:
            self.dismiss()
            self.app.notify(none_left(self.course.count(self.topic)))

    def action_next(self) -> None:
        self.course.skip(self.puzzle)
        self._go_on()

    def action_back(self) -> None:
        if self.picker and (earlier := self.picker.go_back()):
            self.offer(earlier)
        else:
            self.dismiss()
