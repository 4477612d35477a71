"""The figures of docs/strategy.md: python -m benchmarks.lessons DIR

DIR holds the games that `salvage arena --keep` saved.
"""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from tui_salvage.engine import Close, Step, decisions
from tui_salvage.engine import events as ev
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.foresight import load_odds, moves_to_close
from tui_salvage.engine.odds import best_attack_odds
from tui_salvage.engine.score import score
from tui_salvage.saves.match import read_match

HALFWAY = 12


def observations(steps: Sequence[Step]) -> Iterator[tuple[str, float]]:
    """Each figure that one game bears on, with what it adds to that figure's mean."""
    result, events = steps[-1].state.result, [event for step in steps for event in step.events]
    assert result is not None
    firsts = {
        "the first to take the d20 wins": (
            e.seat for e in events if isinstance(e, ev.PickedUp) and 20 in e.dice
        ),
        "the first to take a cell wins": (e.seat for e in events if isinstance(e, ev.FoundCell)),
        "the winner of the first clash wins": (e.seat for e in events if isinstance(e, ev.WonClash)),
        "the first to collapse wins": (e.seat for e in events if isinstance(e, ev.Collapsed)),
    }
    for name, seats in firsts.items():
        if (seat := next(seats, None)) is not None:
            yield name, seat == result.winner
    if state := next((step.state for step in steps if step.state.round == HALFWAY), None):
        leader = max(SEATS, key=lambda seat: score(state, seat).total)
        stronger = max(SEATS, key=lambda seat: best_attack_odds(state, seat))
        clash = "stronger" if leader == stronger else "weaker"
        yield f"the leader on points at round {HALFWAY} wins, if {clash} in a clash", leader == result.winner
    for state, action, _ in decisions(steps):
        if state.phase == "attack":
            yield "an attack's odds", load_odds(state, action.dice)
        if state.phase == "site":
            has_fuel = state.mover.fuel >= moves_to_close(state, state.turn) + 1
            yield f"closes, {'with' if has_fuel else 'without'} FUEL to spare", isinstance(action, Close)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    seen = defaultdict(list)
    for path in parser.parse_args().folder.glob("*.salvage"):
        for name, value in observations(read_match(path).steps):
            seen[name].append(value)
    for name, values in sorted(seen.items()):
        print(f"{name:64}{mean(values):5.0%} of {len(values)}")


if __name__ == "__main__":
    main()
