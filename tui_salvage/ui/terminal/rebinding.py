"""Applies the player's keymap to the keys that are pressed, and to the help that names them."""

import re

from textual import events
from textual.app import App
from textual.keys import key_to_character

from tui_salvage.keymap import PUNCTUATION, Keymap

_KEY_TABLE = re.compile(r"^\| key \|.*\n(?:\|.*\n?)+", re.MULTILINE)
_FIRST_CELL = re.compile(r"^\|[^|]*", re.MULTILINE)
_LETTER = re.compile(r"(?<= )[a-z](?=[ ,])")
_QUOTED_LETTER = re.compile(r"(?<=`)[a-z](?=`)")


class RebindingApp(App[None]):
    """Hands its screens the standard key for each one pressed. Text fields read the character, as typed."""

    player_keys = Keymap()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            pressed = keymap_name(event.key)
            meant = self.player_keys.meant_by(pressed)
            if meant != pressed and not self.screen.has_class("-raw-keys"):
                event.key = meant
        await super().on_event(event)


def keymap_name(key: str) -> str:
    """What a keymap calls the key that Textual calls this."""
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
    return _QUOTED_LETTER.sub(key, page)
