"""Finds whole records in `.torn` files, where earlier releases put moves that were made elsewhere."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from glob import escape
from pathlib import Path

from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.log import SIGNATURE, SUFFIX, TORN, Log, join, read_bytes, read_log

RESCUED = "rescued"
"""The label in the name of a rescued copy."""


def torn_from(torn: Path) -> Path:
    """The save that NAME.salvage.torn or NAME.salvage-2.torn was cut from."""
    return torn.with_name(re.sub(r"(?<=.)-\d+$", "", torn.stem))


def has_cut_records(save: Path) -> bool:
    """Whether `rescue` would bring back moves that were cut off. A listed save knows this already."""
    return longest_uncut(save, read_log(save)) is not None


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
    """Of the rescued copies of a save that begin with these records, the one that has got furthest."""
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
