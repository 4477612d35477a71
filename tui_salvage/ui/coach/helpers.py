"""Processes that share a long review with the screen's own thread."""

import asyncio
import os
from collections.abc import Callable, Sequence

from anyio import BrokenWorkerProcess, to_process
from msgspec.structs import replace

from tui_salvage.ai.coach.review import Comment, comment_on
from tui_salvage.engine import Step

DECISIONS_A_HELPER = 25
"""For fewer, a process takes longer to start than it saves."""
MOST_HELPERS = 3
"""Each takes as much memory as the game."""


async def help_with(steps: Sequence[Step], waiting: list[int], take: Callable[[Comment], None]) -> None:
    """Comment on the decisions that are `waiting`, the last first. A helper that fails puts its one back."""

    async def helper() -> None:
        while waiting:
            number = waiting.pop()
            try:
                comment = await to_process.run_sync(
                    comment_on, steps[number : number + 2], 0, cancellable=True
                )
            except (BrokenWorkerProcess, OSError):
                waiting.append(number)
                return
            take(replace(comment, number=number))

    helpers = min((os.cpu_count() or 1) - 1, MOST_HELPERS, len(waiting) // DECISIONS_A_HELPER)
    await asyncio.gather(*(helper() for _ in range(helpers)))
