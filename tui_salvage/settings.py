"""The player's preferences, kept beside the saves."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from tui_salvage.errors import SalvageError
from tui_salvage.saves.errors import reading, writing
from tui_salvage.saves.folder import save_folder

PACES = {"slow": 1.8, "normal": 1.0, "instant": 0.0}


class Settings(Struct, frozen=True):
    theme: Literal["dark", "light"] = "dark"
    speed: Literal["slow", "normal", "instant"] = "normal"
    symbols: Literal["unicode", "ascii"] = "unicode"
    tutor: Literal["off", "on"] = "off"
    tutorial_done: bool = False
    tips_seen: tuple[str, ...] = ()


def settings_path() -> Path:
    return save_folder() / "settings.json"


def load_settings() -> Settings:
    path = settings_path()
    with reading(path):
        if not path.exists():
            return Settings()
        try:
            return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Settings)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise SalvageError(f"{path}: {error}") from error


def save_settings(settings: Settings) -> None:
    path = settings_path()
    draft = path.with_suffix(".tmp")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
        draft.replace(path)
