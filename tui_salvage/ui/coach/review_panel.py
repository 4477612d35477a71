"""The coach's review: the game's story, a graph with a comment, and a sheet of skill and luck."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from textual.geometry import Region

from tui_salvage.ai.coach.review import Comment, account, winning_chances
from tui_salvage.engine import Install, Move, Step
from tui_salvage.engine.board import SEATS
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.screen import KeyLabel
from tui_salvage.ui.table.stage import FULL_WIDTH, Act
from tui_salvage.ui.widgets.canvas import Canvas, Span, fit, wrap
from tui_salvage.ui.widgets.chart import draw_balance
from tui_salvage.words.match.cards import mod_text
from tui_salvage.words.match.coaching import criticism, dice_verdict, review_sheet
from tui_salvage.words.match.ending import verdict
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.names import Cast, mod_name
from tui_salvage.words.match.summary import game_story
from tui_salvage.words.names import counted, percent, sentence

SIGNS = {"doubtful": "?", "mistake": "!", "blunder": "X"}
_KEY = "  ".join(f"{sign} {grade}" for grade, sign in SIGNS.items())
_WORDS_ROWS, _HEADING_WIDTH, _SHEET_WIDTH = 4, 18, 60


_AXIS, _SCALED_HEIGHT = 5, 8


class Moment(NamedTuple):
    """What the pointer finds on the graph: the position after so many decisions."""

    decisions: int


class Graph(NamedTuple):
    """One seat's `chances` in the positions judged so far. `rounds` has the round of each decision."""

    chances: Mapping[int, float]
    rounds: Sequence[int]
    said: Iterable[Comment]
    seat: int

    def draw(self, canvas: Canvas, area: Region, at: int | None) -> None:
        """A lead rises from the 50% line in the leader's colour, or hangs from it. A tall one has scales."""
        has_scales = area.height >= _SCALED_HEIGHT
        rows = (area.height - 2 * has_scales) // 2 * 2
        plot = Region(area.x + _AXIS, area.y + has_scales, area.width - _AXIS, rows)
        columns, middle = self._columns(plot.width), plot.y + rows // 2 - 1
        lines = {plot.y - 1: "100%", middle: "50%", plot.bottom - 1: "0%"} if has_scales else {middle: "50%"}
        for y, label in lines.items():
            canvas.right(plot.x - 1, y, (label, "muted"))
            canvas.put(plot.x, y, "_" * plot.width, "line")
        above, below = SEAT_INKS[self.seat], SEAT_INKS[1 - self.seat]
        for x in range(plot.width):
            number = bisect_right(columns, x) - 1
            canvas.spot(Region(plot.x + x, plot.y, 1, rows), Moment(number))
            if number in self.chances:
                draw_balance(canvas, plot, x, self.chances[number], above, below)
        if has_scales:
            canvas.put(area.x, plot.bottom, "Round", "muted")
            for round in sorted(set(self.rounds))[1::2]:
                canvas.put(plot.x + columns[self.rounds.index(round)], plot.bottom, str(round), "muted")

        def mark(number: int, signs: str, ink: str) -> None:
            """Put a sign in the half of its column that the graph leaves empty."""
            is_below = self.chances.get(bisect_right(columns, columns[number]) - 1, 1) >= 0.5
            canvas.put(plot.x + columns[number], middle + is_below, signs[-is_below], ink)
            canvas.spot(Region(plot.x + columns[number], plot.y, 1, rows), Moment(number))

        for comment in sorted(self.said, key=lambda comment: comment.cost):
            if comment.grade:
                mark(comment.number, SIGNS[comment.grade], f"{SEAT_INKS[comment.state.actor]} bold")
        if at is not None:
            mark(min(at, len(self.rounds)), "▼▲", "accent bold")

    def _columns(self, width: int) -> list[int]:
        """Where each position starts. Every round is as wide, and the last position has the last columns."""
        sizes = [len(list(decisions)) for _, decisions in groupby(self.rounds)]
        times = [past + part / size for past, size in enumerate(sizes) for part in range(size)]
        return [int(time / len(sizes) * (width - 2)) for time in times] + [(width - 2) * bool(times)]


