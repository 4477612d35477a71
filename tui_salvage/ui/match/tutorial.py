"""The tutorial: a short real game with scripted dice, whose table fills up as each part is taught."""

from msgspec.structs import replace
from textual import work

from tui_salvage.choices.match.busywork import unasked
from tui_salvage.engine import Action, Scripted, State, decide
from tui_salvage.saves.match import HUMAN
from tui_salvage.session.match import Session
from tui_salvage.ui.live.screen import LiveScreen
from tui_salvage.ui.pickers.note import Note
from tui_salvage.ui.pickers.view import PlayView
from tui_salvage.ui.table.frames import Frame
from tui_salvage.ui.terminal.keys import with_keys
from tui_salvage.words.match.inspection import Mecha, OnMap, Subject
from tui_salvage.words.match.lesson import CAST, FIRST_RIVAL, LATER_KEYS, Beat, Remark, load_lesson


class LessonView(PlayView):
    """A table without the panes, nodes, labels and keys that the lesson has yet to teach."""

    def __init__(self) -> None:
        self.lesson = load_lesson()
        super().__init__([self.lesson.opening()], CAST)
        self.unveil(self.frame.state)

    def unveil(self, state: State) -> None:
        self.untaught = {*self.lesson.untaught, *LATER_KEYS}
        self.header.visible = "header" not in self.untaught
        self.journal.visible = "log" not in self.untaught
        for dashboard in self._dashboards:
            dashboard.visible = "dashboards" not in self.untaught
        for pane in self._panes:
            pane.veil = self.lesson.veil
        self.show(replace(self.frame, state=state, lines=()))

    def show(self, frame: Frame) -> None:
        super().show(replace(frame, state=self.lesson.as_taught(frame.state)))

    def inspect(self, subject: Subject | None) -> None:
        super().inspect(None if "tab" in self.untaught else subject)


class TutorialScreen(LiveScreen[LessonView]):
    help_page = "game"
    DEFAULT_CLASSES = "-lean"

    def __init__(self) -> None:
        super().__init__(LessonView())

    @work
    async def on_mount(self) -> None:
        lesson = self.view.lesson
        step = lesson.opening()
        for beat in lesson.beats:
            state, action = step.state, beat.wanted[0]
            for remark in beat.say:
                await self._say(state, remark)
            if beat.task:
                action = unasked(step, self.view.is_fighting_on) or await self._ask_for(state, beat)
            step = decide(state, action, Scripted(beat.luck))
            await self.view.play_out(state, step, self.app.pace)
        self.app.change_settings(tutorial_done=True)
        await self._say(step.state, lesson.farewell, then="play Pip")
        self.app.play(_first_game)

    async def _say(self, state: State, remark: Remark, then: str = "go on") -> None:
        self.view.lesson.said.append(remark)
        self.view.unveil(state)
        about: list[Subject] = [*map(OnMap, remark.nodes), *map(Mecha, remark.mecha)]
        text = with_keys(f"{remark.text} {remark.on_screen}", self.app.player_keys).replace("`", "")
        await self.view.ask(Note(state, CAST, remark.heading, text, about, then))

    async def _ask_for(self, state: State, beat: Beat) -> Action:
        """Ask until the player makes a choice that the lesson wants."""
        while True:
            picker = self.view.picker_for(self.view.lesson.as_taught(state), beat.wanted[0])
            picker.task = beat.task
            if (action := await self.view.ask(picker)) in beat.wanted:
                return action
            await self._say(state, beat.refusal)


def _first_game() -> Session:
    session = Session.new((HUMAN, FIRST_RIVAL))
    session.is_first = True
    return session
