"""The tutorial in lines of text."""

from tui_salvage.cli.plain.table import LOOKING, PlainTable
from tui_salvage.engine import Action, Scripted, State, decide
from tui_salvage.words.match.lesson import CAST, FIRST_RIVAL, Remark, load_lesson
from tui_salvage.words.match.prose import tell_events
from tui_salvage.words.names import joined


class PlainTutorial(PlainTable[Action]):
    HELP = f"{LOOKING}\nAn empty line repeats the choices. quit leaves."
    cast = CAST

    def __init__(self) -> None:
        super().__init__()
        self.lesson = load_lesson()
        self._state = self.lesson.opening().state

    @property
    def state(self) -> State:
        return self.lesson.as_taught(self._state)

    def _play_on(self) -> None:
        for beat in self.lesson.beats:
            for remark in beat.say:
                self._say(remark)
            self._task = beat.task
            action = self._ask() if beat.task else beat.wanted[0]
            while action and action not in beat.wanted:
                self._say(beat.refusal)
                action = self._ask()
            if action is None:
                return
            step = decide(self._state, action, Scripted(beat.luck))
            lines = tell_events(self._state, step.events, CAST)
            print(*(line.text for line in lines if line.weight in ("plain", "major")))
            self._state = step.state
        self._say(self.lesson.farewell)
        print(f"To play Pip, run: salvage play --plain --level {FIRST_RIVAL}")

    def _say(self, remark: Remark) -> None:
        self.lesson.said.append(remark)
        print(f"\n{remark.heading.rstrip('!')}.", joined(remark.text, remark.in_plain))

    def _worded(self, text: str) -> str:
        return " ".join(self.lesson.veil.sub(" ", text).split()).rstrip(",")

    def _list_choices(self) -> None:
        super()._list_choices()
        print(f"Your task: {self._task}")
