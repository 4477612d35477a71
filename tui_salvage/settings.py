"""The player's preferences, kept beside the saves."""

import json
import os
import reprlib
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import FieldInfo, asdict, fields, replace

from tui_salvage.errors import SalvageError
from tui_salvage.keymap import Keymap, KeymapError
from tui_salvage.printable import printable
from tui_salvage.saves.errors import SaveError, reading, retry_while_held
from tui_salvage.saves.files import make_folder, replace_file
from tui_salvage.saves.folder import check_folder, save_folder
from tui_salvage.saves.writer import Lock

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
    last_game: dict[str, str] = {}
    """What each row of the new-game screen held when a game was last started there."""

    @property
    def keymap(self) -> Keymap:
        return Keymap(self.keys, self.rebound)


def settings_path() -> Path:
    return save_folder() / "settings.json"


def load_settings() -> tuple[Settings, str]:
    """The saved settings, and what is wrong with their file or ''. Whatever is wrong takes its default."""
    settings, faults = Settings(), []
    try:
        written = _read(settings_path())
    except SalvageError as error:
        return settings, f"{error}. The default settings apply."
    for field in fields(Settings):
        try:
            if field.name in written:
                settings = _with(settings, field, written[field.name])
        except ValueError as error:
            faults.append(str(error))
    if not faults:
        return settings, ""
    return settings, printable(f"{settings_path()}: {'; '.join(faults)}. The other settings apply.")


def save_changes(before: Settings, after: Settings) -> None:
    """Write what differs between the two, and leave the rest of the file as it is. Raises SalvageError."""
    path = settings_path()
    make_folder(path)
    with closing(Lock(path, patience=1)):
        written, (saved, _) = _read(path), load_settings()
        merged = replace(
            after,
            tips_seen=tuple(dict.fromkeys(saved.tips_seen + after.tips_seen)),
            rebound=_merged_keys(before, after, saved),
        )
        for name, value in asdict(after).items():
            if value != getattr(before, name):
                written[name] = getattr(merged, name)
        # A link, as into a folder of dotfiles, stays a link.
        replace_file(Path(os.path.realpath(path)), f"{json.dumps(written, indent=2)}\n".encode())


def _merged_keys(before: Settings, after: Settings, saved: Settings) -> dict[str, str]:
    """This window's keys with those that another window has rebound, unless the two clash."""
    theirs = {use: key for use, key in saved.rebound.items() if before.rebound.get(use) != key}
    ours = {use: key for use, key in after.rebound.items() if before.rebound.get(use) != key}
    with suppress(KeymapError):
        Keymap(saved.keys, merged := after.rebound | theirs | ours)
        return merged
    return after.rebound


def _read(path: Path) -> dict[str, object]:
    """The file's JSON object, whatever it holds. Raises SalvageError."""
    check_folder(path.parent)
    content = b""
    with reading(path), suppress(FileNotFoundError):
        content = retry_while_held(path.read_bytes)
    try:
        return msgspec.convert(json.loads(content if content.strip() else "{}"), dict[str, object])
    except json.JSONDecodeError as error:
        advice = "JSON takes straight quotes, plain spaces, no comments and no comma after the last entry"
        raise SaveError(path, f"not JSON at line {error.lineno}, column {error.colno}; {advice}") from error
    except UnicodeDecodeError as error:
        raise SaveError(path, "not UTF-8; save the file as UTF-8") from error
    except RecursionError as error:
        raise SaveError(path, "brackets are nested too deeply") from error
    except ValueError as error:
        raise SaveError(path, str(error)) from error


def _with(settings: Settings, field: FieldInfo, value: object) -> Settings:
    """The settings with one written value. Raises ValueError with the cause."""
    if get_origin(field.type) is Literal:
        value = _choice(field.name, value, get_args(field.type))
    settings = msgspec.convert(asdict(settings) | {field.name: value}, Settings)
    Keymap(settings.keys, settings.rebound)  # Refuses a clash, or a key that cannot be given out.
    return settings


def _choice(setting: str, value: object, allowed: tuple[str, ...]) -> str:
    if isinstance(value, str):
        word = value.strip().lower()
        if (word := _SYNONYMS.get((setting, word), word)) in allowed:
            return word
    wanted = " or ".join(map(json.dumps, allowed))
    raise ValueError(f"{setting} must be {wanted}, not {reprlib.repr(value)}")
