"""The panel with a recruit's debt, slots and vitals, and any rule that they break."""

from textual.geometry import Region

from tui_salvage.boarding.catalogue import profile
from tui_salvage.ui.boarding.recruit import Recruit
from tui_salvage.ui.widgets.canvas import Canvas, Span
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.names import goods_name
from tui_salvage.words.names import sentence


def limits(recruit: Recruit) -> list[Span]:
    """A recruit's debt against the cap, and the slots in use."""
    sheet = recruit.sheet
    numbers, cap = profile(recruit.catalogue, sheet), recruit.catalogue.classes[sheet.role].debt_cap
    return [
        (f"Debt {sheet.debt} of {cap}cr", "bad bold" if sheet.debt > cap else "loot"),
        ("  ", ""),
        (
            f"Slots {numbers.slots - numbers.free_slots} of {numbers.slots}",
            "bad bold" if numbers.free_slots < 0 else "loot",
        ),
    ]


def vitals(recruit: Recruit) -> str:
    numbers = profile(recruit.catalogue, recruit.sheet)
    armour = numbers.effects["armour"]
    return f"HP {numbers.max_hp}  Move {numbers.move}  Armour {armour}  Stress limit {numbers.stress_limit}"


def kit(recruit: Recruit) -> str:
    sheet = recruit.sheet
    suit = goods_name(recruit.catalogue, sheet.suit) if sheet.suit else "No suit"
    return ", ".join([suit, *(goods_name(recruit.catalogue, item.key) for item in sheet.gear)])


def draw_objection(canvas: Canvas, area: Region, objection: str | None) -> None:
    if objection:
        canvas.paragraph(area, f"! {sentence(objection.rstrip('.'))}.", "bad bold")


class Ledger(Picture):
    DEFAULT_CSS = "Ledger { height: 4; }"

    def __init__(self, recruit: Recruit) -> None:
        super().__init__()
        self.recruit = recruit
        self.objection: str | None = None

    def show(self, objection: str | None) -> None:
        self.objection = objection
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        canvas.rule(0)
        canvas.spans(0, 1, limits(self.recruit))
        canvas.right(canvas.width, 1, (vitals(self.recruit), ""))
        draw_objection(canvas, Region(0, 2, canvas.width, 2), self.objection)
