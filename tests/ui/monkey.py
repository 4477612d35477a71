"""A seeded monkey: it sends keys, clicks, bursts and resizes, and checks the app after each.

The long run: python -m tests.ui.monkey --inputs 100000
"""

import asyncio
import gc
import os
import pkgutil
import random
import shutil
import sys
import tempfile
import traceback
from argparse import ArgumentParser
from collections import Counter
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from textual import events
from textual.geometry import Size
from textual.screen import Screen

from tests.ai.campaign.campaigns import saved_campaign
from tests.ui.driver import blundered_game, click_events, key_event, playing, saved_game, saved_job
from tests.ui.scenes import SCENES, act_out
from tui_salvage import ui
from tui_salvage.ai.coach import lines, ranking
from tui_salvage.assets import builtin_components
from tui_salvage.saves.folder import save_folder
from tui_salvage.saves.games import read_save, verify_save
from tui_salvage.session.campaign import CampaignSession
from tui_salvage.session.match import Session
from tui_salvage.session.new_game import NewGame
from tui_salvage.session.resume import Study, open_course, resume_any
from tui_salvage.ui.live import guard
from tui_salvage.ui.live.screen import LiveScreen
from tui_salvage.ui.menus.title import TitleScreen
from tui_salvage.ui.shell import TooSmallScreen, is_too_small

KEYS = [
    *["enter"] * 14,
    *["down"] * 8,
    *["up", "left", "right", "escape"] * 4,
    *["space", "tab", "f2", "backspace"] * 2,
    *("shift+tab", "delete", "home", "end", "pageup", "pagedown", "f1", "ctrl+l"),
    *"0123456789abceghijklnoprstuvxyzH?#+-[é",
]
SIZES = [(80, 24)] * 4 + [(100, 30), (120, 30), (140, 45), (200, 55), (81, 33), (79, 24), (40, 10), (1, 1)]

SAVES = {
    "match": partial(saved_game, 3, 30),
    "finished-match": blundered_game,
    "job": partial(saved_job, 5, 40),
    "finished-job": partial(saved_job, 5),
    "contract": partial(saved_campaign, contracts=1, decisions=10),
    "unsettled": partial(saved_campaign, contracts=2, takes=("match", "job")),
    "finished-campaign": saved_campaign,
}


@cache
def _bytes_of(name):
    path = SAVES[name]()
    data = path.read_bytes()
    path.unlink()
    return data


def saved(name):
    path = save_folder() / f"{name}.salvage"
    path.write_bytes(_bytes_of(name))
    return path


def some_saves():
    for name in ("finished-match", "job", "match"):
        path = saved(name)
    path.with_stem("damaged").write_bytes(path.read_bytes()[:-9] + b"damaged!!")


OPENINGS = {
    "first-title": lambda: None,
    "title": some_saves,
    "new-match": partial(Session.new, ("rookie", "human"), 4),
    "two-people": partial(Session.new, ("human", "human"), 5),
    "two-bots": partial(Session.new, ("pilot", "rookie"), 6),
    "sprint": lambda: Session.new(("human", "rookie"), 7, builtin_components("sprint")),
    "styled-rival": partial(Session.new, ("rookie:hunter", "human"), 8),
    "shipped-puzzles": lambda: Study(open_course()),
    "crew": partial(NewGame, "job", 5),
    "campaign": partial(CampaignSession.new, 2),
    **{name: lambda name=name: resume_any(saved(name)) for name in SAVES},
    **{
        f"replay-{name}": lambda name=name: read_save(saved(name))
        for name in ("finished-match", "job", "unsettled")
    },
}
# Random input seldom finds these screens, so it is led to them.
LED_TO = ("new-game", "settings", "keys", "saved-games", "record", "rules", "components", "tutorial")
LED_TO += ("review", "review-sheet", "member", "member-shop", "campaign-report")
LED_TO += ("hint", "lines", "puzzles", "puzzle-answer", "record-skill")
OPENINGS |= {name: SCENES[name][0] for name in LED_TO}
WAYS_IN = {name: SCENES[name][1:] for name in LED_TO}
for name in ("hint", "lines"):  # Their scenes' table is laid by hand, so it could not be undone or reopened.
    OPENINGS[name] = partial(Session.new, ("human", "pilot"), 9)
for name, key in (("log", "l"), ("jump-to-round", "#"), ("palette", "f2")):
    OPENINGS[name], WAYS_IN[name] = OPENINGS["replay-finished-match"], (key,)


