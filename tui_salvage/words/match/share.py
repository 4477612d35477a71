"""The result of a daily challenge, to paste to a friend. It gives away no move."""

from collections.abc import Sequence

from tui_salvage.engine import Seat, State, Step, other
from tui_salvage.engine.score import score
from tui_salvage.saves.match import HUMAN, Header, Mark
from tui_salvage.words.match.ending import WINS


def share_text(header: Header, steps: Sequence[Step], marks: Sequence[Mark]) -> str:
    """A finished daily challenge's result, in three lines. Empty for any other game."""
    end = steps[-1].state
    if not (header.daily and end.result):
        return ""
    seat: Seat = 0 if header.players[0] == HUMAN else 1
    outcome = f"{'Won' if end.result.winner == seat else 'Lost'} {WINS[end.result.by]}"
    points = f"{score(end, seat).total}:{score(end, other(seat)).total}"
    round_ends = {step.state.round: step.state for step in steps}
    return "\n".join(
        (
            f"SALVAGE daily {header.daily}" + "".join(f" ({mark})" for mark in marks),
            f"{outcome} in round {end.round}, {points}",
            "Lead " + "".join(_lead(state, seat) for state in round_ends.values()),
        )
    )


def _lead(state: State, seat: Seat) -> str:
    lead = score(state, seat).total - score(state, other(seat)).total
    return "+" if lead > 0 else "-" if lead < 0 else "="
