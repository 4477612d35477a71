"""`salvage simulate`: autoplay a series, and report how it went."""

from argparse import Namespace
from time import perf_counter

import msgspec

from tui_salvage.ai.arena.series import Series
from tui_salvage.ai.workers import CORES
from tui_salvage.cli.errors import INTERRUPTED
from tui_salvage.cli.reports.series import progress_bar, stopped_early
from tui_salvage.cli.reports.tables import bars_for, legend, table_lines


def run(args: Namespace) -> int:
    if args.what == "board" and (args.difficulty or args.habit):
        args.usage_error("--difficulty and --habit are for campaigns")
    if args.what == "board":
        from tui_salvage.cli.reports.boarding_series import simulate_series
    else:
        from tui_salvage.cli.reports.campaign_series import simulate_series
    start = perf_counter()
    with progress_bar(args.games) as tick:
        report = simulate_series(args, Series(args.seed, args.games, args.jobs or CORES, tick))
    speed, partial = report.games / (perf_counter() - start), report.games < args.games
    if args.json:
        print(
            msgspec.json.encode(
                {**report.counts, f"{report.noun}_a_second": speed, "partial": partial}
            ).decode()
        )
    else:
        played = f"{report.noun.capitalize()}: {report.games:,} on seed {args.seed}"
        lines = [f"{played}, {report.terms}, at {speed:.1f} a second"]
        if report.games:
            bars = bars_for(args.ascii)
            lines += [*report.notes, legend(bars)]
            for title, counted, is_mean, rows in report.tables:
                lines += ["", *table_lines(title, counted, is_mean, rows, bars)]
        if partial:
            lines += ["", stopped_early(report.games, args.games)]
        print("\n".join(lines))
    return INTERRUPTED if partial else 0
