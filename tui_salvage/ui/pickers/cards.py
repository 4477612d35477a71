"""The picker for mods: which drawn card to install and, on a full dashboard, which to replace."""

from collections.abc import Mapping

from textual.geometry import Region

from tui_salvage.engine import Action, Install, State, legal_actions
from tui_salvage.printable import printable
from tui_salvage.ui.pickers.base import OnOption, Picker
from tui_salvage.ui.screen import KeyLabel
from tui_salvage.ui.table.stage import FULL_WIDTH
from tui_salvage.ui.widgets.canvas import HEAVY, ROUND, Canvas, fit, fit_name, wrap
from tui_salvage.words.match.cards import mod_text
from tui_salvage.words.match.names import Cast, mod_name
from tui_salvage.words.match.previews import preview, prompt
from tui_salvage.words.names import counted, sentence

_BACK = "Back to the cards"
_NARROWEST, _WIDEST = 39, 48


class CardPicker(Picker[Action]):
    width = FULL_WIDTH

    def __init__(self, state: State, cast: Cast, start: Action) -> None:
        super().__init__(state, cast)
        assert isinstance(start, Install)
        self.start = start
        self.slots = [a.over for a in legal_actions(state) if isinstance(a, Install) and a.mod == start.mod]
        self.chosen: str | None = None
        self._show_offer(start.mod)

    def _show_offer(self, mod: str) -> None:
        self.chosen = None
        self.options, self.cursor = len(self.state.offer), self.state.offer.index(mod)

    def confirm(self) -> Action | None:
        if self.chosen and self.cursor < len(self.slots):
            return Install(self.chosen, self.slots[self.cursor])
        if self.can_go_back:
            self.go_back()
            return None
        if self.start.over is None:
            return Install(self.state.offer[self.cursor])
        self.chosen = self.state.offer[self.cursor]
        self.options, self.cursor = len(self.slots) + 1, self.slots.index(self.start.over)
        return None

    @property
    def can_go_back(self) -> bool:
        return self.chosen is not None

    def go_back(self) -> Picker[Action]:
        assert self.chosen is not None
        self._show_offer(self.chosen)
        return self

    def key_labels(self) -> Mapping[str, KeyLabel]:
        return {"right": KeyLabel("choose", "←→"), "enter": KeyLabel("replace" if self.chosen else "install")}

    def draw(self, canvas: Canvas) -> None:
        if self.chosen:
            self._draw_slots(canvas, self.chosen)
            return
        in_view = min(self.options, max(2, (canvas.width - 2) // _NARROWEST))
        more = f", card {self.cursor + 1} of {self.options}" * (in_view < self.options)
        self.draw_title(canvas, prompt(self.state) + more)
        first, width = max(0, self.cursor + 1 - in_view), min(_WIDEST, (canvas.width - 2) // in_view)
        for place, key in enumerate(self.state.offer[first : first + in_view]):
            area = Region(1 + place * width, 1, width, min(9, canvas.height - 1))
            self._draw_card(canvas, area, first + place, key)

    def _draw_card(self, canvas: Canvas, area: Region, number: int, key: str) -> None:
        mod, chosen = self.state.components.mods[key], number == self.cursor
        canvas.box(area, HEAVY if chosen else ROUND, "accent bold" if chosen else "line")
        name = fit_name(mod_name(self.state.components, key), area.width - 20)
        title = f"{'►' if chosen else ' '}{number + 1} {name} "
        canvas.put(area.x + 1, area.y, title, "accent bold reverse" if chosen else "bold")
        canvas.right(area.right - 2, area.y, (f" {counted(mod.points, 'point')} ", "loot bold"))
        gap = area.height > 7
        body = area.shrink((1 + gap, 2, 0, 2))  # Long words may take the bottom border, but not the flavour.
        y = canvas.paragraph(body, sentence(f"{mod_text(mod)}."), "bold" if chosen else "")
        if self.start.over is None:
            changes = preview(self.state, Install(key)).detail
            y = canvas.paragraph(Region(body.x, y, body.width, body.bottom - y), changes, "good") + gap
        if len(wrap(flavour := printable(mod.flavour), body.width)) < body.bottom - y:
            canvas.paragraph(Region(body.x, y, body.width, body.bottom - y), flavour, "muted italic")
        canvas.spot(area, OnOption(number))

    def _draw_slots(self, canvas: Canvas, chosen: str) -> None:
        box = self.state.components
        self.draw_title(canvas, f"The dashboard is full. What does {mod_name(box, chosen)} replace?")
        width = (canvas.width - 2) // 3
        labels = [f"{mod_name(box, key)} ({box.mods[key].points})" for key in self.slots if key]
        for number, label in enumerate([*labels, _BACK]):
            area = Region(1 + number % 3 * width, 1 + number // 3, width - 1, 1)
            here = number == self.cursor
            text = fit(f"{'►' if here else ' '}{number + 1} {label} ", area.width)
            canvas.put(area.x, area.y, text, "accent bold reverse" if here else "")
            canvas.spot(area, OnOption(number))
        if self.cursor < len(self.slots) and (over := self.slots[self.cursor]):
            canvas.put(2, 4, fit(f"Gives up: {mod_text(box.mods[over])}.", canvas.width - 3), "muted")
            canvas.put(2, 5, fit(preview(self.state, Install(chosen, over)).detail, canvas.width - 3), "good")
