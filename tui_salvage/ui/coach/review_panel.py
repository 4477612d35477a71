"""The coach's review: the game's story, a graph with a comment, and a sheet of skill and luck."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from textual.geometry import Region

from tui_salvage.ai.coach.review import Comment, account, winning_chances
from tui_salvage.engine import Install, Move, Step
from tui_salvage.engine.board import SEATS
from tui_salvage.ui.coach.review_graph import SIGNS, Graph
from tui_salvage.ui.screen import KeyLabel
from tui_salvage.ui.table.stage import FULL_WIDTH, Act
from tui_salvage.ui.widgets.canvas import Canvas, Span, fit, wrap
from tui_salvage.words.match.cards import mod_text
from tui_salvage.words.match.coaching import criticism, dice_verdict, review_sheet
from tui_salvage.words.match.ending import verdict
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.names import Cast, mod_name
from tui_salvage.words.match.summary import game_story
from tui_salvage.words.names import counted, percent, sentence

_KEY = "  ".join(f"{sign} {grade}" for grade, sign in SIGNS.items())
_WORDS_ROWS, _HEADING_WIDTH, _SHEET_WIDTH = 4, 18, 60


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
