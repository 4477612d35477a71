"""The daily challenge: one game a day, the same for everyone."""

from datetime import date

from tui_salvage.assets import builtin_components
from tui_salvage.saves.errors import DamagedSaveError
from tui_salvage.saves.folder import MatchSummary, Summary, Unreadable, daily_name, list_saves
from tui_salvage.saves.games import RESCUED
from tui_salvage.saves.log import read_log
from tui_salvage.saves.match import challenge_day
from tui_salvage.session.match import Session
from tui_salvage.session.new_game import fair_deal, seat_players, with_any_style

RIVAL = "pilot"


def today() -> date:
    """The player's own date, so that a new challenge opens at midnight wherever they are."""
    return date.today()


def daily_session() -> Session:
    """Today's challenge. There is one attempt, so if it has been started or finished, this is that game.

    Raises SaveError if its save cannot be opened. A rescued copy takes a damaged save's place.
    """
    day = today()
    copies = [save for save in list_saves() if _is_challenge_of(day, save)]
    # Among equals, the newest stays first.
    for save in sorted(copies, key=_precedence):
        try:
            return Session.resume(save.path)
        except DamagedSaveError:
            if not any(copy.name.startswith(f"{save.name}-{RESCUED}") for copy in copies):
                raise
    components = builtin_components()
    deal = fair_deal(components, f"daily/{day}")
    players = seat_players(with_any_style(RIVAL, deal.seed), "random", deal.seed)
    return Session.dealt(players, deal, components, day)


def _is_challenge_of(day: date, save: Summary | Unreadable) -> bool:
    if isinstance(save, Unreadable):
        return save.name.startswith(daily_name(day)) or challenge_day(save.path) == day
    return isinstance(save, MatchSummary) and save.header.daily == day


def _precedence(save: Summary | Unreadable) -> tuple[int, int]:
    """A sort key for copies: a finished one first, as a result stands, then the one that got furthest."""
    if isinstance(save, Unreadable) and not save.error.is_rescuable:
        return 2, 0
    return 0 if isinstance(save, Summary) and save.is_over else 1, -len(read_log(save.path).payloads)
