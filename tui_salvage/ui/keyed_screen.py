"""A key is declared once, as a `Binding`, and the footer, the menu and the palette all read that.

Its `description` is its word in the footer, and its `tooltip` is its title in the menu and the palette.
While `check_action` refuses its action, it is in none of them.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from textual.binding import ActiveBinding, Binding

from tui_salvage.ui.navigation import StackedScreen

T = TypeVar("T")

BACK_KEYS = "escape,backspace"
"""Some terminals hold Esc back, so Backspace does the same."""

_KEY_NAMES = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "escape": "Esc",
    "delete": "Del",
    "question_mark": "?",
    "plus": "+",
    "number_sign": "#",
}
_FOOTER_ORDER = ("↑↓", "←", "→", "←→", "←↑↓→", "Any key", "Enter", "t", "others", "?", "F1", "F2", "Esc")


class KeyLabel(NamedTuple):
    """What the footer says of a key in place of its binding's own words. With no word, it is left out."""

    word: str = ""
    key_display: str | None = None


def key_name(binding: Binding) -> str:
    """The key as it is printed on a keyboard."""
    key = binding.key
    return _KEY_NAMES.get(key, key if len(key) == 1 else key.title())


def _place_in_footer(active: ActiveBinding) -> int:
    shown = active.binding.key_display
    return _FOOTER_ORDER.index(shown if shown in _FOOTER_ORDER else "others")


class KeyedScreen(StackedScreen[T]):
    """A screen whose keys are worded for the state that it is in, and in one order on every screen."""

    def key_labels(self) -> Mapping[str, KeyLabel]:
        """The labels, by key, that differ now from the bindings. Call `refresh_bindings` on a change."""
        return {}

    def key_label(self, binding: Binding) -> KeyLabel:
        return self.key_labels().get(binding.key, KeyLabel(binding.description if binding.show else ""))

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        worded, shown = [], set()
        for active in super().active_bindings.values():
            binding = active.binding
            word, display = self.key_label(binding)
            display = display or binding.key_display or key_name(binding)
            # Of several keys for one action, the footer has the first.
            show = bool(word) and binding.action not in shown
            if show:
                shown.add(binding.action)
            binding = replace(binding, description=word, show=show, key_display=display)
            worded.append(active._replace(binding=binding))
        return {active.binding.key: active for active in sorted(worded, key=_place_in_footer)}
