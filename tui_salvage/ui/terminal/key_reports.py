"""Reads the key reports of the kitty keyboard protocol: sw.kovidgoyal.net/kitty/keyboard-protocol."""

import re
import sys
from typing import NamedTuple

_REPORT = re.compile(
    r"\x1b\[(?P<code>\d*)(?::(?P<shifted>\d*)(?::(?P<base>\d*))?)?"
    r"(?:;(?P<modifiers>\d*)(?::(?P<event>\d*))?(?:;(?P<text>[\d:]*))?)?(?P<end>[u~A-FHPQRS])"
)
_SHIFT, _CAPS_LOCK, _NUM_LOCK = 1, 64, 128
_RELEASE = "3"
_FUNCTION_KEYS = range(57344, 63744)
_LOCK_AND_MODIFIER_KEYS = {*range(57358, 57361), *range(57441, 57455)}
_KEYPAD = dict(enumerate(map(ord, "0123456789./*-+\r=,"), start=57399))


class KeyReport(NamedTuple):
    code: int
    modifiers: int
    """One bit for each of Shift, Alt, Ctrl and so on. The locks are left out."""
    text: str
    end: str
    latin: str
    """For a letter of another alphabet, the Latin letter on the same key, if the terminal says."""

    @property
    def sequence(self) -> str:
        """The report in its simplest form."""
        text = ":".join(str(ord(char)) for char in self.text)
        return f"\x1b[{self.code};{self.modifiers + 1 if self.modifiers else ''};{text}{self.end}"


def read_key_report(sequence: str) -> KeyReport | None:
    """Parse a key press. None for a release, a lone modifier or lock key, or a malformed report."""
    report = _REPORT.fullmatch(sequence)
    if not report or report["event"] == _RELEASE:
        return None
    code, shifted, base = int(report["code"] or 1), int(report["shifted"] or 0), int(report["base"] or 0)
    typed = [int(point) for point in (report["text"] or "").split(":") if point]
    if code in _LOCK_AND_MODIFIER_KEYS or max(code, shifted, base, *typed) > sys.maxunicode:
        return None
    held = max(int(report["modifiers"] or 1) - 1, 0)
    text = "".join(map(chr, typed))
    if report["end"] == "u" and not text:
        text = _implied_text(code, shifted, held)
    is_foreign = code > 127 and code not in _FUNCTION_KEYS and "a" <= chr(base) <= "z"
    modifiers = held & ~(_CAPS_LOCK | _NUM_LOCK)
    return KeyReport(_KEYPAD.get(code, code), modifiers, text, report["end"], chr(base) if is_foreign else "")


def _implied_text(code: int, shifted: int, held: int) -> str:
    """What a key types, for terminals that leave it out."""
    char = chr(_KEYPAD.get(code) or (shifted if held & _SHIFT and shifted else code))
    if held & ~(_SHIFT | _CAPS_LOCK | _NUM_LOCK) or not char.isprintable():
        return ""
    return char.upper()[0] if bool(held & _SHIFT) != bool(held & _CAPS_LOCK) else char.lower()[0]
