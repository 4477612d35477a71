"""A few sentences on the stage, with the table still in view: a note, or a rival's offer to concede."""

from collections.abc import Collection, Mapping

from textual.geometry import Region

from tui_salvage.engine import State
from tui_salvage.ui.pickers.base import OnOption, Picker
from tui_salvage.ui.screen import KeyLabel
from tui_salvage.ui.table.stage import FULL_WIDTH, ROOMY_STAGE
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.words.match.ending import EITHER_WAY, offer_to_concede
from tui_salvage.words.match.inspection import Subject
from tui_salvage.words.match.names import Cast


class Note(Picker[bool]):
    width = FULL_WIDTH

    def __init__(
        self,
        state: State,
        cast: Cast,
        heading: str,
        text: str,
        about: Collection[Subject] = (),
        then: str = "go on",
    ) -> None:
        super().__init__(state, cast)
        self.heading, self.text, self.about, self.then = heading, text, about, then
        self.labels = {"enter": KeyLabel(then)}

    def confirm(self) -> bool:
        return True

    def lit(self) -> Collection[Subject]:
        return self.about

    def draw(self, canvas: Canvas) -> None:
        canvas.rule(0, (self.heading, "accent bold"))
        top = 1 + (canvas.height >= ROOMY_STAGE)
        width = min(FULL_WIDTH, canvas.width - 4)
        y = canvas.paragraph(Region(2, top, width, canvas.height - top - 1), self.text)
        canvas.put(2, min(y + 1, canvas.height - 1), f"► Enter: {self.then} ", "accent bold reverse")
        canvas.spot(Region(0, 0, canvas.width, canvas.height), OnOption(0))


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
