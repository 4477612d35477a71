"""A crew member whom the player is still making, and the panel that sums them up."""

from collections.abc import Sequence

from msgspec.structs import replace
from textual.geometry import Region

from tui_salvage.boarding import crew
from tui_salvage.boarding.catalogue import Catalogue, Sheet, profile
from tui_salvage.boarding.crew import CrewError, Plan, Stats
from tui_salvage.core.chance import Seeded
from tui_salvage.core.step import without
from tui_salvage.ui.widgets.canvas import Canvas, Span
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.ui.widgets.rows import cycled
from tui_salvage.words.boarding.names import goods_name
from tui_salvage.words.names import sentence


class Recruit:
    """An editable plan for one member. A change of class or stats may break a rule; `objection` says which.

    A purchase that breaks one is refused instead, with a CrewError. The dice are seeded by `key`, so
    looking at the rolled stats again never rerolls them.
    """

    def __init__(self, catalogue: Catalogue, plan: Plan, key: str, lease: int = crew.LEASE) -> None:
        self.catalogue, self._chosen, self._key, self._lease = catalogue, plan, key, lease
        self._names = Seeded(f"{key}/names")
        self._first_flaw = plan.flaw
        self._swapping: tuple[int, Stats] | None = None

    @property
    def is_android(self) -> bool:
        return crew.is_android(self.catalogue, self._chosen.role)

    @property
    def plan(self) -> Plan:
        """The plan in effect. Choices that an android cannot have are left out, but not forgotten."""
        plan = self._chosen
        if self.is_android:
            plan = replace(plan, rolled=True, purchases=self._unpriced(), flaw=self._first_flaw, rerolls=0)
        if plan.rolled:
            plan = replace(plan, stats=crew.stats_on(self.catalogue, plan.role, self._key))
        choice = self.catalogue.classes[plan.role].choice
        return plan if plan.free_gear in choice else replace(plan, free_gear=choice[0])

    def _unpriced(self) -> tuple[str, ...]:
        return tuple(key for key in self._chosen.purchases if not self.catalogue.goods(key).cost)

    @property
    def sheet(self) -> Sheet:
        return crew.draw_up(self.catalogue, self.plan, self._lease)

    @property
    def objection(self) -> str | None:
        try:
            crew.enlist(self.catalogue, self.plan, self._lease)
        except CrewError as error:
            return str(error)
        return None

    def _change(self, **changes: object) -> None:
        self._chosen = replace(self._chosen, **changes)

    def _spend(self, **changes: object) -> None:
        crew.enlist(self.catalogue, replace(self.plan, **changes), self._lease)
        self._change(**changes)

    def rename(self, taken: Sequence[str]) -> None:
        self._change(name=crew.roll_name(self.catalogue, taken, self._names))

    def turn_class(self, by: int) -> None:
        self._change(role=cycled(self.catalogue.classes, self.plan.role, by))

    def turn_skill(self, by: int) -> None:
        self._change(skill=cycled(self.catalogue.skills, self.plan.skill, by))

    def turn_free_gear(self, by: int) -> None:
        choice = self.catalogue.classes[self.plan.role].choice
        self._change(free_gear=cycled(choice, self.plan.free_gear, by))

    def turn_method(self, by: int) -> None:
        """Switch to the next spread of stats, or to rolled ones. A new spread keeps their ranking."""
        if self.is_android:
            # The rules say why not.
            crew.enlist(self.catalogue, replace(self.plan, rolled=False))
        stats, self._swapping = self._chosen.stats, None
        spread = cycled((*crew.STAT_SPREADS, None), None if self.plan.rolled else crew.spread_of(stats), by)
        if spread is not None:
            best_first = sorted(range(len(stats)), key=lambda number: -stats[number])
            self._change(stats=tuple(spread[best_first.index(number)] for number in range(len(stats))))
        self._change(rolled=spread is None)

    def turn_stat(self, number: int, by: int) -> None:
        """Swap a stat with the one that has the next value. A further turn first undoes that swap."""
        if self.plan.rolled:
            raise CrewError("rolled stats stay as they fell")
        before = self._swapping[1] if self._swapping and self._swapping[0] == number else self.plan.stats
        value = cycled(sorted(set(before)), self.plan.stats[number], by)
        # Of two that hold the value, the later gives it up: the earlier may have been set already.
        other = (
            number if before[number] == value else max(n for n, held in enumerate(before) if held == value)
        )
        stats = list(before)
        stats[number], stats[other] = value, before[number]
        self._change(stats=tuple(stats))
        self._swapping = number, before

    def reroll_flaw(self) -> None:
        rerolls = self.plan.rerolls + 1
        # Paid for first, so that the flaw that comes up cannot get the roll refused.
        self._spend(rerolls=rerolls)
        self._change(flaw=crew.flaw_on(self.catalogue, rerolls, self._key))

    def buy(self, key: str) -> None:
        """Buy an item. A suit replaces the one that is worn."""
        suits = self.catalogue.suits
        kept = [bought for bought in self.plan.purchases if not (key in suits and bought in suits)]
        self._spend(purchases=(*kept, key))

    def give_back(self, key: str) -> None:
        if key in self.plan.purchases:
            self._change(purchases=without(self.plan.purchases, [key]))


def crew_objection(recruits: Sequence[Recruit]) -> str | None:
    """Why these recruits cannot board together, or None if they can."""
    for recruit in recruits:
        if objection := recruit.objection:
            return f"{recruit.plan.name}: {objection}"
    return mix_objection(recruits[0].catalogue, [recruit.sheet for recruit in recruits])


def mix_objection(catalogue: Catalogue, sheets: Sequence[Sheet]) -> str | None:
    try:
        crew.check_crew(catalogue, sheets)
    except CrewError as error:
        return str(error)
    return None


def limits(recruit: Recruit) -> list[Span]:
    """A recruit's debt against the cap, and the slots in use."""
    sheet = recruit.sheet
    numbers, cap = profile(recruit.catalogue, sheet), recruit.catalogue.classes[sheet.role].debt_cap
    used = numbers.slots - numbers.free_slots
    return [
        (f"Debt {sheet.debt} of {cap}cr", "bad bold" if sheet.debt > cap else "loot"),
        ("  ", ""),
        (f"Slots {used} of {numbers.slots}", "bad bold" if used > numbers.slots else "loot"),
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
    """The panel with a recruit's debt, slots and vitals, and any rule that they break."""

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
