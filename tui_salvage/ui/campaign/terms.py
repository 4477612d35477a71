"""Explains each of the campaign's terms to a player once, where they first meet it."""

from collections.abc import Iterable

from tui_salvage.ui.shell import Shell
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.campaign.names import explanation, new_terms

_MARK = "term: "
"""Marks a term among the tips that the player has seen."""


def unexplained(app: Shell, texts: Iterable[str]) -> list[str]:
    return new_terms(
        texts, [tip.removeprefix(_MARK) for tip in app.settings.tips_seen if tip.startswith(_MARK)]
    )


def remember(app: Shell, terms: Iterable[str]) -> None:
    seen = app.settings.tips_seen
    if new := [_MARK + term for term in terms if _MARK + term not in seen]:
        app.change_settings(tips_seen=(*seen, *new))


class NewTerms(Picture):
    """A line for each term that is new on the page. Those with no room wait until they next appear."""

    terms: tuple[str, ...] = ()

    @property
    def shown(self) -> tuple[str, ...]:
        return self.terms[: self.size.height]

    def draw(self, canvas: Canvas) -> None:
        for y, term in enumerate(self.shown):
            name, _, meaning = explanation(term).partition(":")
            canvas.spans(1, y, [(f"{name}:", "accent"), (meaning, "muted")])
