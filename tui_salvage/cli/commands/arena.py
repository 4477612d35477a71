"""`salvage arena`: play bot against bot and report on the balance."""

from argparse import Namespace
from datetime import UTC, datetime
from secrets import token_hex

import msgspec
from rich.cells import chop_cells

from tui_salvage.ai.arena.games import Arena, Keeper, Series
from tui_salvage.ai.levels import saved_name
from tui_salvage.ai.workers import CORES
from tui_salvage.cli.errors import INTERRUPTED
from tui_salvage.cli.reports.arena import balance_report, comparison_report, json_comparison, json_counts
from tui_salvage.cli.reports.series import WIDTH, bars_for, progress_bar, stopped_early
from tui_salvage.components import load_components
from tui_salvage.engine import Step
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.saves.folder import file_label
from tui_salvage.saves.match import Header, write_match


def run(args: Namespace) -> int:
    components = load_components(args.components, args.format)
    variant = load_components(args.compare) if args.compare else None
    mark = token_hex(4)
    keep, keep_variant = _keeper(args, mark), _keeper(args, f"{mark}-variant")
    arena = Arena(components, args.a, args.b, keep)
    with progress_bar(args.games) as tick:
        series = Series(args.seed, args.games, args.jobs or CORES, tick)
        if variant:
            comparison = arena.compare(variant, series, keep_variant)
            tally = comparison.baseline
        else:
            tally = arena.play(series)
    partial = tally.games < args.games
    if args.json:
        counts = {**json_counts(tally, components), "partial": partial}
        if variant:
            counts["compare"] = json_comparison(comparison, components, variant)
        print(msgspec.json.encode(counts).decode())
    else:
        lines = _heading(args, tally.games, tally.decisions)
        if tally.games and variant:
            lines += comparison_report(comparison, components, variant)
        elif tally.games:
            lines += balance_report(tally, components, bars_for(args.ascii))
        if tally.games and partial:
            lines += ["", stopped_early(tally.games, args.games)]  # The heading has scrolled away.
        print("\n".join(piece for line in lines for piece in chop_cells(line, WIDTH) or [""]))
    return INTERRUPTED if partial else 0


def _heading(args: Namespace, games: int, decisions: int) -> list[str]:
    built_in = f"the {args.format} format" if args.format else "the built-in cards"
    cards = printable(args.components or built_in)
    lines = [stopped_early(games, args.games)] if games < args.games else []
    lines += [f"A: {printable(args.a)}", f"B: {printable(args.b)}"]
    if args.compare:
        lines += [f"Baseline: {cards}", f"Variant: {printable(args.compare)}"]
        return [*lines, f"Games: {games:,} with each, on seed {args.seed}"]
    return [*lines, f"Cards: {cards}", f"Games: {games:,} on seed {args.seed}, {decisions:,} decisions"]


def _keeper(args: Namespace, mark: str) -> Keeper | None:
    """With --keep, what saves a series' games in that folder, under a mark that no other series has."""
    if not args.keep:
        return None
    try:
        args.keep.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SalvageError(f"{args.keep}: cannot make this folder: {error.strerror}") from error
    label, digits = file_label((saved_name(args.a), saved_name(args.b), mark)), len(str(args.games))

    def keep(index: int, seed: int, players: tuple[str, str], steps: list[Step]) -> None:
        header = Header(seed, players, steps[0].state.components, datetime.now(UTC))
        write_match(args.keep / f"{label}-{index + 1:0{digits}}.salvage", header, steps)

    return keep
