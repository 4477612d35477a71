"""Which kind of game a log holds."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct, convert

from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.log import Log, unpack

Kind = Literal["match", "job", "campaign"]

KIND_NAMES: dict[Kind, str] = {"match": "a match", "job": "a boarding job", "campaign": "a campaign"}


class _Header(Struct):
    kind: Kind


def kind_of(log: Log, assumed: Kind = "match") -> Kind:
    """If the header does not say, the `assumed` kind's reader is left to name the damage."""
    with suppress(IndexError, ValueError):
        return convert(unpack(log.payloads[0]), _Header).kind
    return assumed


def require_kind(wanted: Kind, path: Path, log: Log) -> None:
    if (found := kind_of(log, wanted)) != wanted:
        raise SaveError(path, f"this is {KIND_NAMES[found]}, not {KIND_NAMES[wanted]}")
