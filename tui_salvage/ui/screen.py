"""The base of every screen: its keys, its commands and its page of help.

A key is declared once, as a `Binding`. Its `description` is its word in the footer, and its `tooltip` is its
title in the menu and the palette. While `check_action` refuses its action, it is in none of them. A binding
names the standard key; a letter also has a row in `keymap.USES`, through which the player can move it.
"""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from textual import getters
from textual.await_complete import AwaitComplete
from textual.binding import ActiveBinding, Binding
from textual.containers import Vertical
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import Screen

from tui_salvage.engine import Components
from tui_salvage.ui.shell import Shell
from tui_salvage.ui.terminal.keys import printed
from tui_salvage.ui.widgets.keybar import KeyBar

T = TypeVar("T")
Answer = TypeVar("Answer")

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
    """A key's label in the footer, overriding its binding's. With no word, the key is left out."""

    word: str = ""
    key_display: str | None = None


class Command(NamedTuple):
    """An entry of the menu and the palette. One that has a key is made from its binding."""

    title: str
    action: str
    key: str = ""


MATCH_REFERENCE = (
    Command("Quick reference", "app.read('quick-reference')"),
    Command("Rules", "app.read('rules')"),
    Command("Components", "app.show('components')"),
)
BOARDING_REFERENCE = (Command("Rules of a boarding job", "app.read('boarding')"),)
CAMPAIGN_REFERENCE = (Command("Rules of the campaign", "app.read('campaign')"),)


class SalvageScreen(Screen[T]):
    """The base screen. It has a footer, closes only itself, and labels its keys to suit its current state."""

    BINDINGS = [
        Binding("question_mark,f1", "help", "help", tooltip="Help for this screen"),
        Binding(BACK_KEYS, "dismiss", "back"),
    ]
    app = getters.app(Shell)
    help_page = "menus"
    """A page in assets/help, or '' for none."""
    reference: tuple[Command, ...] = MATCH_REFERENCE
    labels: Mapping[str, KeyLabel] = {}
    """Footer labels, by key, that always override the bindings."""
    components: Components | None = None
    """The components of the match that it shows, which the help pages describe."""

    def __init__(self, footer: KeyBar | None = None) -> None:
        super().__init__()
        self.compose_add_child(footer or KeyBar())
        self.in_view = asyncio.Event()

    # Opening and closing

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.in_view.set()

    def on_screen_suspend(self) -> None:
        self.in_view.clear()

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Close this screen if it is on top. Textual would close whichever one is."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def call_after_refresh(self, callback: Callable[..., object], *args: Any, **kwargs: Any) -> bool:
        """Call back after the next paint, unless this screen has closed by then. Textual always would."""

        def if_still_open() -> object:
            return callback(*args, **kwargs) if self in self.app.screen_stack else None

        return super().call_after_refresh(if_still_open)

    async def answer_from(self, screen: Screen[Answer]) -> Answer:
        """Open a screen over this one as soon as nothing else covers it, and wait for its result."""
        while not self.is_active:
            self.in_view.clear()
            await self.in_view.wait()
        return await asyncio.shield(self.app.push_screen(screen, wait_for_dismiss=True))

    # The footer

    def key_name(self, binding: Binding) -> str:
        """The key that the player presses for a binding, as it is printed on a keyboard."""
        return _KEY_NAMES.get(binding.key) or printed(self.app.player_keys.key_for(binding.key))

    def key_labels(self) -> Mapping[str, KeyLabel]:
        """Footer labels, by key, that override the bindings now. Call `refresh_bindings` on a change."""
        return self.labels

    def key_label(self, binding: Binding) -> KeyLabel:
        return self.key_labels().get(binding.key, KeyLabel(binding.description if binding.show else ""))

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The active bindings with their current labels, in the same order on every screen."""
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

    # Help, the menu and the palette

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "help" or bool(self.help_page)

    async def action_help(self) -> None:
        await self.run_action(f"app.read('{self.help_page}')")

    def commands(self) -> list[Command]:
        """This screen's own commands that work now, for the menu and the palette."""
        return self.bound_commands(self)

    def bound_commands(self, node: DOMNode, namespace: str = "") -> list[Command]:
        """A command for each of the node's bindings that has a tooltip and works now, a subclass's first."""
        active = {(one.binding.key, one.binding.tooltip) for one in self.active_bindings.values()}
        commands: dict[str, Command] = {}
        for kind in type(node).__mro__:
            for binding in Binding.make_bindings(vars(kind).get("BINDINGS", ())):
                if binding.tooltip and (binding.key, binding.tooltip) in active:
                    command = Command(binding.tooltip, namespace + binding.action, self.key_name(binding))
                    commands.setdefault(binding.action, command)
        return list(commands.values())

    def all_commands(self) -> list[Command]:
        return [
            *self.commands(),
            *self.reference,
            Command("Settings", "app.show('settings')"),
            Command("Title screen", "app.go_home"),
            *self.bound_commands(self.app, "app."),
        ]


def panel(title: str, classes: str = "") -> Vertical:
    """A box with a title, for a screen's widgets."""
    box = Vertical(classes=f"panel {classes}")
    box.border_title = Content(title)
    return box


def _place_in_footer(active: ActiveBinding) -> int:
    shown = active.binding.key if len(active.binding.key) == 1 else active.binding.key_display
    return _FOOTER_ORDER.index(shown if shown in _FOOTER_ORDER else "others")
