"""A match in play: the rules, the players and the save. The screens and plain mode both drive this."""

from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from threading import Event
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from tui_salvage.ai.levels import BOTS, EXEC, OUTSIDE, Player, describe_names, saved_name, seated
from tui_salvage.assets import builtin_components
from tui_salvage.core.chance import game_dice, players_luck
from tui_salvage.engine import Action, Components, Seat, State, Step, decide, resign, set_up
from tui_salvage.errors import SalvageError
from tui_salvage.saves import match as records
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.folder import path_for
from tui_salvage.saves.history import fold_as
from tui_salvage.saves.log import encode
from tui_salvage.saves.match import HUMAN, Header, Mark, Match, standing_of, with_mark
from tui_salvage.saves.writer import Writer, closed_on_failure
from tui_salvage.session.base import Logbook, SavedGame, create_save
from tui_salvage.session.new_game import Deal, new_deal
from tui_salvage.words.match.news import share_text


class RivalNeededError(SalvageError):
    """Raised when a save's outside bot must be named again. `with_rival` retries with a rival's name."""

    def __init__(self, with_rival: Callable[[str], "Session"]) -> None:
        super().__init__("the rival is an outside bot, and a save does not keep its command")
        self.with_rival = with_rival


class Session(SavedGame[Step, State]):
    """A match in play, with its players. It keeps an outside bot running until it is closed."""

    kind: ClassVar[Literal["match"]] = "match"
    is_launch = False
    """Whether this is the match that wins a campaign."""
    is_first = False
    """Whether it follows straight on from the tutorial."""

    def __init__(self, match: Match, players: tuple[str, str], open_writer: Callable[[], Logbook]) -> None:
        self.header = match.header
        self.marks = match.marks
        self.players = players
        """Who plays now. Unlike the header, this has an outside bot's command, or its stand-in."""
        # The bots come first, so that a mistyped command leaves no save behind.
        with ExitStack() as seats:
            self._bots: dict[str, Player] = {
                name: seats.enter_context(seated(name))
                for name in players
                if name != HUMAN and not match.steps[-1].state.result
            }
            super().__init__(match.steps, open_writer())
            self._seats = seats.pop_all()

    @classmethod
    def new(
        cls, players: tuple[str, str], seed: int | None = None, components: Components | None = None
    ) -> Self:
        """Set up a game and save it: on this seed, or else on a fair deal.

        Raises WriteError, or BotError if an outside bot cannot start.
        """
        components = components or builtin_components()
        return cls.dealt(players, new_deal(components, seed), components)

    @classmethod
    def dealt(
        cls, players: tuple[str, str], deal: Deal, components: Components, daily: date | None = None
    ) -> Self:
        """Set up and save a game on a given deal, for a caller that chose the players by its seed."""
        header = Header(deal.seed, _as_saved(players), components, datetime.now(UTC), daily, deal.is_known)
        return cls._create(Match(header, [set_up(components, game_dice(deal.seed, 0))]), players)

    def rematch(self, rival: str | None = None) -> Self:
        """A new game on a fair deal, with the same cards and the seats swapped."""
        first, second = _with_rival(self.players, rival, self.rematch)
        return self.new((second, first), components=self.header.components)

    def from_the_other_side(self, rival: str | None = None) -> Self:
        """A new game on this very deal, with the seats swapped."""
        first, second = _with_rival(self.players, rival, self.from_the_other_side)
        return self.new((second, first), self.header.seed, self.header.components)

    @classmethod
    def branch(cls, match: Match, decisions: int, rival: str | None = None) -> Self:
        """Start a practice game, in a save of its own, from `decisions` decisions into another game.

        In a game between bots, the player takes over the seat that is to decide.
        """
        steps = match.steps[: decisions + 1]
        first, second = _as_saved(match.header.players)
        if HUMAN not in (first, second):
            first, second = (first, HUMAN) if steps[-1].state.actor else (HUMAN, second)
        players = _with_rival((first, second), rival, partial(cls.branch, match, decisions))
        header = replace(match.header, players=_as_saved(players), started=datetime.now(UTC), daily=None)
        return cls._create(Match(header, steps, marks=with_mark(match.marks, "practice")), players)

    @classmethod
    def _create(cls, match: Match, players: tuple[str, str]) -> Self:
        if objection := _unknown_player(players):
            raise SalvageError(objection)
        return cls(match, players, partial(create_save, path_for(match.header), records.encode_match(match)))

    @classmethod
    def resume(cls, path: Path, rival: str | None = None) -> Self:
        """Reopen a saved match at its last whole record. Raises SaveError if it is bad or already open.

        `rival` plays an outside bot's seat. If it is a built-in level, the game is practice from then on.
        """
        with closed_on_failure(Writer.open(path)) as writer, ExitStack() as on_failure:
            match = fold_as(Match, path, writer.log)
            # Whatever command a save may hold is dropped here.
            players = _as_saved(match.header.players)
            if rival and OUTSIDE not in players:
                raise SaveError(path, "this game has no outside bot, so its players cannot be changed")
            is_over = match.steps[-1].state.result is not None
            if rival or not is_over:
                players = _with_rival(players, rival, partial(cls.resume, path))
            if not is_over and (objection := _unknown_player(players)):
                raise SaveError(path, f"cannot resume: {objection}")
            session = cls(match, players, lambda: writer)
            on_failure.callback(session.close)
            if rival in BOTS and not is_over:
                session.mark("practice")
            on_failure.pop_all()
        return session

    @property
    def needs_rival(self) -> bool:
        return OUTSIDE in _as_saved(self.header.players)

    @property
    def is_over(self) -> bool:
        return self.state.result is not None

    @property
    def game(self) -> Match:
        return Match(self.header, self.steps, marks=self.marks)

    @property
    def result_to_share(self) -> str:
        return share_text(self.header, self.steps, self.marks)

    @property
    def human_to_act(self) -> bool:
        return not self.state.result and self.header.players[self.state.actor] == HUMAN

    def think(self, stop: Event | None = None) -> Action:
        """Ask the bot that is to decide for its action. It changes nothing, so a thread may call it.

        After a BotError, thinking again restarts the outside bot.
        """
        number = len(self.steps)
        state = self.steps[number - 1].state
        name = self.players[state.actor]
        if state.result or name == HUMAN:
            raise RuntimeError("no bot has a decision to make")
        return self._bots[name](state, players_luck(self.header.seed, number), stop)

    def play(self, action: Action) -> Step:
        """Play an action and save it. After IllegalActionError or WriteError, nothing has changed."""
        return self._commit(decide(self.state, action, game_dice(self.header.seed, len(self.steps))))

    def resign(self, seat: Seat) -> Step:
        """End the game with this seat giving up, and save that. After WriteError, nothing has changed."""
        return self._commit(resign(self.state, seat))

    def _commit(self, step: Step) -> Step:
        self._add(step, records.record_of(step, self.marks))
        if step.state.result:
            self._seats.close()
        return step

    @property
    def can_undo(self) -> bool:
        """Never in a contract, whose damage to the mecha cannot be taken back."""
        return not (self.is_contract or self.state.result) and self._last_human_decision() is not None

    def undo(self, decisions: int | None = None) -> None:
        """Rewind to after `decisions` decisions, or to before a person's latest. It is then practice."""
        decisions = self._last_human_decision() if decisions is None else decisions
        assert decisions is not None
        marks = with_mark(self.marks, "practice")
        self._writer.append(encode(records.Undo(standing_of(self.steps[decisions].state, marks), decisions)))
        self.steps, self.marks = self.steps[: decisions + 1], marks

    def _last_human_decision(self) -> int | None:
        """The number, counted from 0, of the latest decision that a person made."""
        actors = [self.header.players[step.state.actor] for step in self.steps[:-1]]
        return max((number for number, actor in enumerate(actors) if actor == HUMAN), default=None)

    def mark(self, mark: Mark) -> None:
        if mark not in self.marks:
            marks = with_mark(self.marks, mark)
            self._writer.append(encode(records.Marked(standing_of(self.state, marks), mark)))
            self.marks = marks

    def close(self) -> None:
        super().close()
        self._seats.close()


def _as_saved(players: tuple[str, str]) -> tuple[str, str]:
    return saved_name(players[0]), saved_name(players[1])


def _with_rival(
    players: tuple[str, str], rival: str | None, again: Callable[[str], Session]
) -> tuple[str, str]:
    """The players, with `rival` in each outside bot's seat."""
    if OUTSIDE not in players:
        return players
    if rival is None:
        raise RivalNeededError(again)
    first, second = (rival if name == OUTSIDE else name for name in players)
    return first, second


def _unknown_player(players: tuple[str, str]) -> str | None:
    for name in players:
        if name != HUMAN and name not in BOTS and not name.startswith(EXEC):
            return f"there is no player {name!r}; the bots are {describe_names(BOTS)}"
    return None
