"""What every screen of the game has."""

from typing import TYPE_CHECKING, TypeVar

from textual import getters
from textual.screen import Screen

if TYPE_CHECKING:
    from tui_salvage.ui.app import SalvageApp

T = TypeVar("T")

BACK_KEYS = "escape,backspace"
"""Some terminals hold Esc back, so Backspace does the same."""


class SalvageScreen(Screen[T]):
    if TYPE_CHECKING:
        app = getters.app(SalvageApp)
