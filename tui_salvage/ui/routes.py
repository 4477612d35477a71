"""Builds each screen that the app can open. Imports are lazy, so that the title comes up sooner."""

from tui_salvage.saves.games import Game
from tui_salvage.session.base import SavedGame
from tui_salvage.session.new_game import NewGame
from tui_salvage.session.resume import AnySession, Study
from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.ui.shell import Place, Review, Shell


def screen_for(opening: "Place | AnySession | Game | Study | Review") -> SalvageScreen[None]:
    if isinstance(opening, str):
        return _screen_at(opening)
    if isinstance(opening, Study):
        from tui_salvage.ui.coach.puzzle import PuzzlesScreen

        return PuzzlesScreen(*opening)
    return _play_screen(opening) if isinstance(opening, SavedGame) else _replay_screen(opening)


def begin(app: Shell, game: NewGame) -> None:
    """Ask what a new job or campaign needs, and then play it."""
    if game.kind == "job":
        from tui_salvage.ui.boarding.crew import begin
    else:
        from tui_salvage.ui.campaign.entry import begin
    begin(app, game.seed)


def _screen_at(place: Place) -> SalvageScreen[None]:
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


def _play_screen(session: AnySession) -> SalvageScreen[None]:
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


def _replay_screen(game: "Game | Review") -> SalvageScreen[None]:
    from tui_salvage.ui.live.replay import ReplayScreen

    if isinstance(game, Review):
        from tui_salvage.ui.coach.review import ReviewView

        return ReplayScreen(ReviewView(*game))
    match game.kind:
        case "match":
            from tui_salvage.ui.table.replay import MatchReplay

            return ReplayScreen(MatchReplay(game))
        case "job":
            from tui_salvage.ui.boarding.view import JobReplay

            return ReplayScreen(JobReplay(game))
        case "campaign":
            from tui_salvage.ui.campaign.entry import CampaignReplayScreen

            return CampaignReplayScreen(game)