class Monkey:
    def __init__(self, person, luck):
        self.person, self.app, self.luck = person, person.app, luck
        self.sent = []
        self.screens = Counter()
        self._resumed = None

    @property
    def has_ended(self):
        return self.app.return_code is not None

    def _place(self):
        """Mostly on something that is drawn, where a click is likely to matter."""
        drawn = [
            (x, y) for y, row in enumerate(self.person.rows) for x, char in enumerate(row) if char != " "
        ]
        width, height = self.app.size
        anywhere = self.luck.randrange(width), self.luck.randrange(height)
        return self.luck.choice(drawn) if drawn and self.luck.random() < 0.8 else anywhere

    def _input(self):
        """What the terminal reports for one thing that a hand does."""
        kind = self.luck.choices(("key", "click", "double", "wheel", "paste", "size"), (68, 16, 6, 3, 1, 4))[
            0
        ]
        if kind == "size" or (is_too_small(self.app.size) and self.luck.random() < 0.5):
            size = Size(*self.luck.choice(SIZES))
            return f"resize {size}", [events.Resize(size, size)]
        if kind == "key":
            key = self.luck.choice(KEYS)
            return key, [key_event(key)]
        if kind == "paste":
            return "paste", [events.Paste(self.luck.choice(("12345 ", "[/x]\n", "❤️")))]
        place = self._place()
        if kind == "wheel":
            turn = self.luck.choice((events.MouseScrollUp, events.MouseScrollDown))
            return f"wheel {place}", [turn(None, *place, 0, 0, 0, False, False, False)]
        button = self.luck.choice((1, 1, 1, 3))
        clicks = [event for _ in range(1 + (kind == "double")) for event in click_events(place, button)]
        return f"{kind} {place} {button}", clicks

    async def strike(self):
        """Send one input or a burst. Returns how many."""
        burst = [self._input() for _ in range(self.luck.choice((1, 1, 1, 2, 3, 5)))]
        self.sent.append((type(self.app.screen).__name__, [name for name, _ in burst]))
        await self.person.send(*(event for _, reported in burst for event in reported))
        return len(burst)

    async def check(self):
        app = self.app
        await self.person.until(lambda: self.has_ended or self._shows_something())
        if self.has_ended:
            return
        kinds = [type(screen) for screen in app.screen_stack]
        assert kinds[1] is TitleScreen
        assert kinds.count(TitleScreen) == 1
        self.screens[kinds[-1]] += 1
        if app.last_game and app.last_game.path.exists():
            self._resume_a_copy(app.last_game.path)

    def _shows_something(self):
        is_covered = isinstance(self.app.screen, TooSmallScreen)
        return is_covered == is_too_small(self.app.size) and (is_covered or self.person.text.strip())

    def _resume_a_copy(self, path):
        if (data := path.read_bytes()) != self._resumed:
            with tempfile.TemporaryDirectory() as folder, resume_any(Path(shutil.copy(path, folder))) as copy:
                assert copy.state == self.app.last_game.state
            self._resumed = data

    async def check_that_play_goes_on(self):
        """A game in view asks for a decision or plays on; it is never dead."""
        screen = self.app.screen
        if isinstance(screen, LiveScreen):
            before = self.person.text
            await self.person.until(
                lambda: self.app.screen is not screen or screen.view.is_at_rest or self.person.text != before
            )


async def episode(opening, seed, inputs):
    """Returns the number of inputs sent, which is fewer if the monkey quits, and the screens that it saw."""
    luck = random.Random(f"{opening}/{seed}")
    speed, tutor = luck.choice(("instant", "instant", "normal")), luck.choice(("off", "off", "blunder"))
    keys, theme = luck.choice(("standard", "standard", "vi")), luck.choice(("dark", "dark", "terminal"))
    sent = 0
    async with playing(OPENINGS[opening](), speed=speed, tutor=tutor) as person:
        monkey = Monkey(person, luck)
        try:
            await act_out(person, WAYS_IN.get(opening, ()))
            await monkey.check()
            person.app.change_settings(keys=keys, theme=theme)
            while sent < inputs and not monkey.has_ended:
                sent += await monkey.strike()
                await monkey.check()
                if not monkey.has_ended and luck.random() < 0.1:
                    await monkey.check_that_play_goes_on()
            if crash := person.app._exception:
                raise crash
        except Exception as error:
            error.add_note("\n".join(("The last inputs:", *map(str, monkey.sent[-12:]))))
            raise
    if (game := person.app.last_game) and game.path.exists():
        verify_save(game.path)
    return sent, monkey.screens


def never_reached(seen):
    """The names of the game's screens that are neither among those seen nor a base class of one."""
    modules = [import_module(found.name) for found in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}.")]
    return sorted(
        name
        for module in modules
        for name, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, Screen) and kind.__module__ == module.__name__
        if not any(issubclass(one, kind) for one in seen)
    )


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first episode")
    parser.add_argument("--episode", type=int, default=150, help="how many inputs follow each opening")
    args = parser.parse_args()
    ranking.BUDGET, lines.FAINT = 0, 0.25
    gc.freeze()
    gc.set_threshold(100_000, 10, 20)
    guard.QUIET = guard.REPEAT = guard.FIRST_REPEAT = float("-inf")
    seed, total, failures, screens = args.seed, 0, 0, Counter()
    while total < args.inputs:
        opening = list(OPENINGS)[seed % len(OPENINGS)]
        with tempfile.TemporaryDirectory() as os.environ["SALVAGE_HOME"]:
            try:
                sent, seen = asyncio.run(episode(opening, seed, args.episode))
                total, screens = total + sent, screens + seen
            except Exception:
                failures += 1
                print(
                    f"Seed {seed}, from {opening}, after {total:,} inputs:\n{traceback.format_exc()}",
                    flush=True,
                )
        seed += 1
    print(f"{total:,} inputs in {seed - args.seed} episodes, {failures} of which failed. Checks by screen:")
    print(*(f"{count:8} {kind.__name__}" for kind, count in screens.most_common()), sep="\n")
    print("Never reached:", ", ".join(never_reached(screens)) or "none")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
