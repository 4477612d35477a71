"""Rebinding keys, one at a time."""

from collections.abc import Mapping

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region
from textual.widgets import Static

from tui_salvage.keymap import USES, Keymap, KeymapError
from tui_salvage.ui.screen import BACK_KEYS, KeyLabel, SalvageScreen, panel
from tui_salvage.ui.terminal.keys import keymap_name, printed
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.rows import Rows

_NAME, _USE = 9, 22
"""The x positions of the Name and Does columns."""


class KeyRows(Rows[str]):
    items = tuple(USES)
    keys: Mapping[str, str] = {}

    def draw_heading(self, canvas: Canvas) -> None:
        for x, heading in ((2, "Key"), (_NAME, "Name"), (_USE, "Does")):
            canvas.put(x, 0, heading, "muted")

    def draw_row(self, canvas: Canvas, area: Region, item: str, ink: str) -> None:
        canvas.put(area.x, area.y, printed(self.keys[item]), ink or "accent bold")
        canvas.put(_NAME, area.y, item, ink or "muted")
        canvas.put(_USE, area.y, USES[item].title, ink)


class KeysScreen(SalvageScreen[None]):
    help_page = "settings"
    DEFAULT_CSS = """
    KeysScreen { align: center middle; }
    KeysScreen KeyRows { height: 1fr; }
    KeysScreen Static { height: 3; padding-top: 1; }
    KeysScreen Static.-refused { color: $error; }
    """
    BINDINGS = [Binding("delete", "reset", "reset all", tooltip="Go back to the preset's keys")]

    @property
    def is_listening(self) -> bool:
        """Whether the next key pressed is the new key of the current row."""
        return self.has_class("-raw-keys")

    def key_label(self, binding: Binding) -> KeyLabel:
        if self.is_listening:
            return KeyLabel("cancel" if binding.key == "escape" else "")
        return KeyLabel("change") if binding.key == "enter" else super().key_label(binding)

    def compose(self) -> ComposeResult:
        self.rows, self.note = KeyRows(), Static(markup=False)
        self.rows.keys = self.app.player_keys.keys
        with panel(f"Keys: {self.app.settings.keys}", "keys"):
            yield from (self.rows, self.note)

    def _say(self, text: str, is_refusal: bool = False, is_listening: bool = False) -> None:
        self.note.update(text)
        self.note.set_class(is_refusal, "-refused")
        self.set_class(is_listening, "-raw-keys")
        self.rows.keys = self.app.player_keys.keys
        self.rows.redraw()
        self.refresh_bindings()

    def on_mount(self) -> None:
        self._say("Enter changes a key. Enter, Esc, the arrows and Ctrl+C always work.")

    def on_rows_chosen(self) -> None:
        self._say(f"Press the new key for {self.rows.current}.", is_listening=True)

    def on_key(self, event: events.Key) -> None:
        if not self.is_listening or (name := self.rows.current) is None:
            return
        event.stop()
        event.prevent_default()
        if event.key in BACK_KEYS.split(","):
            self._say("Nothing has changed.")
            return
        key = keymap_name(event.key)
        rebound = {**self.app.settings.rebound, name: key}
        try:
            Keymap(self.app.settings.keys, rebound)
        except KeymapError as error:
            self._say(f"Not changed: {error}.", is_refusal=True)
        else:
            self.app.change_settings(rebound=rebound)
            self._say(f"The key for {name} is now {printed(key)}.")

    def action_reset(self) -> None:
        self.app.change_settings(rebound={})
        self._say(f"These are the {self.app.settings.keys} keys.")
