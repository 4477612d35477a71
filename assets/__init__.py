"""The files that ship with the game: components, stylesheets, art and help."""

from functools import cache
from pathlib import Path

import msgspec.toml

from tui_salvage.engine import Components

FOLDER = Path(__file__).parent


def read_text(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


@cache
def builtin_components() -> Components:
    return msgspec.toml.decode(read_text("components.toml"), type=Components)
