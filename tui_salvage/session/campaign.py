"""A campaign in play: its rules, its save and the contract under way, for the screens and plain mode."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import ClassVar, Literal, Self

from msgspec import Struct

from tui_salvage.assets import builtin_box
from tui_salvage.campaign import contracts
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.rules import Step, decide, set_up
from tui_salvage.campaign.state import MatchPosting, State
from tui_salvage.core.actions import IllegalActionError
from tui_salvage.core.chance import game_dice
from tui_salvage.saves import boarding as job
from tui_salvage.saves import match as records
from tui_salvage.saves.boarding import Boarding
from tui_salvage.saves.campaign import Campaign, Opened, Played, record_of, standing_of
from tui_salvage.saves.errors import WriteError
from tui_salvage.saves.folder import path_for
from tui_salvage.saves.history import fold_as
from tui_salvage.saves.log import encode, unpack
from tui_salvage.saves.match import Match
from tui_salvage.saves.outlines import BoardingHeader, CampaignHeader
from tui_salvage.saves.writer import Kept, Writer, closed_on_failure
from tui_salvage.session.base import Logbook, SavedGame, create_save
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.session.match import Session
from tui_salvage.session.new_game import DEFAULT_DIFFICULTY, fair_deal, settle_seed
from tui_salvage.words.campaign.names import days_left


class _ContractLog:
    """Writes a contract's records into its campaign's save."""

    def __init__(self, writer: Logbook, steps: Sequence[Step]) -> None:
        self.path = writer.path
        self._writer, self._standing = writer, standing_of(steps[-1].state)
        self._steps, self._signed_at = steps, len(steps)

    def append(self, payload: bytes) -> None:
        # A conceded match still has moves to offer, and one filed now would damage the save.
        if len(self._steps) != self._signed_at:
            raise WriteError(self.path, "cannot save: the contract has been settled")
        self._writer.append(encode(Played(self._standing, unpack(payload))))

    def keep(self) -> Kept | None:
        return self._writer.keep()

    def close(self) -> None:
        """Leave the contract. The save stays open for the campaign."""


class CampaignSession(SavedGame[Step, State]):
    kind: ClassVar[Literal["campaign"]] = "campaign"

    def __init__(self, campaign: Campaign, writer: Writer) -> None:
        super().__init__(campaign.steps, writer)
        self.header, self._earlier_steps = campaign.header, campaign.earlier_steps
        self._contracts = campaign.contracts
        self._under_way: Session | BoardingSession | None = None
        self._deals: dict[int, int] = {}

    @classmethod
    def new(cls, seed: int | None = None, difficulty: str = DEFAULT_DIFFICULTY) -> Self:
        """Start a campaign in a save of its own. Raises WriteError."""
        header = CampaignHeader(settle_seed(seed), datetime.now(UTC))
        opening = set_up(builtin_box(difficulty), game_dice(header.seed, 0))
        writer = create_save(path_for(header), [encode(header), encode(record_of(opening))])
        return cls(Campaign(header, [opening], []), writer)

    @classmethod
    def resume(cls, path: Path) -> Self:
        """Reopen a saved campaign at its last whole record. Raises SaveError if it is bad or in use."""
        with closed_on_failure(Writer.open(path)) as writer:
            return cls(fold_as(Campaign, path, writer.log), writer)

    @property
    def is_over(self) -> bool:
        return self.state.ending is not None

    @property
    def game(self) -> Campaign:
        played = self._contracts if self._under_way is None else [*self._contracts[:-1], self._under_way.game]
        return Campaign(self.header, self.steps, played, earlier_steps=self._earlier_steps)

    def play(self, action: Action) -> Step:
        """Play an action and save it. After IllegalActionError or WriteError, nothing has changed.

        A contract is settled by one record, so its pay is in the save once or not yet.
        """
        campaign = self.game
        played = contract.steps if (contract := campaign.under_way) else ()
        step = decide(self.state, action, game_dice(self.header.seed, len(self.steps)), played)
        self._add(step, record_of(step))
        self._contracts, self._under_way = campaign.contracts, None
        return step

    def contract(self) -> Session | BoardingSession:
        """The match or job under way, which is set up and saved if it is new. Raises WriteError."""
        if self.state.phase != "contract":
            raise IllegalActionError("no contract is under way")
        if self._under_way is None:
            game, log = self.game.under_way or self._set_up_contract(), _ContractLog(self._writer, self.steps)
            if isinstance(game, Match):
                self._under_way = Session(game, game.header.players, lambda: log)
                posting = self.state.engagements[-1].posting
                self._under_way.is_launch = isinstance(posting, MatchPosting) and posting.is_launch
            else:
                self._under_way = BoardingSession(game, log)
            self._under_way.days_left = days_left(self.state)
        return self._under_way

    def deal(self) -> int | None:
        """The seed of a match that is signed for but not set up. Finding it is slow, so it is cached."""
        engagement = self.state.engagements[-1]
        if self.game.under_way or not isinstance(engagement.posting, MatchPosting):
            return None
        if engagement.seed not in self._deals:
            deal = fair_deal(self.state.box.components, contracts.deal_key(self.state))
            self._deals[engagement.seed] = deal.seed
        return self._deals[engagement.seed]

    def _set_up_contract(self) -> Match | Boarding:
        state, now = self.state, datetime.now(UTC)
        engagement = state.engagements[-1]
        game: Match | Boarding
        record: Struct
        if (seed := self.deal()) is not None:
            table, players = contracts.set_up_match(state, seed), contracts.players_of(state, records.HUMAN)
            game = Match(records.Header(seed, players, table.state.components, now), [table])
            record = records.record_of(table)
        else:
            deck = contracts.set_up_job(state)
            game, record = Boarding(BoardingHeader(engagement.seed, now), [deck]), job.record_of(deck)
        self._writer.append(encode(Opened(standing_of(state), game.header, record)))
        self._contracts.append(game)
        return game
