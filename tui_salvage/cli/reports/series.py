"""What the commands that play many games print: a progress bar, and tables of estimates 80 columns wide."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from rich.cells import cell_len, set_cell_size

from tui_salvage.ai.arena.statistics import Estimate


def stopped_early(games: int, asked: int) -> str:
    return f"This report is partial: stopped after {games:,} of {asked:,} games."


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[], None]]:
    """Show a bar, and give what to call after each game. Only a terminal pays for the import."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = progress.add_task("Playing", total=games)
    with progress:
        yield lambda: progress.advance(task)


WIDTH = 80
LABEL = 22
BAR = 20

BARS = "█░"
ASCII_BARS = "#-"


class Row(Struct, frozen=True):
    label: str
    count: int
    estimate: Estimate | None


def bars_for(is_ascii: bool) -> str:
    return BARS if sys.stdout.encoding.lower() == "utf-8" and not is_ascii else ASCII_BARS


def legend(bars: str) -> str:
    return f"A bar is {bars[0]} up to its 95% interval and {bars[1]} across it."


def shown(is_mean: bool, value: float, sign: str = "") -> str:
    return f"{value:{sign}.2f}" if is_mean else f"{value:{sign}.1%}"


def labelled(label: str, cells: str) -> list[str]:
    """A table's row. A long label has a line to itself, so that it is neither cut nor in the way."""
    if cell_len(label) > LABEL:
        return [label, *labelled("", cells)]
    return [f"{set_cell_size(label, LABEL)}{cells}".rstrip()]


def table_lines(title: str, counted: str, is_mean: bool, rows: Sequence[Row], bars: str) -> Iterator[str]:
    highest = max((_reach(row.estimate)[1] for row in rows if row.estimate), default=0)
    scale = (highest or 1) if is_mean else 1
    kind = "mean" if is_mean else "share"
    axis = f"0{shown(is_mean, scale) if is_mean else '100%':>{BAR - 1}}"
    yield from labelled(title, f"{counted:>11}{kind:>8}{'95% interval':>17}  {axis}")
    for row in rows:
        yield from row_lines(row, is_mean, _bar(row.estimate, scale, bars) if row.estimate else "")


def row_lines(row: Row, is_mean: bool, bar: str) -> list[str]:
    value = shown(is_mean, row.estimate.value) if row.estimate else "-"
    ends = row.estimate.interval if row.estimate else None
    interval = f"{shown(is_mean, ends[0]).rstrip('%')} to {shown(is_mean, ends[1])}" if ends else "-"
    return labelled(row.label, f"{row.count:>11,}{value:>8}{interval:>17}  {bar}")


def _reach(estimate: Estimate) -> tuple[float, float]:
    return estimate.interval or (estimate.value, estimate.value)


def _bar(estimate: Estimate, scale: float, bars: str) -> str:
    low, high = (round(BAR * end / scale) for end in _reach(estimate))
    return bars[0] * low + bars[1] * (high - low)
