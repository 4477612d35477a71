"""One mecha's dashboard: four rows or, with room, its picture and its mods by name."""

from textual.geometry import Region

from tui_salvage.engine import Components, Mech, Seat
from tui_salvage.engine.pieces import Dice, Scrap
from tui_salvage.engine.score import haul_points, score
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.table.frames import Frame
from tui_salvage.ui.table.pane import Pane, mecha_art, pile
from tui_salvage.ui.widgets.art import PORTRAIT_WIDTH, portrait
from tui_salvage.ui.widgets.canvas import (
    Canvas,
    Span,
    first_that_fits,
    fit,
    fit_list,
    fit_name,
    span_width,
    spans_that_fit,
    wrap,
)
from tui_salvage.words.match.cards import mod_tags
from tui_salvage.words.match.characters import character
from tui_salvage.words.match.inspection import HeldDie, HeldMod, Mecha, Subject, bonuses
from tui_salvage.words.match.names import Cast, mod_name
from tui_salvage.words.match.stakes import NO_CLASH, THE_GAME, attack_now
from tui_salvage.words.names import counted, percent

UPRIGHT, _ROOMY = 9, 10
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
        self._attack = attack_now(frame.state, seat)

    def show(self, frame: Frame) -> None:
        if not frame.is_midway:
            # Once for each position that the game stops at, so that no key waits for the odds.
            self._attack = attack_now(frame.state, self.seat)
        if not frame.is_midway or frame.state is not self.frame.state:
            super().show(frame)

    @property
    def mech(self) -> Mech:
        return self.frame.state.mechs[self.seat]

    @property
    def box(self) -> Components:
        return self.frame.state.components

    def draw(self, canvas: Canvas) -> None:
        canvas.spot(Region(0, 0, canvas.width, canvas.height), Mecha(self.seat))
        self._draw_title(canvas)
        if canvas.height < UPRIGHT:
            self._draw_compact(canvas)
        else:
            self._draw_upright(canvas)

    def _gauges(self, hp_label: str) -> tuple[list[list[Span]], list[list[Span]]]:
        mech = self.mech
        fuel = gauges("FUEL ", mech.fuel, mech.rig.max_fuel, "■", "accent")
        hp = gauges(hp_label, mech.hp, mech.rig.max_hp, "♥", "good")
        # The bars only repeat the numbers.
        return (fuel[-1:] * len(fuel), hp[-1:] * len(hp)) if self.is_lean else (fuel, hp)

    def _clash(self, attack: str, room: int, in_one_row: bool = True) -> list[list[Span]]:
        """The chance that an attack on the other mecha would win now, and then what a loss would cost."""
        if self.frame.state.result or self.frame.state.phase in ("attack", "defend"):
            return []
        if not self._attack:
            return [[(row, "muted")] for row in wrap(NO_CLASH, room)]
        odds, risks, _ = self._attack
        chance = [
            (f"{attack} wins ", "muted"),
            (percent(odds), f"{SEAT_INKS[self.seat]} bold" + " reverse" * (odds > 0.5)),
        ]
        label = ", risks " if in_one_row else "Risks "
        risk = first_that_fits(room - len(label) - in_one_row * span_width(chance), *risks)
        cost = [(label, "muted"), (risk, "bad bold" if risk == THE_GAME else "")]
        return [chance + cost] if in_one_row else [chance, cost]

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

        rows = self._clash(f"Attack {bonuses(self.frame.state, self.seat)['Attack']:+}", room)
        canvas.spans(1, 3, rows[0] if rows else _in_a_row(2, *self._bonuses()))

    def _bonuses(self) -> list[list[Span]]:
        return [_reading(f"{name} ", f"{by:+}") for name, by in bonuses(self.frame.state, self.seat).items()]

    def _draw_upright(self, canvas: Canvas) -> None:
        mech, is_roomy, rival = self.mech, canvas.height >= _ROOMY, character(self.cast.players[self.seat])
        picture = portrait(rival) if rival and is_roomy else mecha_art(self.seat, small=not is_roomy)
        x = 2 + (PORTRAIT_WIDTH if is_roomy else picture.width)
        picture.draw(canvas, (x - picture.width) // 2, 1, "line" if mech.reboot else SEAT_INKS[self.seat])
        room = canvas.width - x
        attack, defend, mobs = self._bonuses()
        tight = [(text.rstrip() or text, ink) for text, ink in _in_a_row(1, attack, defend)]
        rows = [
            *(spans_that_fit(room - 1, *forms) for forms in self._gauges("HP   ")),
            _in_a_row(3, _reading("POWER ", str(mech.rig.power)), mobs),
            spans_that_fit(room, _in_a_row(2, attack, defend), tight),
        ]
        for y, row in enumerate(rows, start=1):
            canvas.spans(x, y, row)
        x = x if is_roomy else 1
        for y, row in enumerate(self._clash("Attack", canvas.width - x, not is_roomy), start=5):
            canvas.spans(x, y, row)
        y = 6 + is_roomy
        self._draw_pile(canvas, 1, y, "Banked ", mech.dice, mech.scrap, "")
        self._draw_pile(canvas, 1, y + 1, "At risk", mech.haul_dice, mech.haul_scrap, "loot bold")
        x = canvas.put(1, y + 2, f"Mods {len(mech.mods)}/{self.box.mod_slots} ", "muted")
        if is_roomy:
            self._draw_mods(canvas, Region(1, _ROOMY, canvas.width - 2, canvas.height - _ROOMY))
        else:
            names = ", ".join(mod_name(self.box, key) for key in mech.mods)
            canvas.put(x, y + 2, fit_list(names, canvas.width - x))

    def _draw_mods(self, canvas: Canvas, area: Region) -> None:
        box, columns = self.box, -(-self.box.mod_slots // area.height)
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
