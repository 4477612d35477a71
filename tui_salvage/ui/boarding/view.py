"""The view of a boarding job: its panes, and how they share the terminal."""

from collections.abc import Iterable
from itertools import pairwise

from textual.app import ComposeResult
from textual.geometry import Region, Size

from tui_salvage.boarding import alarm
from tui_salvage.boarding.state import State
from tui_salvage.boarding.wreck import LAST_ROUND
from tui_salvage.saves.boarding import Boarding
from tui_salvage.ui.boarding.console import Console, Prompt
from tui_salvage.ui.boarding.deck import Aim, Deck
from tui_salvage.ui.boarding.frames import Frame, frames
from tui_salvage.ui.boarding.plan import plan_within
from tui_salvage.ui.boarding.roster import Roster
from tui_salvage.ui.boarding.scenery import MapKey
from tui_salvage.ui.live.journal import Journal
from tui_salvage.ui.live.replay import ReplayView
from tui_salvage.ui.live.screen import GameView
from tui_salvage.ui.screen import BOARDING_REFERENCE
from tui_salvage.ui.widgets.canvas import Canvas, Span, first_that_fits, span_width
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.describe import briefing, progress
from tui_salvage.words.boarding.knowledge import Knowledge, on_boarding
from tui_salvage.words.boarding.prose import tell_events, tell_job
from tui_salvage.words.names import Line, sentence

# The least that each pane can do with.
_SIDEBAR_WIDTH = 25
_CONSOLE = Size(76, 5)
_LOG = Size(50, 4)
_KEY_HEIGHT = 3


_WARN_WITHIN = 3


class Banner(Picture):
    """The line above the map: the round, the alarm, what is left of the job, and the conditions aboard."""

    days_left = ""
    """The days left in words, if the job is part of a campaign."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        ink = "bad bold reverse" if LAST_ROUND - state.round < _WARN_WITHIN else "bold"
        clocks = [("Round ", "muted"), (f"{state.round}/{LAST_ROUND}", ink), ("  ", ""), *self._alarm()]
        task = (progress(state), "accent bold")
        notes = self._notes(canvas.width - span_width([*clocks, task]) - 3)
        title = (f"{sentence(state.contract.objective)} job: ", "muted")
        has_room = span_width([*clocks, title, task, *notes]) + 3 <= canvas.width
        canvas.right(canvas.width - 1, 0, *notes)
        canvas.spans(1, 0, [*clocks, *[title] * has_room, task])

    def _alarm(self) -> list[Span]:
        if not alarm.swarming_breed(self.state):
            return []
        level = alarm.level(self.state)
        ink = "bad bold reverse" if alarm.FULL - level < _WARN_WITHIN else "bold"
        return [("Alarm ", "muted"), (f"{level}/{alarm.FULL}", ink), ("  ", "")]

    def _notes(self, room: int) -> list[Span]:
        condition = self.state.contract.condition
        has_lost_air = not self.state.has_air and condition != "vacuum"
        notes = [condition] * (condition != "normal") + ["no air"] * has_lost_air
        days = f"  {self.days_left}" * bool(self.days_left)
        # Short of room, "partial darkness" would not be true as "darkness", nor "no air" as "air".
        words = first_that_fits(room - len(days), ", ".join(notes), *reversed(notes), "")
        return [(sentence(words), "east"), (days, "muted")]


class BoardingView(GameView):
    def __init__(self, frame: Frame, lines: Iterable[Line]) -> None:
        super().__init__()
        self.banner, self.roster, self.key = Banner(frame.state), Roster(frame.known), MapKey(frame.known)
        self.deck, self.console, self.journal = Deck(frame), Console(frame), Journal(lines)

    @property
    def known(self) -> Knowledge:
        """What the crew knows at the moment that is shown."""
        return self.deck.frame.known

    def compose(self) -> ComposeResult:
        yield from (self.banner, self.deck, self.roster, self.key, self.journal, self.console)

    def pane_regions(self, size: Size) -> list[Region]:
        """Give the map all the room it can use. The log goes by the console, the map or the sidebar."""
        banner, rest = size.region.split_horizontal(1)
        room = Size(rest.width - max(_SIDEBAR_WIDTH, rest.width // 5), rest.height - _CONSOLE.height)
        plan = plan_within(self.known.state.wreck.tiles, room)
        top, console = rest.split_horizontal(plan.size.height)
        deck, side = top.split_vertical(plan.size.width + 1)
        spare = console.height - _CONSOLE.height
        log = None
        if rest.width >= _CONSOLE.width + _LOG.width:
            console, log = console.split_vertical(max(_CONSOLE.width, rest.width // 2))
        elif spare >= _LOG.height:
            log, console = console.split_horizontal(spare - (spare > _LOG.height + 1))
            log, side = log.split_vertical(deck.width)[0], side.grow((0, 0, log.height, 0))
        # Beside the log, the lists keep to few rows unless there are hostiles to name.
        most = side.height - _KEY_HEIGHT if log else side.height // 2 + 3 * bool(self.known.threats)
        roster, key = side.split_horizontal(min(side.height, self.roster.fit_into(most, plan.cell)))
        if log is None:
            key, log = key.split_horizontal((_KEY_HEIGHT + 1) * (key.height >= _KEY_HEIGHT + _LOG.height + 2))
        self.key.cell = plan.cell
        return [banner, deck, roster, key, log, console]

    def show(self, frame: Frame) -> None:
        self.deck.frame = self.console.frame = frame
        self.banner.state = frame.state
        self.roster.known = self.key.known = frame.known
        self.arrange_panes()
        for pane in (self.banner, self.deck, self.roster, self.key, self.console):
            pane.redraw()
        if frame.lines:
            self.journal.add(frame.lines)

    def ask(self, prompt: Prompt | None, aim: Aim = Aim()) -> None:  # noqa: B008
        self.console.prompt = prompt
        self.console.redraw()
        was, self.deck.aim, self.roster.aim = self.deck.aim, aim, aim
        if aim != was:
            self.deck.redraw()
        if aim.who != was.who:
            self.roster.redraw()


class JobReplay(BoardingView, ReplayView):
    """The replay of a job."""

    help_page = "job-replay"
    reference = BOARDING_REFERENCE

    def __init__(self, job: Boarding) -> None:
        self.steps = job.steps
        self.rounds = [step.state.round for step in self.steps]
        self._known = [on_boarding(self.steps[0].state)]
        super().__init__(Frame(self._known[0]), ())
        self._told: list[list[Line]] = [list(tell_job(self.steps[:1]))]
        self._told += [list(tell_events(before.state, step.events)) for before, step in pairwise(self.steps)]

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
