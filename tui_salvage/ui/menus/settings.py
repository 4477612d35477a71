"""The settings. Each change shows at once and is kept."""

from textual.app import ComposeResult
from textual.containers import Vertical

from tui_salvage.ui.widgets.form import FormScreen, Selector, Submit
from tui_salvage.ui.widgets.keybar import KeyBar

_ROWS = {
    "Theme": {"dark": "Light text on a dark field.", "light": "Dark text on a pale field."},
    "Speed": {
        "slow": "Time to read every throw. Any key skips.",
        "normal": "Dice tumble and mecha walk. Any key skips.",
        "instant": "No motion. The log tells what happened.",
    },
    "Tutor": {"off": "Play unaided.", "on": "Speaks up before a blunder. Games count as assisted."},
    "Remarks": {"on": "Rivals say a few words at the big moments.", "off": "Rivals play in silence."},
    "Symbols": {"unicode": "Lines, blocks and arrows.", "ascii": "For fonts that draw those badly."},
}


class SettingsScreen(FormScreen):
    HELP_PAGE = "settings"

    def compose(self) -> ComposeResult:
        with Vertical(classes="panel form") as panel:
            panel.border_title = "Settings"
            for label, notes in _ROWS.items():
                yield Selector(label, notes, getattr(self.app.settings, label.lower()))
            yield Submit("Done")
        yield KeyBar()

    def on_selector_changed(self, message: Selector.Changed) -> None:
        self.app.change_settings(**{message.selector.label.lower(): message.selector.value})
