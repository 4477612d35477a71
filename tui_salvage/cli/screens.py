"""Hands a game over to the screens or to plain mode, and keeps it saved however that ends.

Textual loads only for the screens.
"""

import codecs
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, Literal, TextIO

from tui_salvage.cli import streams
from tui_salvage.cli.errors import crashed, reporting_crashes
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.saves.errors import WriteError
from tui_salvage.saves.folder import latest_unfinished
from tui_salvage.saves.games import Game
from tui_salvage.session.base import SavedGame
from tui_salvage.session.new_game import NewGame
from tui_salvage.session.resume import AnySession, Study, resume_command


def require_terminal(instead: str) -> None:
    if not (sys.stdin.isatty() and _display().isatty()):
        raise SalvageError(f"the screens need a terminal; without one, use `{instead}`")
    if (kind := os.environ.get("TERM", "").lower()) in ("dumb", "unknown"):
        raise SalvageError(f"this terminal (TERM={kind}) cannot draw the screens; use `{instead}`")


def _display() -> TextIO:
    """The stream that Textual draws on."""
    return sys.stdout if streams.WINDOWS else sys.stderr


def show(args: Namespace, opening: Literal["tutorial"] | AnySession | Game | NewGame | Study | None) -> int:
    from tui_salvage.ui.app import SalvageApp
    from tui_salvage.ui.launch import launch

    unicode_terminal = codecs.lookup(_display().encoding).name == "utf-8"
    app = SalvageApp(opening, ascii_only=args.ascii or not unicode_terminal)
    try:
        status = launch(app)
    except Exception as error:
        raise crashed(error, app.last_game.path if app.last_game else None) from error
    finally:
        if app.last_game:
            app.last_game.close()
            tell_if_kept(app.last_game)
        for progress in app.progress:
            progress.save()
    if app.last_game and not app.last_game.is_over and not status:
        print(f"Saved as {printable(app.last_game.safe_path().stem)}. {_way_back(app.last_game)}")
    if app.last_game and app.last_game.result_to_share and not status:
        print(app.last_game.result_to_share)
    return status


def _way_back(game: SavedGame[Any, Any]) -> str:
    """Continue takes the latest unfinished game in the save folder. Any other game needs a command."""
    with suppress(SalvageError, OSError):
        latest = None if game.needs_rival else latest_unfinished()
        if latest and latest.path.samefile(game.safe_path()):
            return "Continue, on the title screen, resumes it."
    return f"To go on, run: {resume_command(game)}"


def play_session(args: Namespace, open_session: Callable[[], AnySession]) -> int:
    """Play on the screens or, with --plain, in text. No save is touched if neither is possible."""
    if args.plain:
        streams.require_input()
    else:
        require_terminal(f"salvage {args.command} --plain")
    with open_session() as session:
        if not args.plain:
            return show(args, session)
        with keeping(session), reporting_crashes(session.path):
            _play_plain(session)
    return 0


def _play_plain(session: AnySession) -> None:
    if session.kind == "match":
        from tui_salvage.cli.plain.match import PlainMatch

        PlainMatch(session).play()
    elif session.kind == "job":
        from tui_salvage.cli.plain.boarding import PlainBoarding

        PlainBoarding(session).play()
    else:
        from tui_salvage.cli.plain.campaign import PlainCampaign

        PlainCampaign(session).play()


def tell_if_kept(game: SavedGame[Any, Any]) -> None:
    """Say so if the game's save has lost some of it. Raises WriteError if no other could be made."""
    try:
        kept = game.keep()
    except WriteError as error:
        cause = f"it has lost moves that were played here, and no copy could be made ({error.cause})"
        raise WriteError(game.path, cause) from error
    if kept:
        print(kept, file=sys.stderr)


@contextmanager
def keeping(game: SavedGame[Any, Any]) -> Iterator[None]:
    """Keep the game when the block ends, or before a hang-up or SIGTERM ends the process."""

    def stop(number: int, _frame: FrameType | None) -> None:
        try:
            tell_if_kept(game)
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    endings = [signal.SIGTERM]
    if sys.platform != "win32":
        endings.append(signal.SIGHUP)
    # One that is ignored, as under nohup, stays so.
    heeded = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, stop)
    try:
        yield
    finally:
        try:
            game.close()
            tell_if_kept(game)
        finally:
            for number in heeded:
                signal.signal(number, signal.SIG_DFL)
