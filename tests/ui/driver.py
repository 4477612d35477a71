"""Plays the real application as a person would: by keys and clicks, reading the screen."""

import asyncio
from contextlib import asynccontextmanager

from msgspec.structs import replace
from textual import events
from textual.keys import _character_to_key

from tests.ai.campaign.campaigns import docked
from tests.saves.samples import save_settings
from tests.tables import box, random_game
from tui_salvage.ai.boarding import autoplay
from tui_salvage.boarding.orders.base import Proceed
from tui_salvage.boarding.rules import Step as JobStep
from tui_salvage.engine import Step, parse_action
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.session.campaign import CampaignSession
from tui_salvage.session.match import Session
from tui_salvage.settings import Settings
from tui_salvage.ui.app import SalvageApp

SMALL, MEDIUM, LARGE = (80, 24), (120, 30), (140, 45)


def key_event(key):
    if len(key) > 1:
        return events.Key(key, " " if key == "space" else None)
    return events.Key(_character_to_key(key), key)


def click_events(place, button=1):
    kinds = (events.MouseMove, events.MouseDown, events.MouseUp)
    return [kind(None, *place, 0, 0, button * (kind != kinds[0]), False, False, False) for kind in kinds]


def name_of(screen):
    """Every replay is on one kind of screen, so it goes by its view."""
    return type(screen.view if type(screen).__name__ == "ReplayScreen" else screen).__name__


class Person:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def rows(self):
        return [strip.text for strip in self.strips]

    async def resize(self, size):
        await self.pilot.resize_terminal(*size)
        await self.until(lambda: self.app.screen.size == size)
        # One layout can ask for another, as when a list wraps anew.
        drawn = None
        while drawn != self.text:
            drawn = self.text
            await self.pilot.pause()

    async def send(self, *reported):
        """Deliver these events at once, as a slow link does, and wait until they have been taken."""
        for event in reported:
            self.app.post_message(key_event(event) if isinstance(event, str) else event)
        app = self.app
        await self.until(
            lambda: app.return_code is not None or not (app.message_queue_size or app.inputs.waiting)
        )

    async def press(self, *keys):
        """Press each key once the one before has done its work, and let the screen lay itself out."""
        for key in keys:
            await self.send(key)
            if self.app.return_code is None:
                await self.pilot.pause(0)

    async def double_click(self, place):
        await self.send(*click_events(place), *click_events(place))

    @property
    def screens(self):
        return [name_of(screen) for screen in self.app.screen_stack[1:]]

    @property
    def text(self):
        return "\n".join(self.rows)

    async def until(self, condition):
        """Look ever less often: reading the screen takes time from the threads that are waited for."""
        pause = 0.001
        try:
            async with asyncio.timeout(30):
                while not condition():
                    await asyncio.sleep(pause)
                    pause = min(pause * 1.1, 0.1)
        except TimeoutError:
            raise AssertionError(f"it never happened; the screen shows\n{self.text}") from None

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts))

    def place_of(self, text):
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in row)
        return row.index(text), y

    async def click(self, text, **how):
        await self.sees(text)
        await self.pilot.hover(offset=self.place_of(text))
        await self.pilot.click(offset=self.place_of(text), **how)

    async def choose(self, label):
        """Walk down a menu to this label, and press Enter."""
        await self.sees(label)
        menu = self.app.focused
        for _ in menu.options:
            if label in menu.highlighted_option.prompt.plain:
                return await self.press("enter")
            await self.press("down")
        raise AssertionError(f"the menu has no {label!r}")

    @property
    def picker(self):
        return getattr(getattr(self.app.screen, "view", None), "picker", None)

    @property
    def is_at_rest(self):
        return getattr(getattr(self.app.screen, "view", None), "is_at_rest", False)

    async def next_decision(self):
        """Wait for the picker of the person's next decision; None once the game has ended."""
        await self.until(lambda: self.picker or "Rematch" in self.text)
        await self.pilot.pause()
        return self.picker


@asynccontextmanager
async def playing(opening=None, size=SMALL, speed="instant", clock=None, **settings):
    save_settings(Settings(speed=speed, **settings))
    app = SalvageApp(opening)
    app.inputs.clock = clock or app.inputs.clock
    async with app.run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield (person := Person(pilot))
        # As a player would: Textual's own way out fails on a screen that is half built.
        app.leave()
        await person.until(lambda: app.return_code is not None or app._exception)


def session_at(state, players=("human", "pilot")):
    """A game that goes on from this table."""
    session = Session.new(players, 1, state.components)
    session.steps[0] = Step(None, (), state)
    return session


def saved_game(seed=3, decisions=None, players=("human", "rookie")):
    """The path of a real save, cut off after so many decisions."""
    with Session.new(players, seed) as session:
        for step in random_game(seed)[1:][:decisions]:
            session.play(step.action)
    return session.path


def blundered_game():
    """Three rounds, in which the person walks home instead of on to a cell."""
    with Session.new(("human", "pilot"), 6, box(rounds=3)) as session:
        for notation in ("move Y1", None, "move W", None, "move Y1", None):
            if notation:
                session.play(parse_action(notation))
            while not notation and not session.human_to_act and not session.state.result:
                session.play(session.think())
    return session.path


def job_at(state):
    """A job that goes on from this deck, as if resumed."""
    session = BoardingSession.new(1)
    session.steps[:] = [JobStep(None, (), state)]
    return session


def saved_job(seed=3, actions=None):
    """The path of a real save of the autoplay's job, cut off after so many actions."""
    with BoardingSession.new(seed) as job:
        while not job.is_over and len(job.steps) - 1 != actions:
            job.play(autoplay.choose(job.state) if job.state.ready else Proceed())
    return job.path


def campaign_at(**changes):
    """A campaign that goes on from a changed dock, as if resumed."""
    session = CampaignSession.new(2)
    session.steps[0] = replace(session.steps[0], state=docked(**changes))
    return session
