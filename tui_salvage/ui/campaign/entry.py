"""Starts or continues a campaign. It is imported only then, as it loads the campaign's rules."""

from functools import partial

from tui_salvage.assets import builtin_box
from tui_salvage.errors import SalvageError
from tui_salvage.saves.folder import latest_unfinished
from tui_salvage.session.campaign import CampaignSession
from tui_salvage.session.new_game import DEFAULT_DIFFICULTY, DIFFICULTIES
from tui_salvage.ui.dialogs import Dialog
from tui_salvage.ui.shell import Shell
from tui_salvage.words.campaign.names import TITLE
from tui_salvage.words.match.names import player_name
from tui_salvage.words.saves import way_back

_PITCH = (
    "Four crew in debt, one leased mecha, and a sun about to go. Matches earn launch cores and wreck the "
    "machine. Boardings earn parts and hurt people.\n\nA campaign is 7 to 12 contracts, and saves as you go."
)


def _difficulty_label(difficulty: str) -> str:
    terms = builtin_box(difficulty).terms
    return f"{difficulty.capitalize():<8}against {player_name(terms.rival)}, {terms.lien}cr of debt a core"


def begin(app: Shell, seed: int | None) -> None:
    """Open the dialog that continues the latest campaign, or picks the difficulty of a new one."""
    try:
        latest = latest_unfinished("campaign") if seed is None else None
    except SalvageError as error:
        app.report(error)
        return
    options = {"continue": way_back(latest)} if latest else {}
    for difficulty in sorted(DIFFICULTIES, key=lambda name: name != DEFAULT_DIFFICULTY):
        options[difficulty] = f"New: {_difficulty_label(difficulty)}"

    def chosen(choice: str | None) -> None:
        if latest and choice == "continue":
            app.open_save(latest.path, "play")
        elif choice in DIFFICULTIES:
            app.play(partial(CampaignSession.new, seed, choice))

    app.push_screen(Dialog(TITLE, _PITCH, {**options, "back": "Back"}), chosen)
