"""The footer: the keys that work now, each of which can also be clicked."""

from textual.binding import Binding
from textual.geometry import Region

from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture


class KeyBar(Picture):
    """Shows the screen's bindings. Textual's `Footer` mounts a widget for each key, which is too slow."""

    _shown: tuple[Binding, ...] = ()
    _follows_focus = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._read_bindings(), immediate=True)
        self._read_bindings()

    def _read_bindings(self) -> None:
        # In a window that has lost focus no widget has it either, and that widget's keys would vanish.
        if self._follows_focus and not self.app.app_focus:
            return
        self._follows_focus = self.screen.focused is not None
        shown = tuple(one.binding for one in self.screen.active_bindings.values() if one.binding.show)
        if shown != self._shown:
            self._shown = shown
            self.redraw()

    def draw(self, canvas: Canvas) -> None:
        labels = [(self.app.get_key_display(binding), f" {binding.description}") for binding in self._shown]
        spare = canvas.width - 1 - sum(len(key + word) for key, word in labels)
        gap = max(1, min(3, spare // max(1, len(labels) - 1)))
        x = 1
        for binding, (key, word) in zip(self._shown, labels, strict=True):
            end = canvas.spans(x, 0, ((key, "accent bold"), (word, "")))
            canvas.spot(Region(x, 0, end - x, 1), binding)
            x = end + gap

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        message.stop()
        if isinstance(message.target, Binding):
            self.app.simulate_key(message.target.key)
