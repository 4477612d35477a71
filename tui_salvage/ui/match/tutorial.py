"""The tutorial: a short real game with scripted dice, and a note before each new idea."""

from textual import work

from tui_salvage.assets import builtin_components
from tui_salvage.choices.match.busywork import unasked
from tui_salvage.engine import Action, Scripted, State, decide, parse_action, set_up
from tui_salvage.ui.live.screen import LiveScreen
from tui_salvage.ui.pickers.note import Note
from tui_salvage.ui.pickers.view import PlayView
from tui_salvage.ui.terminal.keys import with_keys
from tui_salvage.words.match.inspection import Mecha, OnMap, Subject
from tui_salvage.words.match.lesson import Beat, Remark, load_lesson
from tui_salvage.words.match.names import Cast


class TutorialScreen(LiveScreen[PlayView]):
    help_page = "game"

    def __init__(self) -> None:
        self.lesson = load_lesson()
        self.opening = set_up(builtin_components(), Scripted(self.lesson.set_up))
        super().__init__(PlayView([self.opening], Cast(("You", "Rival"), you=0)))

    def on_mount(self) -> None:
        self.teach()

    @work
    async def teach(self) -> None:
        step = self.opening
        for beat in self.lesson.beats:
            state = step.state
            for remark in beat.say:
                await self._say(state, remark)
            if beat.task:
                action = unasked(step, self.view.is_fighting_on) or await self._ask_for(state, beat)
            else:
                action = parse_action(beat.do[0])
            step = decide(state, action, Scripted(beat.luck))
            await self.view.play_out(state, step, self.app.pace)
        for remark in self.lesson.farewell:
            await self._say(step.state, remark)
        self.app.change_settings(tutorial_done=True)
        self.app.action_go_home()
        self.app.show("first-game")

    async def _say(self, state: State, remark: Remark) -> None:
        about: list[Subject] = [*map(OnMap, remark.nodes), *map(Mecha, remark.mecha)]
        text = with_keys(remark.text, self.app.player_keys).replace("`", "")
        await self.view.ask(Note(state, self.view.cast, remark.heading, text, about))

    async def _ask_for(self, state: State, beat: Beat) -> Action:
        """Ask until the player makes a choice that the lesson wants."""
        wanted = [parse_action(notation) for notation in beat.do]
        while True:
            picker = self.view.picker_for(state, wanted[0])
            picker.task = beat.task
            if (action := await self.view.ask(picker)) in wanted:
                return action
            text = f"That is allowed in a real game, but this lesson needs something else. {beat.task}"
            await self._say(state, Remark("Not this time", text))
