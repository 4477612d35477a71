"""Worker processes that speed up a long review."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

from tui_salvage.ai.coach.review import Comment, comment_on
from tui_salvage.ai.workers import CORES, WorkerError, WorkerPool
from tui_salvage.engine import Step

DECISIONS_A_HELPER = 25
"""The fewest decisions for each worker. For fewer, a process takes longer to start than it saves."""
MOST_HELPERS = 3
"""The limit on workers, since each takes as much memory as the game."""


async def help_with(steps: Sequence[Step], waiting: list[int], take: Callable[[Comment], None]) -> None:
    """Comment on the `waiting` decisions in workers, the last first. A failed one is put back."""

    async def helper(pool: WorkerPool[int, Comment]) -> None:
        while waiting:
            number = waiting.pop()
            try:
                take(await asyncio.wrap_future(pool.submit(number)))
            except WorkerError:
                waiting.append(number)
                return

    if helpers := min(CORES - 1, MOST_HELPERS, len(waiting) // DECISIONS_A_HELPER):
        with closing(WorkerPool(partial(comment_on, steps), helpers)) as pool:
            await asyncio.gather(*(helper(pool) for _ in range(helpers)))
