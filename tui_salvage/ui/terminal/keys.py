"""The names of keys: the same on any layout, as a keymap has them, and as the help prints them."""

import re

from textual.keys import key_to_character

from tui_salvage.keymap import PUNCTUATION, Keymap

_KEY_TABLE = re.compile(r"^\| key \|.*\n(?:\|.*\n?)+", re.MULTILINE)
_FIRST_CELL = re.compile(r"^\|[^|]*", re.MULTILINE)
_LETTER = re.compile(r"(?<= )[a-z](?=[ ,])")
_QUOTED_LETTER = re.compile(r"(?<=`)[a-z](?=`)")

_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
# What each layout types on those keys. A dot stands for a key that types no letter of its own.
_LAYOUTS = {
    "Russian": "йцукенгшщз фывапролд ячсмить",
    "Ukrainian": "йцукенгшщз фівапролд ячсмить",
    "Belarusian": "йцукенгшўз фывапролд ячсм.ть",
    "Greek": ".ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
    "Hebrew": "..קראטוןםפ שדגכעיחלך זסבהנמצ",
    "Arabic": "ضصثقفغعهخح شسيبلاتنم ئءؤر.ىة",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ",
}
_LATIN = {
    letter: latin
    for layout in _LAYOUTS.values()
    for letter, latin in zip(layout, _QWERTY, strict=True)
    if letter.isalpha()
}


def plain_key(key: str) -> str:
    """Textual's name for a key, with a letter turned into the small Latin letter on the same key."""
    *modifiers, name = key.split("+")
    if len(name) != 1 or not name.isalpha():
        return key
    letter = _LATIN.get(name.lower(), name.lower())
    return "+".join([*(modifier for modifier in modifiers if modifier != "shift"), letter])


def keymap_name(key: str) -> str:
    """Convert Textual's name for a key to the keymap's."""
    character = "/" if key == "slash" else key_to_character(key)  # Textual cannot read back its own "slash".
    return character if character and character in PUNCTUATION else key


def printed(key: str) -> str:
    """A keymap's key as it is printed on a keyboard."""
    return key if len(key) == 1 else key.title()


def with_keys(page: str, keymap: Keymap) -> str:
    """A help page or a lesson with the player's keys.

    A key is a lone small letter in backticks, or in the first column of a table headed "key".
    """

    def key(letter: re.Match[str]) -> str:
        return printed(keymap.key_for(letter[0]))

    page = _KEY_TABLE.sub(
        lambda table: _FIRST_CELL.sub(lambda cell: _LETTER.sub(key, cell[0]), table[0]), page
    )
    page = _QUOTED_LETTER.sub(key, page)
    steering = [
        printed(keymap.keys[way]) for way in ("left", "down", "up", "right") if keymap.keys[way] != way
    ]
    return page.replace("Arrows", f"Arrows, {' '.join(steering)}", 1) if steering else page
