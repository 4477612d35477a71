"""Makes each screen that the app can open. Its code loads only then, so that the title comes up sooner."""

from typing import TYPE_CHECKING, Literal

from tui_salvage.saves.games import Game
from tui_salvage.saves.match.game import Match
from tui_salvage.session.puzzles import Study
from tui_salvage.session.resume import AnySession
from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.words.match.names import Cast

if TYPE_CHECKING:
    from tui_salvage.ai.coach.contrast import Contrast

Place = Literal["title", "new", "saves", "record", "settings", "tutorial", "components"]
"""A screen that needs no game."""


def screen_at(place: Place) -> SalvageScreen[None]:
    match place:
        case "title":
            from tui_salvage.ui.menus.title import TitleScreen

            return TitleScreen()
        case "new":
            from tui_salvage.ui.menus.new_game import NewGameScreen

            return NewGameScreen()
        case "saves":
            from tui_salvage.ui.menus.saved_games import SavedGamesScreen

            return SavedGamesScreen()
        case "record":
            from tui_salvage.ui.menus.record import RecordScreen

            return RecordScreen()
        case "settings":
            from tui_salvage.ui.menus.settings import SettingsScreen

            return SettingsScreen()
        case "tutorial":
            from tui_salvage.ui.match.tutorial import TutorialScreen

            return TutorialScreen()
        case "components":
            from tui_salvage.ui.reference.browser import BrowserScreen

            return BrowserScreen()


def play_screen(session: AnySession) -> SalvageScreen[None]:
    match session.kind:
        case "match":
            from tui_salvage.ui.match.screen import MatchScreen

            return MatchScreen(session)
        case "job":
            from tui_salvage.ui.boarding.screen import BoardingScreen

            return BoardingScreen(session)
        case "campaign":
            from tui_salvage.ui.campaign.screen import CampaignScreen

            return CampaignScreen(session)


def replay_screen(game: Game) -> SalvageScreen[None]:
    match game.kind:
        case "match":
            from tui_salvage.ui.match.replay import ReplayScreen

            return ReplayScreen(game)
        case "job":
            from tui_salvage.ui.boarding.replay import BoardingReplayScreen

            return BoardingReplayScreen(game)
        case "campaign":
            from tui_salvage.ui.campaign.replay import CampaignReplayScreen

            return CampaignReplayScreen(game)


def review_screen(match: Match, at: int | None = None) -> SalvageScreen[None]:
    from tui_salvage.ui.coach.review_screen import ReviewScreen

    return ReviewScreen(match, at)


def lines_screen(contrast: "Contrast", cast: Cast) -> SalvageScreen[None]:
    from tui_salvage.ui.coach.lines import LinesScreen

    return LinesScreen(contrast, cast)


def puzzles_screen(study: Study) -> SalvageScreen[None]:
    from tui_salvage.ui.coach.puzzles import PuzzlesScreen

    return PuzzlesScreen(*study)


def page_screen(name: str) -> SalvageScreen[None]:
    """The page of this name in assets/help."""
    from tui_salvage.ui.reference.page import PageScreen

    return PageScreen(name)
