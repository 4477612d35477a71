"""Asks where to go on after another program has changed the open save."""

from tui_salvage.printable import printable
from tui_salvage.saves.kept import MovedOnError
from tui_salvage.ui.widgets.menu import Dialog


def moved_on_dialog(error: MovedOnError) -> Dialog:
    """Its answer is "kept", "reopen" or "leave". The game that holds more comes first."""
    leave = {"leave": "Leave the game"}
    if (kept := error.kept) is None:
        options = {"reopen": "Reopen it as it stands now"}
        return Dialog("The game has moved on", printable(error), options | leave)
    ours = {"kept": "Go on with what was played here"}
    theirs = {"reopen": "Open the older copy" if kept.change == "older" else "Open the other version"}
    if kept.change == "removed":
        theirs = {}
    options = theirs | ours if kept.is_behind else ours | theirs
    return Dialog("The save has changed", f"{kept}\n\nThe last move has not been played.", options | leave)
