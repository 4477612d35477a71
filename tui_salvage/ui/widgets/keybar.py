"""The footer: the keys that work now, each of which can also be clicked, or else a notice."""

from textual import getters
from textual.binding import Binding
from textual.geometry import Region

from tui_salvage.ui.notices import Notice, NoticeApp
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture


class KeyBar(Picture):
    """Shows the screen's bindings. Textual's `Footer` mounts a widget for each key, which is too slow."""

    _shown: tuple[Binding, ...] = ()
    _follows_focus = False

    app = getters.app(NoticeApp)

    def __init__(self, grows: bool = False) -> None:
        """On a screen with rows to spare, it `grows` to show the whole of a long notice at once."""
        super().__init__()
        self.grows = grows

    def _read_notice(self) -> None:
        if self.grows:
            notices = self.app.notices
            self.styles.height = len(notices[0].lines(self.app.size.width)) if notices else 1
        self.redraw()

    def on_resize(self) -> None:
        self._read_notice()

    def on_mount(self) -> None:
        self.app.notice_signal.subscribe(self, lambda _: self._read_notice(), immediate=True)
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
        if self.app.notices:
            self._draw_notice(canvas, self.app.notices[0])
        else:
            self._draw_keys(canvas)

    def _draw_notice(self, canvas: Canvas, notice: Notice) -> None:
        lines, ink = notice.lines(canvas.width), f"{'bad' if notice.is_error else 'accent'} bold reverse"
        first = 0 if self.grows else min(self.app.notice_line, len(lines) - 1)
        for y, line in enumerate(lines[first : first + canvas.height]):
            canvas.put(0, y, " " * canvas.width, ink)
            canvas.put(1, y, f"{'!' if notice.is_error and not y else ' '} {line}", ink)
        if len(lines) > canvas.height:
            canvas.right(canvas.width - 1, 0, (f"{first + 1}/{len(lines)}", ink))

    def _draw_keys(self, canvas: Canvas) -> None:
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
        if self.app.notices:
            self.app.end_notice()
        elif isinstance(message.target, Binding):
            self.app.simulate_key(message.target.key)
