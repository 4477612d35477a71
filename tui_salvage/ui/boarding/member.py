"""The screen for making one crew member, with a row for each choice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region
from textual.message import Message

from tui_salvage.boarding.catalogue import STATS, Sheet
from tui_salvage.boarding.crew import FLAW_REROLL, CrewError, spread_of
from tui_salvage.printable import printable
from tui_salvage.ui.boarding.recruit import Ledger, Recruit, kit, mix_objection
from tui_salvage.ui.boarding.shop import ShopScreen
from tui_salvage.ui.form import FormScreen, Submit
from tui_salvage.ui.screen import KeyLabel, panel
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.names import STAT_NOTES, goods_name, goods_text

VALUE, VALUE_WIDTH, NOTE = 11, 22, 35

Reading = tuple[str, str]
"""A row's value, and a note on it."""


class Row(Picture, can_focus=True):
    DEFAULT_CSS = "Row { height: 1; }"

    @dataclass
    class Worked(Message):
        change: Callable[[], object]

    def __init__(self, label: str, read: Callable[[], Reading]) -> None:
        super().__init__()
        self.label, self.read = label, read

    def draw(self, canvas: Canvas) -> None:
        value, note = self.read()
        canvas.put(0, 0, f"{' ►'[self.has_focus]} {self.label}", "accent bold" * self.has_focus)
        self.draw_value(canvas, printable(value), "accent bold reverse" if self.has_focus else "bold")
        canvas.paragraph(Region(NOTE, 0, canvas.width - NOTE, canvas.height), printable(note), "muted")

    def draw_value(self, canvas: Canvas, value: str, ink: str) -> None:
        raise NotImplementedError


class Dial(Row):
    """A row whose value is changed by Left and Right."""

    BINDINGS = [
        Binding("left", "turn(-1)"),
        Binding("right,space", "turn(1)", "change", key_display="←→"),
    ]

    def __init__(self, label: str, read: Callable[[], Reading], turn: Callable[[int], None]) -> None:
        super().__init__(label, read)
        self.turn = turn

    def draw_value(self, canvas: Canvas, value: str, ink: str) -> None:
        inner = VALUE_WIDTH - 4
        canvas.put(VALUE, 0, f"◄ {fit(value, inner):^{inner}} ►", ink)
        canvas.spot(Region(VALUE, 0, VALUE_WIDTH, 1), 1)
        canvas.spot(Region(VALUE, 0, 2, 1), -1)

    def action_turn(self, by: int) -> None:
        self.post_message(self.Worked(partial(self.turn, by)))

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        if isinstance(message.target, int):
            self.action_turn(message.target)


class Button(Row):
    BINDINGS = [
        Binding("enter", "press", "press"),
        Binding("right,space", "press"),
    ]

    def __init__(self, label: str, read: Callable[[], Reading], press: Callable[[], object]) -> None:
        super().__init__(label, read)
        self.press = press

    def draw_value(self, canvas: Canvas, value: str, ink: str) -> None:
        canvas.put(VALUE, 0, f"[ {value:^{VALUE_WIDTH - 4}} ]", ink)
        canvas.spot(Region(VALUE, 0, VALUE_WIDTH, 1), self.label)

    def action_press(self) -> None:
        self.post_message(self.Worked(self.press))

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        if message.target:
            self.action_press()


class MemberScreen(FormScreen):
    """The form for one recruit. Changes apply at once, so there is nothing to confirm or to lose."""

    AUTO_FOCUS = "Dial"
    help_page = "crew"
    labels = {"escape": KeyLabel("done")}
    DEFAULT_CSS = """
    MemberScreen .tall { height: 2; }
    MemberScreen .taller { height: 3; }
    MemberScreen Submit { height: 1; }
    """

    def __init__(self, number: int, recruit: Recruit, others: Sequence[Sheet]) -> None:
        super().__init__()
        self.number, self.recruit, self.others, self.catalogue = number, recruit, others, recruit.catalogue
        self.ledger = Ledger(recruit)

    def compose(self) -> ComposeResult:
        recruit = self.recruit
        with panel(f"Member {self.number}", "wide full"):
            yield Button("Name", lambda: (recruit.plan.name, "Roll another, for free."), self._rename)
            yield Dial("Class", self._class, recruit.turn_class).add_class("taller")
            yield Dial("Stats", self._method, recruit.turn_method)
            for number, stat in enumerate(STATS):
                yield Dial(f"  {stat}", partial(self._stat, number), partial(recruit.turn_stat, number))
            yield Dial("Skill", self._skill, recruit.turn_skill)
            yield Dial("Issued", self._free_gear, recruit.turn_free_gear).add_class("tall")
            yield Button("Flaw", self._flaw, recruit.reroll_flaw).add_class("tall")
            yield Button("Gear", lambda: ("Shop", kit(recruit)), self._shop).add_class("tall")
            yield Submit("Done")
            yield self.ledger

    def _class(self) -> Reading:
        role = self.catalogue.classes[self.recruit.plan.role]
        facts = [role.text, f"Debt cap {role.debt_cap}cr."]
        facts += [f"Has a {goods_name(self.catalogue, key)}." for key in role.gear]
        if rank := role.effects.get("engineering"):
            facts.append(f"Engineering {rank}.")
        return role.name, " ".join(filter(None, facts))

    def _method(self) -> Reading:
        plan = self.recruit.plan
        if not plan.rolled and (spread := spread_of(plan.stats)):
            return " ".join(f"{stat:+}" for stat in spread), "In any order."
        return "Rolled", "Once, and in order."

    def _stat(self, number: int) -> Reading:
        return f"{self.recruit.plan.stats[number]:+}", STAT_NOTES[STATS[number]]

    def _skill(self) -> Reading:
        skill = self.catalogue.skills[self.recruit.plan.skill]
        return skill.name, skill.text

    def _free_gear(self) -> Reading:
        key = self.recruit.plan.free_gear
        return goods_name(self.catalogue, key), goods_text(self.catalogue, key)

    def _flaw(self) -> Reading:
        flaw = self.catalogue.flaws[self.recruit.plan.flaw]
        return flaw.name, f"{flaw.text} Roll another for {FLAW_REROLL}cr of debt."

    def _rename(self) -> None:
        self.recruit.rename([self.recruit.plan.name, *(sheet.name for sheet in self.others)])

    def _shop(self) -> None:
        self.app.push_screen(ShopScreen(self.recruit))

    def on_screen_resume(self) -> None:
        self._show()

    def on_row_worked(self, message: Row.Worked) -> None:
        try:
            message.change()
        except CrewError as error:
            self._show(f"not done: {error}")
        else:
            self._show()

    def _show(self, refusal: str | None = None) -> None:
        for row in self.query(Row):
            row.redraw()
        self.ledger.show(
            refusal
            or self.recruit.objection
            or mix_objection(self.catalogue, [*self.others, self.recruit.sheet])
        )
