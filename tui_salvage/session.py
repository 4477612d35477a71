"""A game in play: the rules, the players and the save. The screens and plain mode both drive this."""

from datetime import UTC, date, datetime
from pathlib import Path
from threading import Event
from typing import Self

from msgspec.structs import replace

from tui_salvage.ai import pilot
from tui_salvage.ai.levels import BOTS, player_for
from tui_salvage.assets import builtin_components
from tui_salvage.engine import (
    Action,
    Components,
    Load,
    Retreat,
    Seeded,
    State,
    Step,
    decide,
    game_dice,
    players_luck,
    set_up,
)
from tui_salvage.engine.events import Hit
from tui_salvage.engine.foresight import best_load
from tui_salvage.errors import SalvageError
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.folder import path_for
from tui_salvage.saves.log import encode
from tui_salvage.saves.match import Match, encode_match, fold_match
from tui_salvage.saves.records import HUMAN, Header, Mark, Marked, Undo, record_of, standing_of, with_mark
from tui_salvage.saves.writer import Writer, under_free_name
from tui_salvage.seating import MAX_SEED, new_seed


class Session:
    """Holds its save against other processes until it is closed."""

    def __init__(self, match: Match, writer: Writer) -> None:
        self.header = match.header
        self.steps = match.steps
        self.marks = match.marks
        self.path = writer.path
        self._writer = writer

    @classmethod
    def new(
        cls,
        players: tuple[str, str],
        seed: int | None = None,
        components: Components | None = None,
        daily: date | None = None,
    ) -> Self:
        """Set up a game and save it. Raises WriteError if it cannot be saved."""
        if seed is None:
            seed = new_seed()
        if not 0 <= seed <= MAX_SEED:
            raise SalvageError(f"a seed is a whole number from 0 to {MAX_SEED}")
        header = Header(seed, players, components or builtin_components(), datetime.now(UTC), daily)
        return cls._create(Match(header, [set_up(header.components, game_dice(seed, 0))]))

    @classmethod
    def branch(cls, match: Match, decisions: int) -> Self:
        """A practice game in a save of its own, from so many decisions into another.

        In a game between bots, the player takes over the seat that is to decide.
        """
        steps = match.steps[: decisions + 1]
        first, second = match.header.players
        if HUMAN not in (first, second):
            first, second = (first, HUMAN) if steps[-1].state.actor else (HUMAN, second)
        header = replace(match.header, players=(first, second), started=datetime.now(UTC), daily=None)
        return cls._create(Match(header, steps, marks=with_mark(match.marks, "practice")))

    @classmethod
    def _create(cls, match: Match) -> Self:
        if objection := _unknown_player(match.header.players):
            raise SalvageError(objection)
        payloads = encode_match(match)
        return cls(match, under_free_name(path_for(match.header), lambda path: Writer.create(path, payloads)))

    @classmethod
    def resume(cls, path: Path) -> Self:
        """Go on from the last whole record. Raises SaveError if the save is bad or already open."""
        writer = Writer.open(path)
        try:
            match = fold_match(path, writer.log)
            if objection := _unknown_player(match.header.players):
                raise SaveError(path, f"cannot resume: {objection}")
        except BaseException:
            writer.close()
            raise
        return cls(match, writer)

    @property
    def state(self) -> State:
        return self.steps[-1].state

    @property
    def human_to_act(self) -> bool:
        return not self.state.result and self.header.players[self.state.actor] == HUMAN

    def think(self, stop: Event | None = None) -> Action:
        """The choice of the bot whose decision it is. It changes nothing, so a thread may call it."""
        number = len(self.steps)
        state = self.steps[number - 1].state
        name = self.header.players[state.actor]
        if state.result or name == HUMAN:
            raise RuntimeError("no bot has a decision to make")
        return player_for(name)(state, players_luck(self.header.seed, number), stop)

    def suggest(self) -> Action:
        """A sensible choice to preselect: pilot's, except that it never breaks off straight after a hit."""
        action = pilot.choose(self.state, Seeded("suggestion"))
        has_hit = any(isinstance(event, Hit) for event in self.steps[-1].events)
        return Load(best_load(self.state)) if action == Retreat() and has_hit else action

    def play(self, action: Action) -> Step:
        """Play an action and save it. After IllegalActionError or WriteError, nothing has changed."""
        step = decide(self.state, action, game_dice(self.header.seed, len(self.steps)))
        self._writer.append(encode(record_of(step, self.marks)))
        self.steps.append(step)
        return step

    @property
    def can_undo(self) -> bool:
        return not self.state.result and self._last_human_decision() is not None

    def undo(self) -> None:
        """Go back to a person's latest decision. The game is practice from then on."""
        decisions = self._last_human_decision()
        assert decisions is not None
        marks = with_mark(self.marks, "practice")
        self._writer.append(encode(Undo(standing_of(self.steps[decisions].state, marks), decisions)))
        self.steps, self.marks = self.steps[: decisions + 1], marks

    def _last_human_decision(self) -> int | None:
        """How many decisions came before it."""
        actors = [self.header.players[step.state.actor] for step in self.steps[:-1]]
        return max((number for number, actor in enumerate(actors) if actor == HUMAN), default=None)

    def mark(self, mark: Mark) -> None:
        if mark not in self.marks:
            marks = with_mark(self.marks, mark)
            self._writer.append(encode(Marked(standing_of(self.state, marks), mark)))
            self.marks = marks

    def close(self) -> None:
        self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _unknown_player(players: tuple[str, str]) -> str | None:
    for name in players:
        if name != HUMAN and name not in BOTS:
            return f"there is no player {name!r}; the bots are {', '.join(BOTS)}"
    return None
