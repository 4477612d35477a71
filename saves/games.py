"""Reads, checks and rescues a save of any kind. A kind's rules load only when one of its saves is opened.

Earlier releases could cut whole records off into a `.torn` file. A rescue brings those back too.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from glob import escape
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from tui_salvage.saves import history
from tui_salvage.saves.errors import AlreadyRescuedError, SaveError
from tui_salvage.saves.files import create_beside
from tui_salvage.saves.log import BLANK, SIGNATURE, SUFFIX, TORN, Log, extend, join, read_bytes, read_log
from tui_salvage.saves.match import Match

if TYPE_CHECKING:
    from tui_salvage.saves.boarding import Boarding
    from tui_salvage.saves.campaign import Campaign

Game: TypeAlias = "Match | Boarding | Campaign"


def read_save(path: Path, contract: int | None = None) -> Game:
    """The game up to its last whole record. It asks no rule, takes no lock and writes nothing.

    With a number, from 1, it is that contract of a campaign.
    """
    log = read_log(path)
    if contract is None:
        return history.fold_log(_reader(log), path, log)
    from tui_salvage.saves.campaign import Campaign

    played = history.fold_as(Campaign, path, log).contracts
    if not 1 <= contract <= len(played):
        raise SaveError(path, f"there is no contract {contract}; this campaign has had {len(played)}")
    return played[contract - 1]


def read_lawful_match(path: Path, contract: int | None = None) -> Match:
    """A match that is checked against the rules, for a reader that asks them about each decision."""
    game = read_save(path, contract)
    if not isinstance(game, Match):
        advice = "; `--contract N` picks one of its matches" * (game.kind == "campaign")
        raise SaveError(path, f"this is {history.KIND_NAMES[game.kind]}, not a match{advice}")
    history.check_rules(path, game)
    return game


def verify_save(path: Path) -> Game:
    """Like `read_save`, but a cut tail fails too, as does anything that the rules do not allow."""
    log = read_log(path)
    return history.verify_log(_reader(log), path, log)


def _reader(log: Log) -> type[Game]:
    match history.kind_of(log):
        case "job":
            from tui_salvage.saves.boarding import Boarding

            return Boarding
        case "campaign":
            from tui_salvage.saves.campaign import Campaign

            return Campaign
    return Match


RESCUED = "rescued"
"""The label in the name of a rescued copy."""


def torn_from(torn: Path) -> Path:
    """The save that NAME.salvage.torn or NAME.salvage-2.torn was cut from."""
    return torn.with_name(re.sub(r"(?<=.)-\d+$", "", torn.stem))


def longest_uncut(save: Path, log: Log, torn_files: Iterable[Path] | None = None) -> Log | None:
    """The longest game that a `.torn` file completes, unless the save or a rescued copy holds all of it."""
    if torn_files is None:
        torn_files = save.parent.glob(f"{escape(save.name)}*{TORN}")
    games = [game for frames in _readable(torn_files) if (game := join(log, frames))]
    if not games:
        return None
    held = [log.data, *_readable(_rescued_paths(save))]
    # A rescued copy may have the signature of a later format, so only the records are compared.
    lost = [game for game in games if not any(game.data[len(SIGNATURE) :] in data for data in held)]
    return max(lost, key=lambda game: len(game.payloads), default=None)


def rescued_copy(save: Path, records: list[bytes]) -> Path | None:
    """The longest of a save's rescued copies that begin with these records."""
    lengths = {}
    for path in _rescued_paths(save):
        with suppress(SaveError):
            if (payloads := read_log(path).payloads)[: len(records)] == records:
                lengths[path] = len(payloads)
    return max(lengths, key=lengths.__getitem__, default=None)


def _rescued_paths(save: Path) -> list[Path]:
    return sorted(save.parent.glob(f"{escape(save.stem)}-{RESCUED}*{SUFFIX}"))


def _readable(paths: Iterable[Path]) -> Iterator[bytes]:
    for path in paths:
        with suppress(SaveError):
            yield read_bytes(path)


def rescue(path: Path) -> Path:
    """Copy the intact part of a save to a new one beside it, and touch nothing else.

    If whole records were cut off into a `.torn` file, the copy is the game that had them.
    The path may be that file's. Raises AlreadyRescuedError rather than make a second copy.
    """
    save = torn_from(path) if path.suffix == TORN else path
    log = read_log(save)
    kind = _reader(log)
    if save != path:
        if (uncut := join(log, read_bytes(path))) is None:
            raise SaveError(path, f"it holds no whole record of {save.name}, so there is nothing to rescue")
        records = history.intact_records(kind, path, uncut)
    else:
        records = history.intact_records(kind, path, log)
        is_whole = records == log.payloads and not log.tail
        if (uncut := longest_uncut(path, log)) and (is_whole or len(uncut.payloads) > len(records)):
            records = history.intact_records(kind, path, uncut)
        elif is_whole:
            if copy := rescued_copy(save, records[:1]):
                raise AlreadyRescuedError(save, copy)
            raise SaveError(path, "the save is whole, so there is nothing to rescue")
    if copy := rescued_copy(save, records):
        raise AlreadyRescuedError(save, copy)
    return create_beside(save, RESCUED, extend(save, BLANK, records).data)
