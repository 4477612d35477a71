"""The files that ship with the game: components, stylesheets, art and help."""

import tomllib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec.toml

from tui_salvage.engine import Components

if TYPE_CHECKING:
    from tui_salvage.boarding.catalogue import Catalogue
    from tui_salvage.campaign.terms import Box

FOLDER = Path(__file__).parent

CLASSIC = "classic"
FORMATS = {
    CLASSIC: "The rulebook's game: 24 rounds, and the scrap runs out.",
    "rich": "For veterans: other cards each time, and a draft.",
    "sprint": "About five minutes: 12 rounds, and one raid wins.",
}


def read_text(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def format_text(format: str) -> str:
    """A format's components file."""
    return read_text("components.toml" if format == CLASSIC else f"formats/{format}.toml")


@cache
def builtin_components(format: str = CLASSIC) -> Components:
    return msgspec.convert(
        tomllib.loads(format_text(CLASSIC)) | tomllib.loads(format_text(format)), Components
    )


@cache
def builtin_catalogue() -> "Catalogue":
    from tui_salvage.boarding.catalogue import Catalogue  # A match starts without it.

    tables = [tomllib.loads(read_text(f"boarding/{name}.toml")) for name in ("gear", "people", "names")]
    return msgspec.convert({key: value for table in tables for key, value in table.items()}, Catalogue)


@cache
def builtin_box(difficulty: str) -> "Box":
    # A match starts without these.
    from tui_salvage.campaign.terms import Box, Incident, Terms

    tables = tomllib.loads(read_text("campaign/prices.toml"))
    terms = msgspec.convert({"difficulty": difficulty, **tables["every"], **tables[difficulty]}, Terms)
    incidents = msgspec.toml.decode(read_text("campaign/incidents.toml"), type=dict[str, Incident])
    return Box(terms, builtin_components(), builtin_catalogue(), incidents)
