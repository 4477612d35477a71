"""One mecha's dashboard: four rows or, with room, its portrait and its mods by name."""

from msgspec.structs import replace
from textual.geometry import Region

from tui_salvage.engine import Components, Mech, Seat, other
from tui_salvage.engine.combat import throw_now
from tui_salvage.engine.pieces import Dice, Scrap
from tui_salvage.engine.score import haul_points, score
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.table.frames import Frame
from tui_salvage.ui.table.pane import Pane, mecha_art, pile
from tui_salvage.ui.widgets.canvas import (
    Canvas,
    Span,
    first_that_fits,
    fit,
    fit_name,
    span_width,
    spans_that_fit,
)
from tui_salvage.words.match.cards import mod_tags, rig_tricks
from tui_salvage.words.match.inspection import HeldDie, HeldMod, Mecha, Subject
from tui_salvage.words.match.names import Cast, mod_name
from tui_salvage.words.names import counted

UPRIGHT, _ROOMY = 8, 9
HEIGHTS = (4, UPRIGHT, _ROOMY + 3, _ROOMY + 6)
"""Its four layouts: compact, upright, with mods in two columns, and with a row for each of six mods."""


def gauges(name: str, value: int, most: int, mark: str, ink: str) -> list[list[Span]]:
    """A gauge's forms, from longest to shortest. Its bar has a mark for each point, or is left out."""
    label, number, limit = (name, "muted"), (str(value), "bad bold" if value <= 1 else "bold"), f"/{most}"
    bar = [(mark * value, "bad" if value <= 1 else ink), ("·" * (most - value), "line"), (" ", "")]
    return [[label, *bar, number, (limit, "muted")], [label, *bar, number], [label, number, (limit, "muted")]]


def _reading(name: str, value: str) -> list[Span]:
    return [(name, "muted"), (value, "bold")]


def _in_a_row(gap: int, *readings: list[Span]) -> list[Span]:
    return [span for reading in readings for span in ((" " * gap, ""), *reading)][1:]


