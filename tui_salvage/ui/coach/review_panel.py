"""The coach's review: a graph with a comment on the stage, and a sheet of skill and luck."""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region, clamp

from tui_salvage.ai.coach.review import Comment, account, winning_chances
from tui_salvage.engine import Install, Move, Step
from tui_salvage.engine.board import SEATS
from tui_salvage.ui.coach.review_graph import SIGNS, Graph
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.screen import BACK_KEYS, KeyLabel, SalvageScreen
from tui_salvage.ui.table.stage import FULL_WIDTH, Act
from tui_salvage.ui.widgets.canvas import HEAVY, ROUND, Canvas, fit
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.match.cards import mod_text
from tui_salvage.words.match.coaching import criticism, dice_verdict, review_sheet
from tui_salvage.words.match.ending import verdict
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.names import Cast, mod_name
from tui_salvage.words.names import counted, percent, sentence

_KEY = "  ".join(f"{sign} {grade}" for grade, sign in SIGNS.items())
_TALL = 10
"""On a stage of fewer rows, the graph takes them all and the words stand beside it."""
_CARDS_WIDTH, _LEAST_GRAPH_WIDTH = 72, 24


class ReviewPanel(Act):
    """It speaks of the decision that is about to be made on the table, so that it can be tried again."""

    width = FULL_WIDTH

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
        return next((number for number in graded if number > self.at), graded[0] if graded else None)

    def key_labels(self) -> Mapping[str, KeyLabel]:
        no_room = dict.fromkeys(("left", "down", "home", "end"), KeyLabel())
        return {"enter": KeyLabel("next mistake"), "right": KeyLabel("step", "←→"), **no_room}

    def lit(self) -> Collection[Subject]:
        best = self.comment.best.action if self.comment and self.comment.grade else None
        return (OnMap(best.to),) if isinstance(best, Move) else ()

    def draw(self, canvas: Canvas) -> None:
        first_players = winning_chances(self.steps, self.said)
        chances = {number: 1 - odds if self.seat else odds for number, odds in first_players.items()}
        now = f" {percent(chances[self.at])}" if self.at in chances else ""
        canvas.rule(0, (sentence(f"{self.cast.whose(self.seat)} chances{now}"), "accent bold"))
        decisions = self.decisions
        status = (
            f"{_KEY}  decision {min(self.at + 1, decisions)}/{decisions}"
            if self.is_complete
            else f"thinking, {len(self.said)} of {decisions}"
        )
        canvas.right(canvas.width - 1, 0, (f" {status} ", "accent"))

        body = Region(1, 1, canvas.width - 2, canvas.height - 1)
        graph = Graph(chances, len(self.steps), list(self.said.values()), self.seat)
        has_cards = self.comment is not None and isinstance(self.comment.played.action, Install)
        if canvas.height >= _TALL:
            picture, words = body.split_horizontal(-4)
        elif has_cards:
            picture, words = body.split_horizontal(-3)
        else:
            picture, words = body.split_vertical(body.width - clamp(body.width - 28, 36, 60))
            words = words.shrink((0, 0, 0, 2))
        if has_cards:
            has_both = picture.height > 4 and picture.width >= _CARDS_WIDTH + _LEAST_GRAPH_WIDTH
            picture, cards = picture.split_vertical((picture.width - _CARDS_WIDTH) * has_both)
            self._draw_cards(canvas, cards.shrink((0, 0, 0, 2 * has_both)))
        if picture.width:
            graph.draw(canvas, picture, self.at)
        self._draw_words(canvas, words)

    def _draw_words(self, canvas: Canvas, area: Region) -> None:
        end = self.steps[self.at].state
        if not self.comment:
            canvas.paragraph(area, verdict(end, self.cast) if end.result else "")
            return
        told, *why = criticism(self.comment, self.cast)
        ink = "" if not why else "accent" if self.comment.grade == "doubtful" else "bad bold"
        y = canvas.paragraph(area, told, ink)
        canvas.sentences(Region(area.x, y, area.width, area.bottom - y), why)

    def _draw_cards(self, canvas: Canvas, area: Region) -> None:
        """The mods that were drawn, and which one was taken. A low area has no room for borders."""
        assert self.comment is not None
        state, taken = self.comment.state, self.comment.played.action
        width = min(48, area.width // 2)
        for number, key in enumerate(state.offer):
            mod, is_taken = state.components.mods[key], isinstance(taken, Install) and taken.mod == key
            card = Region(area.x + number * width, area.y, width - 1, min(7, area.height))
            border, ink = (HEAVY, "accent bold") if is_taken else (ROUND, "line")
            has_floor = card.height > 3
            if has_floor:
                canvas.box(card, border, ink)
            else:
                for y in range(card.y, card.bottom):
                    canvas.put(card.x, y, border.down, ink)
            points = f" {counted(mod.points, 'point')} "
            name = fit(mod_name(state.components, key), card.width - len(points) - 7)
            canvas.put(
                card.x + 1, card.y, f"{'►' * is_taken} {name} ", f"{ink} reverse" if is_taken else "bold"
            )
            canvas.right(card.right - 1, card.y, (points, "loot bold"))
            canvas.paragraph(card.shrink((1, 2, has_floor, 2)), sentence(f"{mod_text(mod)}."))


class Sheet(Picture):
    def __init__(self, review: ReviewPanel) -> None:
        super().__init__()
        self.cast = review.cast
        self.accounts = [account(review.steps, review.said, seat) for seat in SEATS]

    def draw(self, canvas: Canvas) -> None:
        canvas.put(0, 0, "Skill and luck", "bold")
        ends = (canvas.width - 14, canvas.width)
        for seat in SEATS:
            name = fit(f"{ARROWS[seat]} {self.cast.names[seat]}", 13)
            canvas.right(ends[seat], 0, (name, f"{SEAT_INKS[seat]} bold"))
        rows = review_sheet(self.accounts)
        for y, (heading, *figures) in enumerate(rows, start=1):
            canvas.put(2 * bool(figures[0]), y, heading, "muted" if figures[0] else "accent bold")
            for seat in SEATS:
                canvas.right(ends[seat], y, (figures[seat], ""))
        canvas.paragraph(
            Region(0, min(len(rows) + 2, canvas.height - 3), canvas.width, 3),
            dice_verdict(self.accounts, self.cast),
            "bold",
        )


class SheetScreen(SalvageScreen[None]):
    help_page = "review"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(BACK_KEYS, "dismiss", "back"),
        Binding("enter,s", "dismiss"),
    ]

    def __init__(self, review: ReviewPanel) -> None:
        super().__init__()
        self.review = review

    def compose(self) -> ComposeResult:
        yield Sheet(self.review)
        yield KeyBar()
