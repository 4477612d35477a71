"""What is said when either side would give up."""

from tui_salvage.engine import State, other
from tui_salvage.words.match.names import Cast

RESIGNING = "Resigning ends the game as a loss, and cannot be undone."
EITHER_WAY = "Accept, and you win now. Play on, and you may win another way: by cells or by a raid."


def offer_to_concede(state: State, cast: Cast) -> str:
    return f"{cast.names[other(state.actor)]} offers to concede"
