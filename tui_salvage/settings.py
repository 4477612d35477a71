"""The player's preferences, kept beside the saves."""

import json
import os
import reprlib
from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from tui_salvage.errors import SalvageError
from tui_salvage.keymap import Keymap
from tui_salvage.printable import printable
from tui_salvage.saves.errors import reading
from tui_salvage.saves.files import create_free, replace_file
from tui_salvage.saves.folder import check_folder, save_folder

PACES = {"slow": 1.8, "normal": 1.0, "instant": 0.0}
_SYNONYMS = {("tutor", "on"): "blunder"}


class Settings(Struct, frozen=True):
    theme: Literal["dark", "light", "terminal"] = "dark"
    speed: Literal["slow", "normal", "instant"] = "normal"
    symbols: Literal["unicode", "ascii"] = "unicode"
    tutor: Literal["off", "blunder", "mistake", "doubtful"] = "off"
    """The least grade at which the tutor speaks up."""
    remarks: Literal["on", "off"] = "on"
    keys: Literal["standard", "vi"] = "standard"
    rebound: dict[str, str] = {}
    """The player's own keys, by the names in `keymap.USES`."""
    tutorial_done: bool = False
    tips_seen: tuple[str, ...] = ()

    @property
    def keymap(self) -> Keymap:
        return Keymap(self.keys, self.rebound)


def settings_path() -> Path:
    return save_folder() / "settings.json"


def load_settings() -> Settings:
    """The defaults, if none are saved. Raises SalvageError."""
    path = settings_path()
    try:
        return _parse(_read(path))
    except ValueError as error:
        raise SalvageError(printable(f"{path}: {error}")) from error


def save_settings(settings: Settings) -> None:
    """A file that could not be understood is first copied to settings-unreadable.json. Raises SaveError."""
    path = settings_path()
    before = _read(path)
    try:
        _parse(before)
    except ValueError:
        create_free(path.with_stem("settings-unreadable"), before)
    text = json.dumps(msgspec.to_builtins(settings), indent=2)
    # A link, as into a folder of dotfiles, stays a link.
    replace_file(Path(os.path.realpath(path)), f"{text}\n".encode())


def _read(path: Path) -> bytes:
    check_folder(path.parent)
    with reading(path), suppress(FileNotFoundError):
        return path.read_bytes()
    return b""


def _parse(content: bytes) -> Settings:
    """Raises ValueError with the cause."""
    try:
        written = json.loads(content if content.strip() else "{}")
    except json.JSONDecodeError as error:
        advice = "JSON takes straight quotes, plain spaces, no comments and no comma after the last entry"
        raise ValueError(f"not JSON at line {error.lineno}, column {error.colno}; {advice}") from error
    except UnicodeDecodeError as error:
        raise ValueError("not UTF-8; save the file as UTF-8") from error
    except RecursionError as error:
        raise ValueError("brackets are nested too deeply") from error
    for field in fields(Settings):
        if get_origin(field.type) is Literal and isinstance(written, dict) and field.name in written:
            written[field.name] = _choice(field.name, written[field.name], get_args(field.type))
    settings = msgspec.convert(written, Settings)
    Keymap(settings.keys, settings.rebound)  # Refuses a clash, or a key that cannot be given out.
    return settings


def _choice(setting: str, value: object, allowed: tuple[str, ...]) -> str:
    if isinstance(value, str):
        word = value.strip().lower()
        if (word := _SYNONYMS.get((setting, word), word)) in allowed:
            return word
    wanted = " or ".join(map(json.dumps, allowed))
    raise ValueError(f"{setting} must be {wanted}, not {reprlib.repr(value)}")
