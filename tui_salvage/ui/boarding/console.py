"""The panel under the map: numbered choices, a note, or the dice as they fall."""

import re
from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from tui_salvage.boarding.state import Roll, is_crew
from tui_salvage.core.chance import Seeded
from tui_salvage.ui.boarding.frames import Frame
from tui_salvage.ui.widgets.canvas import Canvas, Span, fit, fit_list, wrap
from tui_salvage.ui.widgets.dice import Piece, draw_piece, piece_height
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.choices import by_letter
from tui_salvage.words.boarding.names import name_of, purpose_name
from tui_salvage.words.boarding.prose import outcome_word

_COLUMN, _FEW_ROWS = 38, 5
_SENTENCE_END = re.compile(r"(?<=\.)(?<! \d\.) ")
"""Matches the space after a sentence, but not after a member's number, as in "3. Kofi"."""


class Entry(NamedTuple):
    """The click target of a numbered choice."""

    key: int


class Prompt(NamedTuple):
    """What the console asks. Choices are picked by their `keys`, or by the arrows if it has a `cursor`."""

    title: str
    text: str = ""
    choices: Sequence[str] = ()
    cursor: int | None = None
    detail: str = ""
    keys: Sequence[int] = range(1, 10)


class Console(Picture):
    prompt: Prompt | None = None
    status = ""

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.frame = frame

    @property
    def room(self) -> int:
        """How many numbered choices fit."""
        return min(9, max(1, self.size.height - 2) * max(1, self.size.width // _COLUMN))

    def draw(self, canvas: Canvas) -> None:
        if self.prompt is None:
            canvas.rule(0)
            self._draw_rolls(canvas)
        else:
            canvas.rule(0, (fit(self.prompt.title, canvas.width - 4), "accent bold"))
            self._draw_prompt(canvas, self.prompt)
        if self.status:
            canvas.right(canvas.width - 1, 0, (f" {self.status} ", "accent"))

    def _draw_prompt(self, canvas: Canvas, prompt: Prompt) -> None:
        last = canvas.height - bool(prompt.detail)
        top = 1
        if prompt.text:
            top = canvas.paragraph(
                Region(1, 1, min(100, canvas.width - 2), last - 1 - len(prompt.choices)), prompt.text
            )
        rows = max(1, last - top)
        if prompt.detail:
            # The fewest rows leave the most for the detail.
            rows = min(rows, max(_FEW_ROWS, ceil(len(prompt.choices) / max(1, canvas.width // _COLUMN))))
        choices = prompt.choices
        if sum(_column_widths(choices, rows)) >= canvas.width:
            choices = [by_letter(choice) for choice in choices]
        starts = _column_starts(_column_widths(choices, rows), canvas.width)
        for number, choice in enumerate(choices):
            left, right = starts[number // rows : number // rows + 2]
            area = Region(left, top + number % rows, right - left - 1, 1)
            is_current = number == prompt.cursor
            mark = "► " if is_current else f"{prompt.keys[number]} "
            x = canvas.put(area.x, area.y, mark, "accent bold reverse" if is_current else "accent bold")
            text = fit_list(choice, area.right - x)
            canvas.put(x, area.y, text, "accent bold reverse" if is_current else "")
            canvas.spot(area, Entry(prompt.keys[number]))
        below = top + min(rows, len(prompt.choices))
        lines = min(len(wrap(prompt.detail, canvas.width - 2)), max(1, canvas.height - below))
        if prompt.detail:
            area = Region(1, canvas.height - lines, canvas.width - 2, lines)
            canvas.sentences(area, _SENTENCE_END.split(prompt.detail), "muted")

    def _draw_rolls(self, canvas: Canvas) -> None:
        x, shaped = 2, canvas.height >= piece_height(shaped=True) + 1
        for roll in self.frame.rolls[-2:]:
            tumble = self.frame.tumble * (roll is self.frame.rolls[-1])
            blur, ink = Seeded(f"blur/{tumble}"), "west" if is_crew(roll.who) else "east"
            for face in roll.faces:
                shown = blur.throw(0, roll.sides) if tumble else face
                x = draw_piece(
                    canvas, x, 1, Piece(f"d{roll.sides}", str(shown), roll.sides), ink, bool(tumble), shaped
                )
            y = 1 + (piece_height(shaped) - 2) // 2
            end = canvas.put(x + 1, y, f"{name_of(self.frame.state, roll.who)}, {purpose_name(roll)}", ink)
            x = max(end, canvas.spans(x + 1, y + 1, [] if tumble else _result(roll)), x + 24) + 2


def _column_widths(choices: Sequence[str], rows: int) -> list[int]:
    return [max(map(len, choices[first : first + rows])) + 4 for first in range(0, len(choices), rows)]


def _column_starts(needs: Sequence[int], width: int) -> list[int]:
    """Each column's left edge, with room in proportion to its needs, and then the right edge."""
    return [1 + (width - 1) * used // max(1, sum(needs)) for used in accumulate(needs, initial=0)]


def _result(roll: Roll) -> list[Span]:
    if roll.outcome is None:
        return [(str(roll.total), "bold"), (" before armour", "muted")]
    verdict = (f" {outcome_word(roll).upper()} ", f"{'good' if roll.favours_crew else 'bad'} bold reverse")
    return [
        (f"{roll.modifier:+} = ", "muted"),
        (str(roll.total), "bold"),
        (f" v {roll.target} ", "muted"),
        verdict,
    ]