class Dashboard(Pane):
    def __init__(self, frame: Frame, cast: Cast, seat: Seat) -> None:
        super().__init__(frame, cast)
        self.seat = seat

    @property
    def mech(self) -> Mech:
        return self.frame.state.mechs[self.seat]

    @property
    def box(self) -> Components:
        return self.frame.state.components

    def shows(self, subject: Subject) -> bool:
        return isinstance(subject, Mecha | HeldDie | HeldMod) and subject.seat == self.seat

    def draw(self, canvas: Canvas) -> None:
        canvas.spot(Region(0, 0, canvas.width, canvas.height), Mecha(self.seat))
        self._draw_title(canvas)
        if canvas.height < UPRIGHT:
            self._draw_compact(canvas)
        else:
            self._draw_upright(canvas)

    def _gauges(self, hp_label: str) -> tuple[list[list[Span]], list[list[Span]]]:
        mech = self.mech
        return (
            gauges("FUEL ", mech.fuel, mech.rig.max_fuel, "■", "accent"),
            gauges(hp_label, mech.hp, mech.rig.max_hp, "♥", "good"),
        )

    def _bonuses(self, *names: str) -> list[list[Span]]:
        """What the mecha would add now to its best dice attacking, defending and at a mob, so named."""
        state, seat, ammo = self.frame.state, self.seat, self.mech.ammo
        totals = (
            throw_now(state, seat, "attack", ammo, state.mechs[other(seat)].at).bonus,
            throw_now(state, seat, "defend", ammo).bonus,
            throw_now(replace(state, nodes={}), seat, "fight", ammo[-self.mech.rig.power :]).bonus,
        )
        return [_reading(name, f"{total:+}") for name, total in zip(names, totals, strict=True)]

    def _draw_compact(self, canvas: Canvas) -> None:
        mech, room = self.mech, canvas.width - 2
        (fuel, hp), power = self._gauges("HP "), _reading("POWER ", str(mech.rig.power))
        forms = ((2, 0, 0), (1, 0, 0), (1, 1, 1), (1, 1, 2), (2, 2, 2))
        canvas.spans(1, 1, spans_that_fit(room, *(_in_a_row(n, fuel[f], hp[h], power) for n, f, h in forms)))

        piles = pile(self.box, mech.dice, mech.scrap) + pile(self.box, mech.haul_dice, mech.haul_scrap)
        banked, risk = ("Banked", " At risk") if len(piles) + 18 <= canvas.width else ("Bank", "Risk")
        x = self._draw_pile(canvas, 1, 2, banked, mech.dice, mech.scrap, "")
        if mech.haul_dice or mech.haul_scrap:
            x = self._draw_pile(canvas, x + 1, 2, risk, mech.haul_dice, mech.haul_scrap, "loot bold")
        if mech.mods and x + len(mods := f" {counted(len(mech.mods), 'mod')}") <= room:
            canvas.right(room + 1, 2, (mods, "muted"))

        if not self._draw_lit_mod(canvas, 3):
            named = _in_a_row(1, *self._bonuses("Attack ", "Defend ", "Mobs "))
            short = _in_a_row(1, *self._bonuses("Atk", "Def", "Mob"))
            in_full, _ = self._tricks()
            x = canvas.spans(1, 3, named if span_width(named) + 1 + len(in_full) <= room else short)
            canvas.put(x + 1, 3, first_that_fits(room - x, *self._tricks()), SEAT_INKS[self.seat])

    def _tricks(self) -> tuple[str, str]:
        """The mods' effects that no gauge or bonus shows, as a list of names and as a count."""
        tricks = rig_tricks(self.mech.rig)
        return " ".join(tricks), counted(len(tricks), "trick")

    def _draw_upright(self, canvas: Canvas) -> None:
        mech, is_roomy = self.mech, canvas.height >= _ROOMY
        picture = mecha_art(self.seat, small=not is_roomy)
        picture.draw(canvas, 1, 1, "line" if mech.reboot else SEAT_INKS[self.seat])
        x = picture.width + 2
        room = canvas.width - x
        attack, defend, mobs = self._bonuses("Attack ", "Defend ", "Mobs ")
        rows = [
            *(spans_that_fit(room - 1, *forms) for forms in self._gauges("HP   ")),
            _in_a_row(3, _reading("POWER ", str(mech.rig.power)), mobs),
            spans_that_fit(room, _in_a_row(2, attack, defend), _in_a_row(1, attack, defend)),
        ]
        for y, row in enumerate(rows, start=1):
            canvas.spans(x, y, row)
        y = 5 + is_roomy
        self._draw_pile(canvas, 1, y, "Banked ", mech.dice, mech.scrap, "")
        self._draw_pile(canvas, 1, y + 1, "At risk", mech.haul_dice, mech.haul_scrap, "loot bold")
        if is_roomy:
            self._draw_mods(canvas, Region(1, _ROOMY, canvas.width - 2, canvas.height - _ROOMY))
        if is_roomy or not self._draw_lit_mod(canvas, y + 2):
            self._draw_mods_sum(canvas, y + 2)

    def _draw_mods_sum(self, canvas: Canvas, y: int) -> None:
        mech, (tricks, number) = self.mech, self._tricks()
        x = canvas.put(1, y, f"Mods {len(mech.mods)}/{self.box.mod_slots} ", "muted")
        points = f"{score(self.frame.state, self.seat).mods} pt " if mech.mods else ""
        text = first_that_fits(canvas.width - x, points + tricks, tricks, points + number)
        canvas.put(x, y, text.rstrip(), SEAT_INKS[self.seat])

    def _draw_lit_mod(self, canvas: Canvas, y: int) -> bool:
        """Name any highlighted mod, on a dashboard too small to list its mods. Returns whether it did."""
        held = next((subject for subject in self.lit if isinstance(subject, HeldMod)), None)
        if held:
            name = fit_name(mod_name(self.frame.state.components, held.key), canvas.width - 6)
            self._draw_thing(canvas, canvas.put(1, y, "Mod ", "muted"), y, name, held, "")
        return held is not None

    def _draw_mods(self, canvas: Canvas, area: Region) -> None:
        box, columns = self.frame.state.components, -(-self.box.mod_slots // area.height)
        width = (area.width + 1) // columns - 1
        for slot in range(self.box.mod_slots):
            x, y = area.x + slot % columns * (width + 1), area.y + slot // columns
            if slot >= len(self.mech.mods):
                canvas.spans(x, y, [("╌ ", "line"), ("free slot" * (slot == len(self.mech.mods)), "muted")])
                continue
            key = self.mech.mods[slot]
            name = fit_name(mod_name(box, key), width)
            end = self._draw_thing(canvas, x, y, name, HeldMod(self.seat, key), "")
            if columns == 1:
                effect = fit(" ".join(mod_tags(box.mods[key])), x + width - end - 1)
                canvas.right(x + width, y, (effect, "muted"))

    def _draw_title(self, canvas: Canvas) -> None:
        state, ink = self.frame.state, SEAT_INKS[self.seat]
        name = f"{ARROWS[self.seat]} {fit(self.cast.names[self.seat], 10)}"
        title: list[Span] = [(name, self._ink(Mecha(self.seat), f"{ink} bold"))]
        if self.mech.reboot:
            title.append((" rebooting", "bad"))
        title += [(f" ◆{cell[0].upper()}", f"{cell} bold") for cell in self.mech.cells]
        points: list[Span] = [(str(score(state, self.seat).total), f"{ink} bold")]
        if (at_risk := haul_points(state, self.seat)) and not self.is_lean:
            points.append((f"+{at_risk}", "loot"))
        # Where room is short, the rival's style gives way, and then its level.
        label, role = " Score ", self.cast.role(self.seat)
        room = canvas.width - 4 - len(label) - span_width(title + points)
        if role:
            title.insert(1, (first_that_fits(room, f", {role}", f", {role.split()[0]}", ""), "muted"))
        canvas.rule(0, *title)
        canvas.right(canvas.width - 1, 0, (label, "muted"), *points, (" ", ""))

    def _ink(self, subject: Subject, ink: str) -> str:
        return "accent bold reverse" if subject in self.lit else ink

    def _draw_thing(self, canvas: Canvas, x: int, y: int, text: str, subject: Subject, ink: str) -> int:
        end = canvas.put(x, y, text, self._ink(subject, ink))
        canvas.spot(Region(x, y, end - x, 1), subject)
        return end

    def _draw_pile(
        self, canvas: Canvas, x: int, y: int, label: str, dice: Dice, scrap: tuple[Scrap, ...], ink: str
    ) -> int:
        x = canvas.put(x, y, label, "muted")
        for die in dice:
            x = self._draw_thing(canvas, canvas.put(x, y, " "), y, f"d{die}", HeldDie(self.seat, die), ink)
        if scrap:
            return canvas.put(x, y, f" {pile(self.box, (), scrap)}", ink)
        return x if dice else canvas.put(x, y, " -", "muted")
