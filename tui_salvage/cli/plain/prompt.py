"""Any game in lines of text, for screen readers, scripts and terminals that cannot draw."""

import sys
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar

from tui_salvage.core.actions import IllegalActionError, NotationError
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.saves.writer import MovedOnError
from tui_salvage.session.base import SavedGame
from tui_salvage.session.resume import AnySession, resume_command
from tui_salvage.words.names import listed, sentence

LONGEST_LINE = 200

Choice = TypeVar("Choice")


class PlainGame(Generic[Choice]):
    HELP: ClassVar[str]
    session: SavedGame[Any, Any]

    def __init__(self) -> None:
        self._offered: dict[int, Choice] = {}

    def play(self) -> None:
        """Play until the game ends or the player leaves."""
        try:
            self._play_on()
        except MovedOnError as error:
            raise SalvageError(f"{error}. {self._ways_on(error)}") from error

    def _ways_on(self, error: MovedOnError) -> str:
        reopen = resume_command(self.session, plain=True, path=error.path)
        if error.kept is None:
            return f"To reopen it, run: {reopen}"
        other = f"`{reopen}` opens that version. " * (error.kept.change == "different")
        return f"{other}To go on with what was played here, run: {resume_command(self.session, plain=True)}"

    def _play_on(self) -> None:
        raise NotImplementedError

    def _list_choices(self) -> None:
        """Say how things stand, and `_offer` what can be done."""
        raise NotImplementedError

    def _print_status(self) -> None:
        raise NotImplementedError

    def _look(self, words: list[str]) -> None:
        raise NotImplementedError

    def _understand(self, line: str) -> Choice | None:
        """The choice that a line makes, if any. Raises NotationError or IllegalActionError."""
        raise NotImplementedError

    def _offer(self, choices: Iterable[tuple[Choice, str]]) -> None:
        """Print these choices by number. From now on, a number means one of them."""
        self._offered = {}
        for number, (choice, text) in enumerate(choices, start=1):
            self._offered[number] = choice
            print(f"{number}. {text}".rstrip())

    def _ask(self) -> Choice | None:
        """The next allowed choice that is typed; None when the player leaves."""
        self._list_choices()
        while (line := _read_line()) is not None:
            match line.lower().split():
                case ["quit" | "exit" | "q"]:
                    break
                case []:
                    self._list_choices()
                case ["help" | "?"]:
                    print(self.HELP)
                case ["status"]:
                    self._print_status()
                case ["look", *words]:
                    self._look(words)
                case _:
                    if (choice := self._choose(line)) is not None:
                        return choice
        return None

    def _choose(self, line: str) -> Choice | None:
        if (line := line.removesuffix(".")).isdecimal():
            if int(line) in self._offered:
                return self._offered[int(line)]
            has_gaps = max(self._offered, default=0) > len(self._offered)
            numbers = (
                listed(list(map(str, self._offered)), "or") if has_gaps else f"from 1 to {len(self._offered)}"
            )
            print(f"There is no choice {line}. Choose {numbers}.")
            return None
        try:
            return self._understand(line)
        except (NotationError, IllegalActionError) as error:
            print(f"{sentence(printable(error)).rstrip('.')}. Nothing has changed.")
            return None


def seed_note(session: AnySession) -> str:
    """The seed or, for a contract, the days left. There, the seed to share is the campaign's."""
    return f"{session.days_left}. " if session.is_contract else f"Seed {session.header.seed}. "


def how_to_go_on(session: SavedGame[Any, Any]) -> str:
    name = printable(session.safe_path().stem)
    return f"Saved as {name}. To go on, run: {resume_command(session, plain=True)}"


def confirms(question: str) -> bool:
    """Ask, and read one line. Only yes agrees."""
    print(question)
    return (_read_line() or "").lower() == "yes"


def goes_ahead(warning: str) -> bool:
    """Whether to go on, after asking if there is a warning."""
    if warning and not confirms(f"{warning} Type yes to go on."):
        print("Nothing has changed.")
        return False
    return True


def _read_line() -> str | None:
    while True:
        try:
            line = input("> " if sys.stdin.isatty() else "")
        except EOFError:
            return None
        if len(line) <= LONGEST_LINE:
            return line.strip()
        print(f"That line is over {LONGEST_LINE} characters long. Nothing has changed.")
