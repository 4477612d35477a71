"""A player's own components file: reading it, saying what to mend, and writing one to start from.

The keys, types and ranges are read from the engine's own structs, so they stand in one place.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from msgspec import inspect as schema
from msgspec.structs import asdict, replace

from tui_salvage import assets
from tui_salvage.engine import Components
from tui_salvage.engine.components import LONGEST_NAME, Mod
from tui_salvage.engine.pieces import DICE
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
        raise MisprintError(f"line {line} is not UTF-8; save it as UTF-8, not UTF-16 or ANSI") from error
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
        raise MisprintError("brackets are nested too deeply") from error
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


Place = tuple[str, ...]
"""The keys that lead to a value, as they were written."""

_LONGEST_QUOTE = 60


class MisprintError(Exception):
    """Something in a components file must be mended."""

    def __init__(self, cause: str, place: Place = ()) -> None:
        super().__init__(f"{'.'.join(map(_shortened, place))}: {cause}" if place else cause)


def check_components(written: Mapping[str, object], defaults: Components) -> Components:
    """The components that were written, with `defaults` for what they leave out. Raises MisprintError."""
    components: Components = _value(written, schema.type_info(Components), (), defaults)
    return components


def quoted(text: str) -> str:
    return f"'{_shortened(text)}'"


def _value(value: object, kind: schema.Type, place: Place, default: object = None) -> Any:
    match kind, value:
        case schema.UnionType(types=(present, _)), _:
            return _value(value, present, place)
        case schema.StructType(), dict():
            return _struct(value, kind, place, default)
        case schema.DictType(), dict():
            return _deck(value, kind, place)
        case schema.VarTupleType(), _:
            return _list(value if isinstance(value, list) else [value], kind, place)
        case schema.LiteralType(values=allowed), int() | str() if allowed == DICE:
            if (sides := str(value).strip().lower().removeprefix("d")) in map(str, DICE):
                return int(sides)
        case schema.BoolType(), bool():
            return value
        case schema.IntType(ge=int(least), le=int(most)), int(number) if type(value) is int:
            if least <= number <= most:
                return number
        case schema.StrType(max_length=int(most)), str(text):
            if len(text := _tidied(text)) > most:
                raise MisprintError(f"{len(text)} characters long; shorten it to {most}", place)
            return text
        case schema.LiteralType(values=allowed), str(text):
            if (word := _spelt(text)) in allowed:
                return word
            if guess := _guess(word, map(str, allowed)):
                raise MisprintError(f"{quoted(text)} is not allowed; {guess}", place)
    raise MisprintError(f"{_shown(value)} is not allowed; use {_wanted(kind)}", place)


def _struct(table: dict[str, object], kind: schema.StructType, place: Place, default: Any) -> object:
    fields = {field.name: field for field in kind.fields}
    values = asdict(default) if default else {}
    for key, written, value in _entries(table, place):
        if (key := _spelt(key)) not in fields:
            if place[:1] == ("mobs",) and len(place) == 2 and key in Mod.__struct_fields__:
                raise MisprintError("unknown key for a mob; a mod belongs under [mods]", (*place, written))
            advice = _misplaced(key) or _guess(key, fields) or f"the keys here are {', '.join(fields)}"
            raise MisprintError(f"unknown key; {advice}", (*place, written))
        values[key] = _value(value, fields[key].type, (*place, written), values.get(key))
    for key, field in fields.items():
        if field.required and key not in values:
            raise MisprintError(f"missing; set it to {_wanted(field.type)}", (*place, key))
    try:
        return kind.cls(**values)
    except ValueError as error:
        raise MisprintError(str(error), place) from error


def _list(items: list[object], kind: schema.VarTupleType, place: Place) -> tuple[object, ...]:
    least, most = kind.min_length or 0, kind.max_length or 0
    if not least <= len(items) <= most:
        raise MisprintError(f"a list of {len(items)}; give {'' if least else 'at most '}{most}", place)
    *outer, name = place
    return tuple(
        _value(item, kind.item_type, (*outer, f"{name}[{n}]")) for n, item in enumerate(items, start=1)
    )


def _deck(table: dict[str, object], kind: schema.DictType, place: Place) -> dict[str, object]:
    if kind.max_length and len(table) > kind.max_length:
        raise MisprintError(f"{len(table)} cards; the limit is {kind.max_length}", place)
    cards = {}
    for key, written, value in _entries(table, place):
        here = (*place, written)
        if not 1 <= len(key) <= LONGEST_NAME or not key.isprintable():
            raise MisprintError(f"a card's key must be 1 to {LONGEST_NAME} printable characters", here)
        if not isinstance(value, dict) and (advice := _misplaced(key)):
            raise MisprintError(f"not a card; {advice}", here)
        card = _value(value, kind.value_type, here)
        # A key of several words is a name as it is printed, capitals and all.
        is_name = " " in (name := _tidied(written))
        cards[key] = replace(card, name=name) if is_name and not card.name else card
    return cards


def _entries(table: dict[str, object], place: Place) -> Iterator[tuple[str, str, object]]:
    """Each key as notation spells it and as it was written, with its value."""
    seen: dict[str, str] = {}
    for written, value in table.items():
        key = _tidied(written).lower().replace(" ", "-")
        if (first := seen.setdefault(key.casefold(), written)) != written:
            raise MisprintError(f"repeats {quoted(first)}; rename or remove one", (*place, written))
        yield key, written, value


def _spelt(word: str) -> str:
    """A key or a choice as the language spells it, from any case and with spaces or hyphens."""
    return _tidied(word).lower().replace(" ", "_").replace("-", "_")


def _misplaced(key: str) -> str:
    """Advice for a top-level key that was added at the end, where TOML gives it to the last heading."""
    return "move it to the top, above the first [heading]" if key in Components.__struct_fields__ else ""


def _guess(word: str, known: Iterable[str]) -> str:
    near = get_close_matches(word, list(known), n=1)
    return f"did you mean {quoted(near[0])}?" if near else ""


def _wanted(kind: schema.Type) -> str:
    match kind:
        case schema.IntType():
            return f"a whole number from {kind.ge} to {kind.le}"
        case schema.BoolType():
            return "true or false, without quotes"
        case schema.LiteralType() if kind.values == DICE:
            return " or ".join(f'"d{die}"' for die in DICE)
        case schema.LiteralType():
            return " or ".join(f'"{value}"' for value in kind.values)
        case schema.StructType():
            return f"a table {{ key = value }} of {', '.join(field.name for field in kind.fields)}"
        case schema.DictType():
            return "one [heading] in single brackets, then a line for each card: key = { ... }"
    return "text in quotes"


def _shown(value: object) -> str:
    match value:
        case str():
            return f"the text {quoted(value)}"
        case list():
            return "a list"
        case dict():
            return "a table"
    return _shortened(str(value).lower())


def _tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
