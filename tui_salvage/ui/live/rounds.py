"""The dialog that asks which round of a replay to jump to."""

from collections.abc import Mapping

from textual import events

from tui_salvage.ui.widgets.menu import Dialog, Menu


class RoundDialog(Dialog):
    """Answers with the number of a step. A round is chosen from the list, or by typing its number."""

    def __init__(self, starts: Mapping[int, int], last: int) -> None:
        """Offer the rounds in `starts`, which has the first step of each."""
        rounds = {str(start): f"Round {round}" for round, start in starts.items() if start}
        super().__init__(
            "Jump to", "Choose, or type a round.", {"0": "Start", str(last + 1): "End", **rounds}
        )
        self.starts, self.end = starts, last + 1
        self._typed = ""

    def on_key(self, event: events.Key) -> None:
        if not (event.character and event.character.isdecimal()):
            self._typed = ""
            return
        # One digit more than the last round has starts another number.
        is_full = len(self._typed) >= max(2, len(str(max(self.starts))))
        self._typed = event.character if is_full else self._typed + event.character
        wanted = int(self._typed)
        step = min((start for round, start in self.starts.items() if round >= wanted), default=self.end)
        self.query_one(Menu).point_to(str(step))
