"""Plays frames in real time."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.words.names import Line


class TimedFrame(Struct, frozen=True, kw_only=True):
    """One frame of an animation. It lasts `seconds` at the normal speed, and adds `lines` to the log."""

    seconds: float = 0
    lines: tuple[Line, ...] = ()


F = TypeVar("F", bound=TimedFrame)

TUMBLES = 6
_PAUSE = {"heading": 0.0, "minor": 0.12, "plain": 0.45, "major": 1.1}


def time_to_read(lines: Iterable[Line]) -> float:
    return max((_PAUSE[line.weight] for line in lines), default=_PAUSE["plain"])


def tumble_time(tumble: int) -> float:
    """How long a frame of tumbling dice lasts. They slow down as `tumble` counts down."""
    return 0.11 - 0.01 * tumble


class Playback:
    def __init__(self) -> None:
        self.skip = asyncio.Event()
        """Set to skip the animation: frames then take no time."""
        self.in_view = asyncio.Event()
        """Clear while the screen is covered, as by a dialog, which pauses the animation."""

    async def play(self, frames: Iterable[F], pace: float, show: Callable[[F], None]) -> None:
        """Show each frame for its time multiplied by `pace`. At a pace of 0, only the last is drawn."""
        unshown: F | None = None
        for frame in frames:
            await self.in_view.wait()
            unshown = replace(frame, lines=unshown.lines + frame.lines) if unshown else frame
            if pace and not self.skip.is_set():
                show(unshown)
                unshown = None
                with suppress(TimeoutError):
                    async with asyncio.timeout(frame.seconds * pace):
                        await self.skip.wait()
        if unshown:
            show(unshown)