class ReviewPanel(Act):
    """It speaks of the decision that is about to be made on the table, so that it can be tried again."""

    width, height = FULL_WIDTH, 10
    page: Literal["story", "sheet"] | None = None
    """What it shows on the whole table, in place of a decision."""

    def __init__(self, steps: Sequence[Step], cast: Cast) -> None:
        self.steps, self.cast = steps, cast
        self.said: dict[int, Comment] = {}
        self.decisions = sum(step.action is not None for step in steps)
        self.at = 0
        self.seat = cast.you or 0

    @property
    def is_complete(self) -> bool:
        return len(self.said) == self.decisions

    @property
    def comment(self) -> Comment | None:
        return self.said.get(self.at)

    def next_mistake(self) -> int | None:
        """The step of the next mistake, wrapping round. Against a bot, only the person's own count."""
        graded = sorted(n for n, c in self.said.items() if c.grade and self.cast.you in (None, c.state.actor))
        first = self.at if self.page == "story" else self.at + 1
        return next((number for number in graded if number >= first), graded[0] if graded else None)

    def key_labels(self) -> Mapping[str, KeyLabel]:
        no_room = dict.fromkeys(("left", "down", "home", "end"), KeyLabel())
        if self.page:
            no_room |= dict.fromkeys("pe", KeyLabel())
        return {"enter": KeyLabel("next mistake"), "right": KeyLabel("step", "←→"), **no_room}

    def lit(self) -> Collection[Subject]:
        best = self.comment.best.action if self.comment and self.comment.grade else None
        return (OnMap(best.to),) if isinstance(best, Move) else ()

    def draw(self, canvas: Canvas) -> None:
        if self.page == "sheet" and self.is_complete:
            self._draw_sheet(canvas)
            return
        first_players = winning_chances(self.steps, self.said)
        chances = {number: 1 - odds if self.seat else odds for number, odds in first_players.items()}
        rounds = [step.state.round for step in self.steps[: self.decisions]]
        graph = Graph(chances, rounds, self.said.values(), self.seat)
        title, status = sentence(f"{self.cast.whose(self.seat)} chances"), _KEY
        if self.page:
            top = self._draw_story(canvas)
            graph.draw(canvas, Region(1, top + 1, canvas.width - 2, canvas.height - top - 1), None)
        else:
            top, title = 0, title + (f" {percent(chances[self.at])}" if self.at in chances else "")
            status += f"  decision {min(self.at + 1, self.decisions)}/{self.decisions}"
            rows = self._words(canvas.width - 2, canvas.height - 1)
            # On a low stage, the graph gives way to a long reason.
            height = min(max(2, canvas.height - 1 - _WORDS_ROWS), canvas.height - 1 - len(rows)) // 2 * 2
            if height > 0:
                graph.draw(canvas, Region(1, 1, canvas.width - 2, height), self.at)
            for y, row in enumerate(rows, start=1 + max(0, height)):
                canvas.put(1, y, *row)
        canvas.rule(top, (title, "accent bold"))
        status = status if self.is_complete else f"thinking, {len(self.said)} of {self.decisions}"
        canvas.right(canvas.width - 1, top, (f" {status} ", "accent"))

    def _draw_story(self, canvas: Canvas) -> int:
        """Draw the result and the story's three lines, and return the row after them."""
        end, y = self.steps[-1].state, 2
        canvas.rule(0, (verdict(end, self.cast), "bold"))
        if not self.is_complete:
            canvas.put(2, y, "The coach is going over the game.", "muted")
            return y + 4
        for heading, line in game_story(self.steps, self.said, self.cast).items():
            canvas.put(2, y, heading, "accent bold")
            y = canvas.paragraph(Region(2 + _HEADING_WIDTH, y, canvas.width - 3 - _HEADING_WIDTH, 3), line)
        return y + 1

    def _words(self, width: int, height: int) -> list[Span]:
        """The rows on the decision in view: any mods on offer, the verdict, and the reasons that fit."""
        state, rows = self.steps[self.at].state, list[Span]()
        if not self.comment:
            return [(verdict(state, self.cast), "bold")] if state.result else []
        for key in state.offer:
            mod, taken = state.components.mods[key], self.comment.played.action
            is_taken = isinstance(taken, Install) and taken.mod == key
            card = f"{mod_name(state.components, key)}, {counted(mod.points, 'point')}: {mod_text(mod)}"
            rows.append((fit(f"{'►' if is_taken else ' '} {card}", width), "accent" if is_taken else "muted"))
        told, *why = criticism(self.comment, self.cast)
        ink = "" if not why else "accent" if self.comment.grade == "doubtful" else "bad bold"
        rows += [(row, ink) for row in wrap(told, width)]
        while len(rows) + len(wrap(" ".join(why), width)) > height and len(why) > 1:
            why.pop()
        return rows + [(row, "") for row in wrap(" ".join(why), width) if row]

    def _draw_sheet(self, canvas: Canvas) -> None:
        accounts = [account(self.steps, self.said, seat) for seat in SEATS]
        rows, x = list(review_sheet(accounts, self.cast)), (canvas.width - _SHEET_WIDTH) // 2
        top = max(0, (canvas.height - len(rows) - 4) // 2)
        for y, row in enumerate(rows, start=top):
            canvas.put(x, y, row, "bold" if y == top else "" if row.startswith(" ") else "accent bold")
        canvas.put(x, top, "Skill and luck", "bold")
        area = Region(x, min(top + len(rows) + 1, canvas.height - 3), _SHEET_WIDTH, 3)
        canvas.paragraph(area, dice_verdict(accounts, self.cast), "bold")
