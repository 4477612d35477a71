"""Writes whole files durably, on any file system that a player may keep saves on."""

import errno
import os
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from tui_salvage.saves.errors import NameTakenError, SaveInUseError, WriteError, retry_while_held, writing
from tui_salvage.saves.log import SUFFIX

T = TypeVar("T")

_UNSUPPORTED = {errno.EINVAL, errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.ENOTTY, errno.EOPNOTSUPP}


def create_file(path: Path, data: bytes) -> Path:
    """The file appears whole or not at all. Raises NameTakenError rather than replace another."""
    with _drafted(path, data) as draft:
        try:
            path.hardlink_to(draft)
        except OSError:
            # FAT and many network folders have no hard links, and each says so with another error.
            _rename_unless_taken(draft, path)
    return path


def _rename_unless_taken(draft: Path, path: Path) -> None:
    """A rename replaces, so the name is claimed first: only one process can make the claim's file."""
    claim = path.with_name(f".{crc32(os.fsencode(path.name)):08x}.tmp")
    with suppress(FileExistsError):
        claim.touch(exist_ok=False)
        try:
            if not os.path.lexists(path):
                retry_while_held(lambda: draft.rename(path))
                return
        finally:
            with suppress(OSError):
                retry_while_held(claim.unlink)
    raise NameTakenError(path, "cannot save: the file already exists")


def replace_file(path: Path, data: bytes) -> None:
    """The file is the old one or the whole new one, whenever the process stops."""
    with _drafted(path, data) as draft:
        retry_while_held(lambda: draft.replace(path))


def create_beside(save: Path, label: str, data: bytes) -> Path:
    """A new save named after another, such as NAME-rescued.salvage."""
    return create_free(save.with_name(f"{save.stem}-{label}{SUFFIX}"), data)


def create_free(path: Path, data: bytes) -> Path:
    """A new file under this name or, if it is taken, the next that is free."""
    return under_free_name(path, lambda free: create_file(free, data))


def under_free_name(path: Path, create: Callable[[Path], T]) -> T:
    """Call `create` with the first name that is free: the path itself, then with -2, -3 and so on."""
    free, numbers = path, count(2)
    while True:
        with suppress(NameTakenError, SaveInUseError):
            if not os.path.lexists(free):
                return create(free)
        free = path.with_stem(f"{path.stem}-{next(numbers)}")


def make_folder(path: Path) -> None:
    """Make the folder that this file goes in."""
    with writing(path, "make its folder"):
        if file := file_in_the_way(path.parent):
            raise WriteError(path, f"cannot make its folder: {file} is a file")
        path.parent.mkdir(parents=True, exist_ok=True)


def file_in_the_way(folder: Path) -> Path | None:
    """The file that stands where this folder, or one above it, should be."""
    return next(filter(os.path.isfile, (folder, *folder.parents)), None)


def sync(descriptor: int) -> None:
    """Wait until what was written would survive a power cut, as far as the file system can promise that."""
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync leaves the data in the drive's cache.
        with if_supported():
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    with if_supported():
        os.fsync(descriptor)


@contextmanager
def if_supported() -> Iterator[None]:
    """Leaves the block if the file system has no such call. Any other failure is raised."""
    try:
        yield
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise


@contextmanager
def _drafted(path: Path, data: bytes) -> Iterator[Path]:
    """A hidden file that holds the data, for the block to give its real name."""
    make_folder(path)
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    with writing(path):
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                sync(file.fileno())
            yield draft
        finally:
            with suppress(OSError):
                retry_while_held(draft.unlink)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Helps a new name survive a power cut. Windows and some network folders refuse, and the file stands."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
