"""Plays frames on a table in real time."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from tui_salvage.ui.table.frames import Frame
from tui_salvage.ui.table.table import Table


class Playback:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.skip = asyncio.Event()
        """While it is set, frames take no time."""
        self.in_view = asyncio.Event()
        """While it is clear, as under a dialog, nothing moves on."""

    async def play(self, frames: Iterable[Frame], pace: float) -> None:
        """`pace` stretches each frame's time. At 0, only the last frame is drawn."""
        self.table.stage.caption = None
        unshown: Frame | None = None
        for frame in frames:
            await self.in_view.wait()
            unshown = replace(frame, lines=unshown.lines + frame.lines) if unshown else frame
            if pace and not self.skip.is_set():
                self.table.show(unshown)
                unshown = None
                await self.linger(frame.seconds * pace)
        if unshown:
            self.table.show(unshown)

    async def linger(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.skip.wait()
