"""How a save is described in a list."""

from tui_salvage.printable import printable
from tui_salvage.saves.folder import Summary, Unreadable
from tui_salvage.words.ending import WINS
from tui_salvage.words.names import Cast, player_name


def save_columns(save: Summary | Unreadable) -> tuple[str, str, str]:
    """Its name, who plays, and how the game stands."""
    if isinstance(save, Unreadable):
        return printable(save.name), "", printable(save.error.cause)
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
