"""The panel under the map: numbered choices, a note, or the dice as they fall."""

import re
from collections.abc import Collection, Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from tui_salvage.boarding.state import Roll, is_crew
from tui_salvage.core.chance import Seeded
from tui_salvage.ui.boarding.frames import Frame
from tui_salvage.ui.widgets.canvas import Canvas, Span, fit, fit_list, wrap
from tui_salvage.ui.widgets.dice import Piece, draw_piece, piece_height
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.names import name_of, purpose_name
from tui_salvage.words.boarding.prose import outcome_word

_COLUMNS, _WIDEST_COLUMN = 3, 40
_SENTENCE_END = re.compile(r"(?<=\.)(?<![.:] \d\.) ")
"""Matches the space after a sentence, but not after a member's number, as in "3. Kofi"."""


class Entry(NamedTuple):
    """The click target of a numbered choice."""

    key: int


class Prompt(NamedTuple):
    """What the console asks. Its choices are a list with a `cursor`, or a grid with some `shut`."""

    title: str
    text: str = ""
    choices: Sequence[str] = ()
    cursor: int | None = None
    detail: str = ""
    shut: Collection[int] = ()
    is_numbered: bool = True


class Console(Picture):
    prompt: Prompt | None = None
    status = ""

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.frame = frame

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
        detail = _with_the_rest(prompt, canvas.width - 4)
        last = canvas.height - bool(detail)
        top = 1
        if prompt.text:
            top = canvas.paragraph(
                Region(1, 1, min(100, canvas.width - 2), last - 1 - len(prompt.choices)), prompt.text
            )
        count, cursor = len(prompt.choices), prompt.cursor
        rows = max(1, min(count, last - top) if cursor is not None else ceil(count / _COLUMNS))
        room = canvas.width - 1
        width = room if cursor is not None else min(_WIDEST_COLUMN, room // _COLUMNS)
        first = max(0, min((cursor or 0) - rows // 2, count - rows))
        for place, number in enumerate(range(count) if cursor is None else range(first, first + rows)):
            area = Region(1 + width * (place // rows), top + place % rows, width - 1, 1)
            mark = "► " if number == cursor else f"{number + 1} " if prompt.is_numbered else "  "
            ink = "accent bold reverse" if number == cursor else "muted" if number in prompt.shut else ""
            x = canvas.put(area.x, area.y, mark, ink or "accent bold")
            canvas.put(x, area.y, fit_list(prompt.choices[number], area.right - x), ink)
            canvas.spot(area, Entry(number + 1))
        below = top + min(rows, count)
        if detail:
            lines = min(len(wrap(detail, canvas.width - 2)), max(1, canvas.height - below))
            area = Region(1, canvas.height - lines, canvas.width - 2, lines)
            canvas.sentences(area, _SENTENCE_END.split(detail), "muted")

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


def _with_the_rest(prompt: Prompt, width: int) -> str:
    """The detail, led by whatever of the picked choice does not fit its row."""
    label = "" if prompt.cursor is None else prompt.choices[prompt.cursor]
    rest = label.removeprefix(fit_list(label, width).removesuffix("…")).removeprefix(", ")
    return f"…{rest}. {prompt.detail}".strip() if rest else prompt.detail


def _result(roll: Roll) -> list[Span]:
    if roll.outcome is None:
        return [(str(roll.total), "bold"), (" before armour", "muted")]
    verdict = (f" {outcome_word(roll).upper()} ", f"{'good' if roll.favours_crew else 'bad'} bold reverse")
    total = [(f"{roll.modifier:+} = ", "muted"), (str(roll.total), "bold")]
    return [*total, (f" v {roll.target} ", "muted"), verdict]
