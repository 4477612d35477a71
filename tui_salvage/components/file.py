"""A player's own components file: reading it, and writing one to start from."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from tui_salvage import assets
from tui_salvage.components.check import MisprintError, check_components, quoted
from tui_salvage.engine import Components
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable

# Small enough that a save's header holds all of it.
LARGEST_FILE = 128 * 2**10
# The parser's time grows with the square of a dotted key's length.
LONGEST_LINE = 1000

_LINE_END = re.compile(r"\r\n?")
# TOML refuses the no-break and other spaces that come with text pasted from a page. A name loses nothing,
# since its spaces are tidied anyway.
_ODD_SPACE = re.compile(r"[\xa0\u2000-\u200a\u202f\u205f\u3000]")

_SYNTAX_ADVICE = {
    "Invalid value": 'write text in straight "quotes", and true or false in small letters',
    "Cannot overwrite": "give each card and key once",
    "Cannot declare": "give each card and key once",
    "Duplicate": "give each card and key once",
    "Expected '='": 'write key = value, with "quotes" around a key that has spaces',
    "Unclosed inline table": "put commas between the keys, and the closing } on the same line",
    "Invalid initial character": "keep { } on one line, with no comma after its last key",
    "Invalid statement": 'start a comment with #, and put "quotes" around a key that is not plain ASCII',
}


def load_components(path: Path | None, format: str | None = None) -> Components:
    """The components in this file or, with none, a built-in format's. Raises SalvageError."""
    builtin = assets.builtin_components()
    if path is None:
        return assets.builtin_components(format) if format else builtin
    try:
        written = _parse(_read(path))
        return check_components(written, builtin)
    except MisprintError as error:
        raise SalvageError(printable(f"{path}: {error}")) from error


def write_starter(path: Path, format: str | None = None) -> None:
    """Copy a built-in format's file, with its comments, to a path that is free. Raises SalvageError."""
    text = assets.format_text(format or assets.CLASSIC)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError as error:
        raise SalvageError(f"{printable(path)}: already exists; choose another name") from error
    except OSError as error:
        raise SalvageError(f"{printable(path)}: cannot write: {error.strerror or error}") from error


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise MisprintError(f"cannot read: {error.strerror or error}") from error
    if len(content) > LARGEST_FILE:
        raise MisprintError(f"larger than the limit of {LARGEST_FILE // 2**10} KiB")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise MisprintError(
            f"line {line} is not UTF-8; save the file as UTF-8, not UTF-16 or ANSI"
        ) from error
    return _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text))


def _parse(text: str) -> dict[str, Any]:
    lines = text.split("\n")
    for number, line in enumerate(lines, start=1):
        if len(line.rstrip()) > LONGEST_LINE:
            raise MisprintError(f"line {number} is longer than the limit of {LONGEST_LINE:,} characters")
    try:
        # With a line end, a fault on the last line gets its number too.
        written = tomllib.loads(f"{text}\n")
    except tomllib.TOMLDecodeError as error:
        raise MisprintError(_syntax_error(str(error), lines)) from error
    except RecursionError as error:
        raise MisprintError("brackets are nested too deeply; no key takes a list") from error
    if not written:
        raise MisprintError("sets nothing; `salvage components --write FILE` makes a file to start from")
    return written


def _syntax_error(message: str, lines: list[str]) -> str:
    """The parser's message names no card, so the line itself is quoted."""
    place = re.search(r"\(at line (\d+), column (\d+)", message)
    line = lines[int(place[1]) - 1] if place else ""
    where = f" in {quoted(' '.join(line.split()))}" if line.strip() else ""
    found = line[int(place[2]) - 1 :][:1] if place else ""
    if not found.isprintable() and found != "\t":
        name = unicodedata.name(found, "control code").lower()
        return f"not TOML: {message}{where}; remove the invisible {name} (U+{ord(found):04X}) there"
    if line.startswith("```"):
        return f"not TOML: {message}{where}; remove the ``` lines around the text"
    advice = next((f"; {text}" for start, text in _SYNTAX_ADVICE.items() if message.startswith(start)), "")
    return f"not TOML: {message}{where}{advice}"
