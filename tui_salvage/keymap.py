"""Which key does what.

Screens are written for the standard keys. A keymap turns each key that is pressed into the standard key that
it stands for, and each standard key that is shown into the one to press.
"""

from collections.abc import Mapping
from string import ascii_lowercase
from typing import NamedTuple


class Use(NamedTuple):
    """What a standard key is for, on every screen that has it."""

    key: str
    title: str


USES: Mapping[str, Use] = {
    "left": Use("left", "A second key for Left"),
    "down": Use("down", "A second key for Down"),
    "up": Use("up", "A second key for Up"),
    "right": Use("right", "A second key for Right"),
    "hint": Use("h", "Hint"),
    "log": Use("l", "Full log"),
    "undo": Use("u", "Undo"),
    "inspect": Use("i", "Inspect the table, beside Tab"),
    "ahead": Use("a", "Look ahead, or autoplay a boarding round"),
    "throw": Use("t", "Throw just once"),
    "next": Use("n", "Next rival, mistake or puzzle"),
    "review": Use("v", "Replay: the review"),
    "play-on": Use("p", "Play on from a replay, or practise"),
    "round": Use("r", "Replay: jump to a round, beside #"),
    "skill": Use("s", "Review: skill and luck"),
    "go": Use("g", "Boarding: send the squad"),
    "end-round": Use("e", "Explain a verdict, or end a boarding round"),
    "oxygen": Use("o", "Boarding: an extra move"),
    "expenses": Use("x", "Boarding: Expenses"),
    "sheet": Use("c", "Boarding: the member's sheet"),
    "briefing": Use("b", "Boarding: the briefing"),
}
"""What can be rebound, by its name in settings.json."""

PRESETS: Mapping[str, Mapping[str, str]] = {
    "standard": {},
    "vi": {"left": "h", "down": "j", "up": "k", "right": "l", "hint": "y", "log": "z"},
}
PUNCTUATION = ",./;'[]"
_FREE = {*ascii_lowercase, *PUNCTUATION, *(f"f{number}" for number in range(3, 13))}
"""The keys that can be given out. Every other key, such as Enter, Esc or Ctrl+C, always keeps its meaning."""


class KeymapError(ValueError):
    pass


class Keymap:
    """A preset, with the player's own choices over it. Raises KeymapError if they cannot all work."""

    def __init__(self, preset: str = "standard", rebound: Mapping[str, str] | None = None) -> None:
        self.keys = {name: use.key for name, use in USES.items()} | dict(PRESETS[preset])
        """The key to press, by the name of its use."""
        for name, key in (rebound or {}).items():
            self.keys[name] = _checked(name, key)
        holders: dict[str, str] = {}
        for name, key in self.keys.items():
            if holders.setdefault(key, name) != name:
                raise KeymapError(f'"{key}" cannot be the key for both {holders[key]} and {name}')
        # The arrows always steer. A letter whose use has moved away does nothing.
        letters = {use.key: self.keys[name] for name, use in USES.items() if use.key in _FREE}
        self._to_press = letters
        self._meant = dict.fromkeys(letters, "unbound") | {key: USES[use].key for key, use in holders.items()}

    def meant_by(self, pressed: str) -> str:
        """The standard key that this one stands for."""
        return self._meant.get(pressed, pressed)

    def key_for(self, standard: str) -> str:
        """The key to press in place of a standard one."""
        return self._to_press.get(standard, standard)


def _checked(name: str, written: str) -> str:
    if name not in USES:
        raise KeymapError(f'nothing called "{name[:30]}" can be rebound; choose from {", ".join(USES)}')
    key = written.strip().lower()
    if key not in _FREE and key != USES[name].key:
        choices = f"a letter, F3 to F12, or one of {' '.join(PUNCTUATION)}"
        raise KeymapError(f'"{written[:30]}" cannot be the key for {name}; choose {choices}')
    return key
