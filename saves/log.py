"""The bytes of a save: a signature, then framed msgpack records. It knows nothing of any game."""

import stat
import struct
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from zlib import crc32

import msgpack
import msgspec
from msgspec import Struct

from tui_salvage.saves.errors import SaveError, WriteError, reading, retry_while_held

SUFFIX = ".salvage"
TORN = ".torn"
"""Ends the name of a file that holds bytes cut off a save."""

MAGIC = b"\x89SALVAGE\r\n"
FORMAT = 8
"""Each format adds keys and records to the one before, so the readers need not ask which a file has."""
SIGNATURE = MAGIC + FORMAT.to_bytes(2)

MAX_FILE = 8 * 2**20
MAX_RECORD = 256 * 2**10
# msgpack allocates an array from its header alone, so nested headers could ask for gigabytes.
MAX_ARRAY = 1024

# The payload's length, the checksum of that length, and the checksum of every payload so far.
_FRAME = struct.Struct(">III")

_SAVED = "saved"
_STAMP_KEY = msgpack.packb(_SAVED) + b"\xcf"  # That byte starts a 64-bit integer.
STAMP_SIZE = len(_STAMP_KEY) + 8


class Log(Struct, frozen=True):
    """A file's whole records. If bytes follow them, the file is either `torn` or has `damage`."""

    payloads: list[bytes]
    data: bytes
    """The file up to the end of the last whole record."""
    checksum: int = 0
    torn: bool = False
    damage: str | None = None
    tail: bytes = b""
    """The rest of the file."""


BLANK = Log([], SIGNATURE)


def encode(record: Struct) -> bytes:
    """A record's payload. Its last key is the time, which a copy of the file keeps."""
    return msgpack.packb(msgspec.to_builtins(record) | {_SAVED: time.time_ns()})


def unpack(payload: bytes) -> object:
    """The plain data in a record, for `msgspec.convert`. Raises ValueError if it is not msgpack."""
    data = msgpack.unpackb(payload, max_array_len=MAX_ARRAY)
    if isinstance(data, dict):
        data.pop(_SAVED, None)
    return data


def saved_at(data: bytes) -> float | None:
    """When the record that ends these bytes was saved, in Unix time. None before format 5."""
    key, nanoseconds = data[-STAMP_SIZE:-8], data[-8:]
    return int.from_bytes(nanoseconds) / 1e9 if key == _STAMP_KEY else None


def frame(path: Path, payload: bytes, size: int, checksum: int) -> tuple[bytes, int]:
    """A record for the end of a log of this size and checksum, and the checksum that follows.

    It refuses what `read_log` would refuse.
    """
    if len(payload) > MAX_RECORD:
        raise WriteError(path, f"cannot save: a record is over the limit of {MAX_RECORD // 2**10} KiB")
    if size + _FRAME.size + len(payload) > MAX_FILE:
        raise WriteError(path, f"cannot save: the game is over the limit of {MAX_FILE // 2**20} MiB")
    checksum = crc32(payload, checksum)
    return _FRAME.pack(len(payload), crc32(len(payload).to_bytes(4)), checksum) + payload, checksum


def extend(path: Path, log: Log, payloads: Iterable[bytes]) -> Log:
    """The log with more records, in memory."""
    added, data, checksum = list(payloads), bytearray(log.data), log.checksum
    for payload in added:
        record, checksum = frame(path, payload, len(data), checksum)
        data += record
    return Log(log.payloads + added, bytes(data), checksum)


def read_log(path: Path) -> Log:
    """A file's records. Raises SaveError if it is no save; damage after the signature is in the Log."""
    data = read_bytes(path)
    if not data:
        raise SaveError(path, "the file is empty")
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise SaveError(path, "not a SALVAGE save")
    if len(data) < len(SIGNATURE):
        return Log([], b"", torn=True)
    version = int.from_bytes(data[len(MAGIC) : len(SIGNATURE)])
    if version > FORMAT:
        raise SaveError(path, f"saved by a newer SALVAGE, in format {version}; this one reads up to {FORMAT}")
    if version < 1:
        raise SaveError(path, f"there is no save format {version}")
    return split(data)


def join(log: Log, frames: bytes) -> Log | None:
    """The log as it was when these bytes were cut off its end. None unless they start with a whole record."""
    if len(frames) < _FRAME.size:
        return None
    length, _, due = _FRAME.unpack_from(frames)
    first = frames[_FRAME.size : _FRAME.size + length]
    end, checksum = len(SIGNATURE), 0
    for payload in log.payloads:
        end, checksum = end + _FRAME.size + len(payload), crc32(payload, checksum)
        # A record's checksum runs on from those before it, so it fits in one place only.
        if crc32(first, checksum) == due and len((joined := split(log.data[:end] + frames)).data) > end:
            return joined
    return None


def read_bytes(path: Path) -> bytes:
    with reading(path):
        status = path.stat()
        # Opening a pipe would wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise SaveError(path, "not a regular file")
        if status.st_size > MAX_FILE:
            raise SaveError(path, f"over the limit of {MAX_FILE // 2**20} MiB for a save")
        return retry_while_held(path.read_bytes)


def split(data: bytes) -> Log:
    """The records that follow the signature, which is not checked."""
    payloads: list[bytes] = []
    at, size, checksum, fault = len(SIGNATURE), len(data), 0, None
    while (start := at + _FRAME.size) <= size:
        length, length_checksum, due = _FRAME.unpack_from(data, at)
        if crc32(data[at : at + 4]) != length_checksum:
            fault = "a record's length fails its checksum"
            break
        if length > MAX_RECORD:
            fault = f"a record is over the limit of {MAX_RECORD // 2**10} KiB"
            break
        if (end := start + length) > size:
            break
        payload = data[start:end]
        if crc32(payload, checksum) != due:
            fault = "a record fails its checksum"
            break
        payloads.append(payload)
        at, checksum = end, due
    if fault:
        return Log(payloads, data[:at], checksum, damage=f"{fault} at byte {at}", tail=data[at:])
    return Log(payloads, data[:at], checksum, torn=at < size, tail=data[at:])


def whole_records(data: bytes) -> Iterator[bytes]:
    """Every record that damage has left whole, for a log whose records do not depend on each other."""
    at, checksum = 0, None
    while (start := at + _FRAME.size) <= len(data):
        length, length_checksum, due = _FRAME.unpack_from(data, at)
        if crc32(data[at : at + 4]) != length_checksum or length > MAX_RECORD:
            # The next record's checksum runs on from one that is lost.
            at, checksum = at + 1, None
            continue
        payload = data[start : start + length]
        if checksum is None or crc32(payload, checksum) == due:
            yield payload
        at, checksum = start + length, due
