"""How a save is described in a list."""

from tui_salvage.printable import printable
from tui_salvage.saves.folder import JobSummary, MatchSummary, Summary, Unreadable
from tui_salvage.words.ending import WINS
from tui_salvage.words.names import Cast, player_name, sentence


def save_columns(save: Summary | Unreadable) -> tuple[str, str, str]:
    """Its name, who plays, and how the game stands."""
    if isinstance(save, Unreadable):
        return printable(save.name), "", printable(save.error.cause)
    if isinstance(save, JobSummary):
        return printable(save.name), "Boarding job", _job_standing(save)
    assert isinstance(save, MatchSummary)
    names = [player_name(player) for player in save.header.players]
    players = "Two players" if names == ["You", "You"] else " v ".join(names)
    players = f"Daily {save.header.daily}" if save.header.daily else players
    points = "{}:{}".format(*save.scores)
    if save.result:
        standing = (
            f"{Cast.of(save.header.players).names[save.result.winner]} won {WINS[save.result.by]}, {points}"
        )
    else:
        standing = f"Round {save.round} of {save.header.components.rounds}, {points}"
    return printable(save.name), players, "".join(f"({mark}) " for mark in save.marks) + standing


def _job_standing(save: JobSummary) -> str:
    objective = sentence(printable(save.objective))
    if save.is_over:
        return f"{objective}: {'done' if save.success else 'failed'} in round {save.round}"
    return f"{objective}: round {save.round}" if save.round else f"{objective}: not begun"
