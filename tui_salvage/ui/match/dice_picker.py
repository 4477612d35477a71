"""Loading dice, weapon by weapon, for a fight or a clash."""

from textual.geometry import Region

from tui_salvage.engine import Action, Load, Retreat, State, legal_actions
from tui_salvage.engine.foresight import best_load
from tui_salvage.engine.pieces import WEAPONS, Die, stack_dice
from tui_salvage.ui.canvas import HEAVY, ROUND, Canvas, first_that_fits, fit
from tui_salvage.ui.keybar import Hint
from tui_salvage.ui.match.picker import Option, Picker, draw_consequence
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.words.names import Cast
from tui_salvage.words.previews import preview

_TILE = 10
_BUTTON = 15


class DicePicker(Picker):
    """The options are the dice, then Throw, then Pull back where that is legal."""

    def __init__(self, state: State, cast: Cast, suggestion: Action) -> None:
        super().__init__(state, cast)
        self.legal = legal_actions(state)
        self.ammo = state.mechs[state.actor].ammo
        self.most = max(len(action.dice) for action in self.legal if isinstance(action, Load))
        self.loaded = list(suggestion.dice if isinstance(suggestion, Load) else best_load(state))
        self.options = len(self.ammo) + 1 + (Retreat() in self.legal)
        self.cursor = len(self.ammo) + isinstance(suggestion, Retreat)
        self.width = max(self.width, _TILE * len(self.ammo) + _BUTTON + 3)

    @property
    def action(self) -> Action:
        return Retreat() if self.cursor > len(self.ammo) else Load(stack_dice(self.loaded))

    def confirm(self) -> Action | None:
        if self.cursor >= len(self.ammo):
            return self.action
        self._toggle(self.ammo[self.cursor])
        return None

    def jump(self, number: int) -> None:
        if number < len(self.ammo):
            self._toggle(self.ammo[number])
        self.cursor = max(number, len(self.ammo))

    def _toggle(self, die: Die) -> None:
        if die in self.loaded:
            self.loaded.remove(die)
        else:
            # With no room left, the die that was loaded first makes way.
            self.loaded = [*self.loaded, die][-self.most :]

    def hints(self) -> list[Hint]:
        if self.cursor < len(self.ammo):
            does = "unload" if self.ammo[self.cursor] in self.loaded else "load"
        else:
            does = "pull back" if self.action == Retreat() else "throw"
        return [Hint("←→", "choose"), Hint("Enter", does, "confirm")]

    def draw(self, canvas: Canvas) -> None:
        self.draw_title(canvas)
        tile = max(_TILE, min(18, (canvas.width - _BUTTON - 3) // max(1, len(self.ammo))))
        for number, die in enumerate(self.ammo):
            self._draw_die(canvas, Region(1 + number * tile, 1, tile, 3), number, die)
        x = 2 + len(self.ammo) * tile
        throw = ("Use no dice", "Throw 1 die", f"Throw {len(self.loaded)} dice")[min(2, len(self.loaded))]
        for row, label in enumerate((throw, "Pull back")[: self.options - len(self.ammo)]):
            number = len(self.ammo) + row
            chosen = number == self.cursor
            text = f"{'►' if chosen else ' '} {label}".ljust(_BUTTON)
            canvas.put(x, 1 + row, text, "accent bold reverse" if chosen else "accent")
            canvas.spot(Region(x, 1 + row, _BUTTON, 1), Option(number))
        if self.most < len(self.ammo):
            canvas.put(x + 2, 3, f"POWER: {self.most} a go", "muted")

        outlook = preview(self.state, self.action)
        canvas.put(1, 4, fit(outlook.gist, canvas.width - 2), "bold")
        draw_consequence(canvas, Region(1, 5, canvas.width - 2, canvas.height - 5), outlook)

    def _draw_die(self, canvas: Canvas, area: Region, number: int, die: Die) -> None:
        loaded, chosen = die in self.loaded, number == self.cursor
        ink = f"{SEAT_INKS[self.state.actor]} bold" if loaded else "muted"
        canvas.box(area, HEAVY if chosen else ROUND, "accent bold" if chosen else ink if loaded else "line")
        canvas.centre(area.x, area.y + 1, area.width, (f"[{'x' if loaded else ' '}] d{die}", ink))
        weapon = WEAPONS[die]
        name = first_that_fits(area.width - 2, weapon, max(weapon.split(), key=len))
        canvas.centre(area.x, area.y + 2, area.width, (name, ink))
        canvas.put(area.x + 1, area.y, str(number + 1), "accent")
        canvas.spot(area, Option(number))
