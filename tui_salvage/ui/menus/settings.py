"""The settings. Each change shows at once and is kept."""

from collections.abc import Mapping

from textual.app import ComposeResult

from tui_salvage.choices.match.interruptions import TUTORS
from tui_salvage.keymap import Keymap, KeymapError
from tui_salvage.ui.form import FormScreen, Selector, Submit
from tui_salvage.ui.menus.keys import KeysScreen
from tui_salvage.ui.screen import Command, KeyLabel, panel

_ROWS = {
    "Theme": {
        "dark": "Light text on a dark field.",
        "light": "Dark text on a pale field.",
        "terminal": "Your terminal's own background and colours.",
    },
    "Speed": {
        "slow": "Time to read every throw. Any key skips.",
        "normal": "Dice tumble and mecha walk. Any key skips.",
        "instant": "No motion. The log tells what happened.",
    },
    "Tutor": TUTORS,
    "Remarks": {"on": "Rivals say a few words at the big moments.", "off": "Rivals play in silence."},
    "Symbols": {"unicode": "Lines, blocks and arrows.", "ascii": "For fonts that draw those badly."},
    "Keys": {
        "standard": "Arrows steer. Enter here changes single keys.",
        "vi": "h j k l steer too. Enter here changes single keys.",
    },
}


class SettingsScreen(FormScreen):
    help_page = "settings"

    def compose(self) -> ComposeResult:
        with panel("Settings", "form"):
            for label, notes in _ROWS.items():
                yield Selector(label, notes, getattr(self.app.settings, label.lower()))
            yield Submit("Done")

    @property
    def _is_on_keys(self) -> bool:
        return self.focused is not None and self.focused.id == "keys"

    def key_labels(self) -> Mapping[str, KeyLabel]:
        return {"enter": KeyLabel("change single keys" if self._is_on_keys else "done")}

    def commands(self) -> list[Command]:
        return [Command("Change single keys", "rebind"), *super().commands()]

    def action_submit(self) -> None:
        if self._is_on_keys:
            self.action_rebind()
        else:
            self.dismiss()

    def action_rebind(self) -> None:
        self.app.push_screen(KeysScreen())

    def on_screen_resume(self) -> None:
        # The palette can open these settings again, over this screen.
        for selector in self.query(Selector):
            selector.value = getattr(self.app.settings, selector.label.lower())
            selector.redraw()

    def on_selector_changed(self, message: Selector.Changed) -> None:
        selector, settings = message.selector, self.app.settings
        try:
            Keymap(selector.value if selector.id == "keys" else settings.keys, settings.rebound)
        except KeymapError as error:
            self.app.warn(f"Not changed: {error}.")
            selector.choose(settings.keys)
        else:
            self.app.change_settings(**{selector.label.lower(): selector.value})
