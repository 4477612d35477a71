"""The panes of the debrief: the verdict, and a card for each member."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from textual.geometry import Region, Size

from tui_salvage.boarding.debrief import Debrief
from tui_salvage.boarding.rules import Step
from tui_salvage.printable import printable
from tui_salvage.ui.boarding.sprites import GLYPH, LARGE, Look, look_of, stamp
from tui_salvage.ui.widgets.canvas import Canvas, Span, fit, wrap
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding import describe
from tui_salvage.words.boarding.knowledge import Knowledge, Thing
from tui_salvage.words.boarding.names import item_name
from tui_salvage.words.boarding.prose import marksmanship
from tui_salvage.words.names import listed

CARD_WIDTH = 39
"""The least width of a member's card."""
_FRAME = Size(LARGE.width + 5, 2)
"""The columns and rows of a card that its border and picture take up."""


class JobBanner(Picture):
    def __init__(self, known: Knowledge, result: Debrief, is_graded: bool) -> None:
        super().__init__()
        self.known, self.result, self.is_graded = known, result, is_graded

    def rows(self, width: int) -> list[Span]:
        tally = [(row, "muted") for row in wrap(describe.job_tally(self.known, self.result), width)]
        pay = [(row, "loot") for row in wrap(describe.pay_summary(self.result), width)]
        pay += [
            (row, "accent bold") for row in wrap(describe.grade_summary(self.result), width) if self.is_graded
        ]
        ink = f"{'good' if self.result.success else 'bad'} bold reverse"
        return [(describe.job_verdict(self.known.state, self.result).center(width), ink), *tally, *pay]

    def draw(self, canvas: Canvas) -> None:
        for y, row in enumerate(self.rows(canvas.width)):
            canvas.centre(0, y, canvas.width, row)


class _Card(NamedTuple):
    """One member's report card. `facts` are always shown, and `extras` where there is room."""

    name: str
    role: str
    look: Look
    pay: str
    facts: Sequence[Span]
    extras: Sequence[Span]


def _wrapped(spans: Sequence[Span], card_width: int) -> list[Span]:
    return [(row, ink) for text, ink in spans for row in wrap(text, card_width - _FRAME.width)]


def _cards(steps: Sequence[Step], result: Debrief) -> list[_Card]:
    state, cards = steps[-1].state, []
    catalogue = state.catalogue
    for member, report in zip(state.crew, result.reports, strict=True):
        name, wounds, loot, money = describe.member_report(state, report)
        is_hurt = report.was_downed or report.is_dead
        look = look_of(catalogue, Thing("downed" if is_hurt else "standing", member))
        facts = [(wounds, "bad" if is_hurt else ""), (f"{loot or 'No loot'}.", "loot" if loot else "muted")]
        extras = [marksmanship(steps, member.id)]
        if not report.is_dead:
            gear = listed([item_name(catalogue, item) for item in report.sheet.gear])
            extras += [f"Owes {report.sheet.debt}cr.", f"Has {gear or 'no gear'}."]
        role = printable(catalogue.classes[member.sheet.role].name)
        portrait = tuple(row.replace(member.id, " ") for row in look.large)
        look = replace(look, large=portrait, ink="muted" if report.is_dead else "west bold")
        cards.append(_Card(name, role, look, money, facts, [(extra, "muted") for extra in extras]))
    return cards


class Reports(Picture):
    def __init__(self, steps: Sequence[Step], result: Debrief) -> None:
        super().__init__()
        self.cards = _cards(steps, result)

    def _card_rows(self, width: int) -> list[list[_Card]]:
        """The cards in rows, two abreast if there is room."""
        columns = 2 if width >= 2 * CARD_WIDTH else 1
        return [self.cards[first : first + columns] for first in range(0, len(self.cards), columns)]

    def heights(self, width: int) -> list[int]:
        """The least height of each row of cards."""
        return [
            _FRAME.height
            + max(LARGE.height, *(len(_wrapped(card.facts, width // len(shelf))) for card in shelf))
            for shelf in self._card_rows(width)
        ]

    def draw(self, canvas: Canvas) -> None:
        heights, y = self.heights(canvas.width), 0
        spare = (canvas.height - sum(heights)) // len(heights)
        for shelf, height in zip(self._card_rows(canvas.width), heights, strict=True):
            width = canvas.width // len(shelf)
            for column, card in enumerate(shelf):
                self._draw_card(canvas, Region(column * width, y, width, height + spare), card)
            y += height + spare

    def _draw_card(self, canvas: Canvas, area: Region, card: _Card) -> None:
        canvas.box(area)
        name = (f" {fit(card.name, area.width // 3)}", card.look.ink)
        canvas.spans(area.x + 2, area.y, [name, (f" {card.role} ", "muted")])
        canvas.right(area.right - 1, area.bottom - 1, (f" Paid {fit(card.pay, area.width - 9)} ", "loot"))
        picture, words = area.shrink((1, 2, 1, 2)).split_vertical(LARGE.width + 1)
        rows = card.look.rows(GLYPH if self.is_ascii else LARGE)
        stamp(canvas, Region(*picture.offset, *LARGE), rows, card.look.ink)
        lines = _wrapped(card.facts, area.width)
        for extra in card.extras:
            if len(more := lines + _wrapped([extra], area.width)) <= words.height:
                lines = more
        for y, line in zip(words.line_range, lines, strict=False):
            canvas.put(words.x, y, *line)
