"""A key is declared once, as a `Binding`, and the footer, the menu and the palette all read that.

Its `description` is its word in the footer, and its `tooltip` is its title in the menu and the palette.
While `check_action` refuses its action, it is in none of them. A binding names the standard key; a letter
also has a row in `keymap.USES`, through which the player can move it.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from textual import getters
from textual.binding import ActiveBinding, Binding

from tui_salvage.ui.navigation import StackedScreen
from tui_salvage.ui.terminal.rebinding import printed

if TYPE_CHECKING:
    from tui_salvage.ui.app import SalvageApp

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


def _place_in_footer(active: ActiveBinding) -> int:
    shown = active.binding.key if len(active.binding.key) == 1 else active.binding.key_display
    return _FOOTER_ORDER.index(shown if shown in _FOOTER_ORDER else "others")


class KeyedScreen(StackedScreen[T]):
    """A screen whose keys are worded for the state that it is in, and in one order on every screen."""

    if TYPE_CHECKING:
        app = getters.app(SalvageApp)

    def key_name(self, binding: Binding) -> str:
        """The key that the player presses for a binding, as it is printed on a keyboard."""
        return _KEY_NAMES.get(binding.key) or printed(self.app.player_keys.key_for(binding.key))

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
            display = display or binding.key_display or self.key_name(binding)
            # Of several keys for one action, the footer has the first.
            show = bool(word) and binding.action not in shown
            if show:
                shown.add(binding.action)
            binding = replace(binding, description=word, show=show, key_display=display)
            worded.append(active._replace(binding=binding))
        return {active.binding.key: active for active in sorted(worded, key=_place_in_footer)}
