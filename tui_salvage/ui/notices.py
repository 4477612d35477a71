"""Passing messages. The footer shows them in place of its keys, where they cover nothing of the game."""

from collections import deque
from typing import Any, NamedTuple

from textual import events
from textual.app import App
from textual.notifications import SeverityLevel
from textual.signal import Signal
from textual.timer import Timer

from tui_salvage.ui.widgets.canvas import wrap

SECONDS_A_LINE = 5.0
_MARGINS = 10
"""Columns for the mark before a line, and the count after it."""


class Notice(NamedTuple):
    text: str
    is_error: bool

    def lines(self, width: int) -> list[str]:
        return wrap(" ".join(self.text.splitlines()), max(80, width) - _MARGINS)


class NoticeApp(App[None]):
    """Shows notices one by one, a line at a time. An error stays its full time; a key ends any other."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.notices: deque[Notice] = deque()
        """The first is in view."""
        self.notice_line = 0
        self.notice_signal: Signal[None] = Signal(self, "notice")
        self._notice_timer: Timer | None = None

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Queue a notice, in place of Textual's toast. It is plain text, and its length sets its time."""
        notice = Notice(message, severity == "error")
        if notice not in self.notices:
            self.notices.append(notice)
            if len(self.notices) == 1 and self.is_running:
                self._show_line(0)

    def on_mount(self) -> None:
        self._show_line(0)

    async def on_event(self, event: events.Event) -> None:
        is_key = isinstance(event, events.Key) and not event.is_forwarded
        if is_key and self.notices and not self.notices[0].is_error:
            self.end_notice()
        await super().on_event(event)

    def end_notice(self) -> None:
        self.notices.popleft()
        self._show_line(0)

    def _show_line(self, line: int) -> None:
        if self._notice_timer:
            self._notice_timer.stop()
        self.notice_line = line
        self._notice_timer = self.set_timer(SECONDS_A_LINE, self._read_on) if self.notices else None
        self.notice_signal.publish(None)

    def _read_on(self) -> None:
        if self.notices and self.notice_line + 1 < len(self.notices[0].lines(self.size.width)):
            self._show_line(self.notice_line + 1)
        elif self.notices:
            self.end_notice()
