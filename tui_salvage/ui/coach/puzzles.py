"""The puzzles by theme, with how many of each are solved."""

from textual.app import ComposeResult
from textual.widgets import Static

from tui_salvage.puzzles import Course, Topic
from tui_salvage.ui.coach.puzzle import PuzzleScreen
from tui_salvage.ui.screen import SalvageScreen, panel
from tui_salvage.ui.widgets.menu import Menu
from tui_salvage.words.names import sentence
from tui_salvage.words.skill import TOPIC_NAMES, none_left, progress_text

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
