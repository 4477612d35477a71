"""Answering a rival's offer to concede, with the table still in view."""

from collections.abc import Mapping

from textual.geometry import Region

from tui_salvage.ui.pickers.base import OnOption, Picker
from tui_salvage.ui.screen import KeyLabel
from tui_salvage.ui.table.stage import FULL_WIDTH
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.words.match.ending import EITHER_WAY, offer_to_concede

_ANSWERS = ("Play on", "Accept the win")


class OfferPicker(Picker[bool]):
    """Asks whether to accept the offer, and returns True if so."""

    width = FULL_WIDTH
    options = len(_ANSWERS)

    def confirm(self) -> bool:
        return bool(self.cursor)

    def key_labels(self) -> Mapping[str, KeyLabel]:
        return {"down": KeyLabel("choose", "↑↓"), "enter": KeyLabel(_ANSWERS[self.cursor].lower())}

    def draw(self, canvas: Canvas) -> None:
        canvas.rule(0, (f" {offer_to_concede(self.state, self.cast)} ", "accent bold reverse"))
        text = f"{EITHER_WAY} The offer stays in the menu while your chances stay as good."
        top = canvas.paragraph(Region(2, 1, canvas.width - 4, 3), text)
        for number, answer in enumerate(_ANSWERS):
            chosen = number == self.cursor
            label = f"{'►' if chosen else ' '}{number + 1} {answer} "
            canvas.put(1, top + number, label, "accent bold reverse" if chosen else "accent")
            canvas.spot(Region(0, top + number, canvas.width, 1), OnOption(number))
