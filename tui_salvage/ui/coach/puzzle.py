"""The puzzles: their list by theme, and one puzzle with the player's answer and the coach's."""

import asyncio
from collections.abc import Collection
from concurrent.futures import Future
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region
from textual.widgets import Static

from tui_salvage.ai.coach.analysis import Analysis
from tui_salvage.choices.match.habit import habit
from tui_salvage.engine import Action, Move, Step
from tui_salvage.puzzles import Course, Puzzle, Topic
from tui_salvage.saves.errors import SaveError
from tui_salvage.session.coach import Coach
from tui_salvage.ui.coach.lines import LinesScreen
from tui_salvage.ui.live.screen import LiveScreen
from tui_salvage.ui.pickers.base import Picker
from tui_salvage.ui.pickers.view import PlayView
from tui_salvage.ui.screen import BACK_KEYS, KeyLabel, SalvageScreen, panel
from tui_salvage.ui.table.stage import FULL_WIDTH
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.ui.widgets.menu import Menu
from tui_salvage.words.match.coaching import Answer, answer_to
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.names import Cast, puzzle_cast
from tui_salvage.words.match.previews import prompt
from tui_salvage.words.names import Line, sentence
from tui_salvage.words.record import TOPIC_NAMES, none_left, progress_text, puzzle_title


class AnswerPanel(Picker[bool]):
    width = FULL_WIDTH
    labels = {"enter": KeyLabel("next puzzle")}

    def __init__(self, answer: Answer, cast: Cast) -> None:
        super().__init__(answer.contrast.state, cast)
        self.answer = answer

    def confirm(self) -> bool:
        return True

    def lit(self) -> Collection[Subject]:
        best = self.answer.contrast.better.action
        return (OnMap(best.to),) if isinstance(best, Move) else ()

    def draw(self, canvas: Canvas) -> None:
        ink = "good" if self.answer.is_right else "bad"
        canvas.rule(0, (f" {fit(self.answer.heading, canvas.width - 6)} ", f"{ink} bold reverse"))
        canvas.sentences(Region(2, 1, canvas.width - 3, canvas.height - 1), self.answer.sentences)


class PuzzleScreen(LiveScreen[PlayView]):
    help_page = "puzzles"
    BINDINGS = [
        Binding("n", "next", "skip", tooltip="Skip this puzzle"),
        Binding("e", "explain", "explain", tooltip="Step through the coach's lines"),
        Binding(BACK_KEYS, "dismiss", "back"),
    ]

    def __init__(self, course: Course, topic: Topic, puzzle: Puzzle) -> None:
        self.course, self.topic, self.puzzle = course, topic, puzzle
        self.state = puzzle.state()
        super().__init__(PlayView([Step(None, (), self.state)], puzzle_cast(self.state.actor)))
        self.view.can_throw_once = False
        self.coach = Coach()
        self._judged: Future[Answer] | None = None

    def on_mount(self) -> None:
        so_far = f"{TOPIC_NAMES[self.topic].capitalize()}: {progress_text(self.course.count(self.topic))}."
        self.view.journal.add([Line(so_far)])
        if self.puzzle.difficulty:
            self.view.journal.add([Line("One choice is far better than the rest. Find it.")])
        self.pose()

    def on_unmount(self) -> None:
        if self._judged:
            self._judged.result()  # An answer is saved even if the player quits at once.
        self.coach.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next":
            return self.view.is_at_rest and not isinstance(self.view.picker, AnswerPanel)
        return action != "explain" or isinstance(self.view.picker, AnswerPanel)

    @work(exclusive=True, group="game")
    async def pose(self) -> None:
        picker = self.view.picker_for(self.state, habit(self.state))
        title = puzzle_title(self.puzzle, self.course.was_missed(self.puzzle))
        picker.task = f"{title}. {prompt(self.state)}"
        self.coach.think_ahead([Step(None, (), self.state)])
        action = await self.view.ask(picker)
        self._judged = self.coach.ask(self.state, partial(self._judge, action))
        answer = await asyncio.shield(asyncio.wrap_future(self._judged))
        await self.view.ask(AnswerPanel(answer, self.view.cast))
        await self.in_view.wait()
        self.app.call_later(self._go_on)

    def _judge(self, action: Action, analysis: Analysis) -> Answer:
        """Judge an answer and save that, in the coach's thread."""
        answer = answer_to(analysis, self.puzzle, action, self.view.cast)
        try:
            self.course.answer(self.puzzle, answer.is_right)
        except SaveError as error:
            self.app.call_later(self.app.warn, f"{error}. Your answer will be saved when that is mended.")
        return answer

    def action_explain(self) -> None:
        if isinstance(panel := self.view.picker, AnswerPanel):
            self.app.push_screen(LinesScreen(panel.answer.contrast, self.view.cast))

    def _go_on(self) -> None:
        if not self.is_active:
            return
        if puzzle := self.course.next_puzzle(self.topic):
            self.app.pop_screen()
            self.app.push_screen(PuzzleScreen(self.course, self.topic, puzzle))
        else:
            self.dismiss()
            self.app.tell(none_left(self.course.count(self.topic)))

    def action_next(self) -> None:
        self.course.skip(self.puzzle)
        self._go_on()


_ABOUT = "Find the best choice. They go from easy to hard, and one that you miss comes back."


class PuzzlesScreen(SalvageScreen[None]):
    help_page = "puzzles"

    def __init__(self, course: Course, topic: Topic = "all") -> None:
        super().__init__()
        self.course, self.topic = course, topic

    def compose(self) -> ComposeResult:
        with panel("Puzzles"):
            yield Static(_ABOUT, classes="text")
            yield Menu(self._labels())

    def _labels(self) -> dict[str, str]:
        return {
            topic: f"{sentence(name):<22}{progress_text(self.course.count(topic))}"
            for topic, name in TOPIC_NAMES.items()
        }

    def on_mount(self) -> None:
        if self.course.progress.notice:
            self.app.warn(self.course.progress.notice)

    def on_screen_resume(self) -> None:
        menu = self.query_one(Menu)
        menu.offer(self._labels())
        menu.point_to(self.topic)

    def on_option_list_option_selected(self, message: Menu.OptionSelected) -> None:
        self.topic = list(TOPIC_NAMES)[message.option_index]
        self.course.start_again()
        if puzzle := self.course.next_puzzle(self.topic):
            self.app.push_screen(PuzzleScreen(self.course, self.topic, puzzle))
        else:
            self.app.tell(none_left(self.course.count(self.topic)))
