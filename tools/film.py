"""Remakes docs/images by playing the real game. Run it as `python -m tools.film`."""

import asyncio
import os
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple

from PIL import Image
from textual.strip import Strip

from tests.ui.driver import MEDIUM, Person, playing, saved_job
from tests.ui.scenes import SCENES, act_out
from tools.paint import paint
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.session.match import Session
from tui_salvage.ui.live.guard import FIRST_REPEAT

IMAGES = Path(__file__).parent.parent / "docs" / "images"
STILLS = {
    "small.png": SCENES["move"],
    "job.png": (lambda: BoardingSession.resume(saved_job(5, 25)),),
    "workshop.png": SCENES["campaign-workshop"],
}
"""Each picture's scene: what to open, and what to do then."""

PLAYERS, SEED = ("pilot:hunter", "human"), 13
SECONDS = 23
"""The film's length. A busy machine takes longer to play the script, so the shots are scaled to this."""
_SHUTTER = 0.04


class Cue(NamedTuple):
    """Once these words are on screen, wait so many seconds and press the key."""

    words: str
    seconds: float
    key: str


SCRIPT = (
    Cue("Move from E", 0.9, "enter"),
    Cue("to win the fight", 0.7, "enter"),
    Cue("Kestrel's turn", 0.5, "left"),  # Any key skips the rest of a turn.
    Cue("Move from Y5", 0.5, "enter"),
    Cue("Kestrel takes the yellow cell", 0.3, "left"),
    Cue("Move from Y4", 0.4, "a"),
    Cue("a hide", 1.8, "a"),
    Cue("Move from Y4", 0.2, "enter"),
    Cue("Throw 2 dice", 0.7, "enter"),
)
LAST_WORDS, LAST_SECONDS = "Go home, refill", 1.8


class Shot(NamedTuple):
    time: float
    screen: Sequence[Strip]


async def _roll(person: Person, shots: list[Shot]) -> None:
    """Keep each new look of the screen."""
    while True:
        screen = person.strips
        if not shots or screen != shots[-1].screen:
            shots.append(Shot(monotonic(), screen))
        await asyncio.sleep(_SHUTTER)


async def shoot() -> list[Shot]:
    """Play the script at the normal speed. The last shot only marks the end."""
    shots: list[Shot] = []
    async with playing(Session.new(PLAYERS, SEED), MEDIUM, "normal") as person:
        await person.next_decision()
        camera = asyncio.create_task(_roll(person, shots))
        for cue in SCRIPT:
            await person.sees(cue.words)
            await asyncio.sleep(cue.seconds)
            await person.send(cue.key)
        await person.sees(LAST_WORDS)
        await asyncio.sleep(LAST_SECONDS)
        camera.cancel()
        return [*shots, Shot(monotonic(), ())]


def save_film(shots: Sequence[Shot], path: Path) -> None:
    """Write a looping GIF. Its frames share a palette, so each stores only what changed."""
    frames = [paint(shot.screen) for shot in shots[:-1]]
    samples, (width, height) = frames[::8], frames[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for number, frame in enumerate(samples):
        sheet.paste(frame, (0, number * height))
    palette = sheet.quantize(255)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    scale = 1000 * SECONDS / (shots[-1].time - shots[0].time)
    durations = [round(scale * (after.time - shot.time), -1) for shot, after in pairwise(shots)]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


async def still(opening: Callable[[], object], *moves: object) -> Image.Image:
    async with playing(opening()) as person:
        await act_out(person, moves)
        await asyncio.sleep(FIRST_REPEAT)
        while "Got it" in person.text:  # A first job opens with tips.
            await person.press("enter")
            await asyncio.sleep(FIRST_REPEAT)  # Any sooner, and the game takes Enter for a held key.
        return paint(person.strips)


def main() -> None:
    with TemporaryDirectory() as saves:
        os.environ.update(SALVAGE_HOME=saves, TERM="xterm-256color", COLORTERM="truecolor")
        os.environ.pop("NO_COLOR", None)
        save_film(asyncio.run(shoot()), IMAGES / "play.gif")
        for name, scene in STILLS.items():
            asyncio.run(still(*scene)).save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    main()
