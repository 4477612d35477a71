"""One mecha's dashboard: four rows, or with room its portrait and its mods as cards."""

from textual.geometry import Region

from tui_salvage.engine import Mech, Seat
from tui_salvage.engine.pieces import MOD_SLOTS, Dice, Scrap
from tui_salvage.engine.score import haul_points, score
from tui_salvage.ui.match.table.frames import Frame
from tui_salvage.ui.match.table.pane import Pane, mecha_art, pile
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.widgets.canvas import DASHED, HEAVY, ROUND, Canvas, Span, first_that_fits, fit, span_width
from tui_salvage.words.match.cards import mod_tags
from tui_salvage.words.match.inspection import HeldDie, HeldMod, Mecha, Subject
from tui_salvage.words.match.names import Cast, mod_name
from tui_salvage.words.names import nickname

ROOMY_HEIGHT = 12


def gauge(name: str, value: int, most: int, room: int, mark: str, ink: str) -> list[Span]:
    """A bar with a mark for each point, scaled down if it is longer than `room`."""
    length = min(most, room)
    full = -(-value * length // most)
    bar = [(mark * full, "bad" if value <= 1 else ink), ("·" * (length - full), "line")]
    return [(name, "muted"), *bar, (f" {value}", "bold")]


class Dashboard(Pane):
    def __init__(self, frame: Frame, cast: Cast, seat: Seat) -> None:
        super().__init__(frame, cast)
        self.seat = seat

    @property
    def mech(self) -> Mech:
        return self.frame.state.mechs[self.seat]

    def draw(self, canvas: Canvas) -> None:
        canvas.spot(Region(0, 0, canvas.width, canvas.height), Mecha(self.seat))
        self._draw_title(canvas)
        if canvas.height < ROOMY_HEIGHT:
            self._draw_compact(canvas)
        else:
            self._draw_roomy(canvas)

    def _gauges(self, pad: int, fuel_room: int, hp_room: int) -> list[list[Span]]:
        mech = self.mech
        return [
            gauge("FUEL ".ljust(pad), mech.fuel, mech.rig.max_fuel, fuel_room, "■", "accent"),
            gauge("HP ".ljust(pad), mech.hp, mech.rig.max_hp, hp_room, "♥", "good"),
            [("POWER ".ljust(pad), "muted"), (str(mech.rig.power), "bold")],
        ]

    def _draw_compact(self, canvas: Canvas) -> None:
        mech, x = self.mech, 1
        digits = len(f"{mech.fuel}{mech.hp}{mech.rig.power}")
        for spans in self._gauges(0, 7 - max(0, digits - 5), 6):
            x = canvas.spans(x, 1, spans) + 2
        piles = pile(mech.dice, mech.scrap) + pile(mech.haul_dice, mech.haul_scrap)
        banked, risk = ("Banked", " At risk") if len(piles) + 18 <= canvas.width else ("Bank", "Risk")
        x = self._draw_pile(canvas, 1, 2, banked, mech.dice, mech.scrap, "")
        if mech.haul_dice or mech.haul_scrap:
            self._draw_pile(canvas, x + 1, 2, risk, mech.haul_dice, mech.haul_scrap, "loot bold")
        self._draw_mod_names(canvas, 3)

    def _draw_roomy(self, canvas: Canvas) -> None:
        mech, x = self.mech, 15
        mecha_art(self.seat).draw(canvas, 1, 1, "line" if mech.reboot else SEAT_INKS[self.seat])
        for y, spans in enumerate(self._gauges(8, 12, 12), start=1):
            canvas.spans(x, y, spans)
        canvas.spans(x + 12, 3, [("Strength ", "muted"), (f"+{mech.rig.strength}", "bold")])
        rows = (
            ("Banked", mech.dice, mech.scrap, ""),
            ("At risk", mech.haul_dice, mech.haul_scrap, "loot bold"),
        )
        for y, (label, dice, scrap, ink) in enumerate(rows, start=4):
            # A long pile starts further left, over the mecha's feet.
            start = min(x, canvas.width - 8 - len(pile(dice, scrap)))
            self._draw_pile(canvas, start, y, label.ljust(7), dice, scrap, ink)
        width = (canvas.width - 1) // 3
        for slot in range(MOD_SLOTS):
            area = Region(1 + slot % 3 * width, 6 + slot // 3 * 3, width, 3)
            if slot < len(mech.mods):
                self._draw_mod_card(canvas, area, mech.mods[slot])
            else:
                canvas.box(area, DASHED)
                canvas.centre(
                    area.x, area.y + 1, area.width, ("mod slot" * (slot == len(mech.mods)), "muted")
                )

    def _draw_title(self, canvas: Canvas) -> None:
        state, ink = self.frame.state, SEAT_INKS[self.seat]
        name = f"{ARROWS[self.seat]} {fit(self.cast.names[self.seat], 10)}"
        title: list[Span] = [(name, self._ink(Mecha(self.seat), f"{ink} bold"))]
        if self.mech.reboot:
            title.append((" rebooting", "bad"))
        title += [(f" ◆{cell[0].upper()}", f"{cell} bold") for cell in self.mech.cells]
        points: list[Span] = [(str(score(state, self.seat).total), f"{ink} bold")]
        if at_risk := haul_points(state, self.seat):
            points.append((f"+{at_risk}", "loot"))
        # Where room is short, the word "Score" gives way to the level and style.
        label, room = " Score ", canvas.width - 4 - span_width(title + points)
        if (role := self.cast.role(self.seat)) and len(f", {role}") <= room:
            title.insert(1, (f", {role}", "muted"))
            label = label if len(f", {role}{label}") <= room else " "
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
            return canvas.put(x, y, f" {pile((), scrap)}", ink)
        return x if dice else canvas.put(x, y, " -", "muted")

    def _draw_mod_names(self, canvas: Canvas, y: int) -> None:
        names = [mod_name(self.frame.state.components, key) for key in self.mech.mods]
        x = canvas.put(1, y, "Mods -" if not names else "Mods " * (len(names) < 5), "muted")
        short = [nickname(name) for name in names]
        forms = [
            (", ", names),
            (", ", short),
            *((" ", [fit(n, most) for n in short]) for most in range(9, 2, -1)),
        ]
        line = first_that_fits(canvas.width - x - 1, *(gap.join(shown) for gap, shown in forms))
        gap, shown = next((form for form in forms if form[0].join(form[1]) == line), forms[-1])
        for number, (key, name) in enumerate(zip(self.mech.mods, shown, strict=True)):
            x = canvas.put(x, y, gap if number else "")
            x = self._draw_thing(canvas, x, y, name, HeldMod(self.seat, key), "")

    def _draw_mod_card(self, canvas: Canvas, area: Region, key: str) -> None:
        box, subject, inner = self.frame.state.components, HeldMod(self.seat, key), area.width - 2
        canvas.box(area, *((HEAVY, "accent bold") if subject in self.lit else (ROUND, "line")))
        name, tags = mod_name(box, key), mod_tags(box.mods[key]) or ["no effect"]
        canvas.put(area.x + 1, area.y, first_that_fits(inner, name, nickname(name)), "bold")
        effect = first_that_fits(inner, " ".join(tags), f"{tags[0]} …", tags[0])
        canvas.centre(area.x, area.y + 1, area.width, (effect, SEAT_INKS[self.seat]))
        canvas.right(area.right - 1, area.y + 2, (f"{box.mods[key].points} pt", "loot"))
        canvas.spot(area, subject)
