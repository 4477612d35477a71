"""Marks the unfinished games that the coach's advice on a deal would help.

Games with one seed have the same field and the same dice, so advice on a copy is advice on the original.
A save can be open in another window, read-only or kept elsewhere. So the save folder also keeps a note of
the seed, and a game that goes on takes its mark from that.
"""

import os
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from tui_salvage.saves.errors import SaveError, writing
from tui_salvage.saves.folder import CampaignSummary, MatchSummary, Summary, save_folder, saves_on_seed
from tui_salvage.saves.games import Game, read_save
from tui_salvage.saves.log import encode, unpack
from tui_salvage.saves.match.game import Match
from tui_salvage.saves.match.records import HUMAN, Header, Mark, Marked, standing_of, with_mark
from tui_salvage.saves.writer import Writer

_NOTES = ".coached"


class Helped(NamedTuple):
    """The games that advice on a deal would mark as assisted."""

    seed: int
    saves: list[Path]
    """Those in the save folder."""


def helped_by_review(match: Match) -> Helped | None:
    """None if reviewing this match marks nothing."""
    saves = unfinished_on(match.header.seed)
    is_unfinished = not match.steps[-1].state.result
    if saves or (is_unfinished and _is_unaided(match.header, match.marks)):
        return Helped(match.header.seed, saves)
    return None


def unfinished_on(seed: int) -> list[Path]:
    """The saves in which a person is playing this deal with no help so far."""
    with suppress(SaveError):
        return [
            save.path for save in saves_on_seed(seed) if isinstance(save, Summary) and _is_playing(save, seed)
        ]
    return []


def mark_helped(helped: Helped) -> None:
    """Raises SaveError if the note cannot be left. It marks a save that cannot be written now."""
    for path in helped.saves:
        with suppress(SaveError):
            _mark_save(path, helped.seed)
    note = _note(helped.seed)
    with writing(note):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.touch()
        # The file system's own clock can lag behind the one that dates a game.
        os.utime(note, (time.time(),) * 2)


def is_owed_a_mark(header: Header, marks: tuple[Mark, ...]) -> bool:
    """Whether the coach has seen this game's deal since it began or, for a daily challenge, ever."""
    if _is_unaided(header, marks):
        with suppress(OSError, SaveError):
            seen = _note(header.seed).stat().st_mtime
            return header.daily is not None or header.started.timestamp() <= seen
    return False


def _note(seed: int) -> Path:
    return save_folder() / _NOTES / str(seed)


def _is_unaided(header: Header, marks: tuple[Mark, ...]) -> bool:
    return HUMAN in header.players and "assisted" not in marks


def _is_playing(save: Summary, seed: int) -> bool:
    if isinstance(save, MatchSummary):
        return not save.is_over and save.header.seed == seed and _is_unaided(save.header, save.marks)
    if isinstance(save, CampaignSummary) and not save.is_over:
        with suppress(SaveError):
            return _match_in_play(read_save(save.path), seed) is not None
    return False


def _match_in_play(game: Game, seed: int) -> Match | None:
    """The game itself or a campaign's contract, if it is an unaided and unfinished match on this deal."""
    match = game.under_way if game.kind == "campaign" else game
    if not isinstance(match, Match) or match.steps[-1].state.result:
        return None
    return match if match.header.seed == seed and _is_unaided(match.header, match.marks) else None


def _mark_save(path: Path, seed: int) -> None:
    with closing(Writer.open(path)) as writer:
        game = read_save(path)
        # A cut tail is left for the player to rescue.
        if game.torn or not (match := _match_in_play(game, seed)):
            return
        standing = standing_of(match.steps[-1].state, with_mark(match.marks, "assisted"))
        record = encode(Marked(standing, "assisted"))
        if game.kind == "campaign":
            from tui_salvage.saves.campaign import game as campaign  # A match starts without it.

            record = encode(campaign.Played(campaign.standing_of(game.steps[-1].state), unpack(record)))
        writer.append(record)
