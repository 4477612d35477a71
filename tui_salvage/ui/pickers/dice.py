"""The picker for the dice to load in a fight or a clash."""

from collections.abc import Mapping

from textual.geometry import Region

from tui_salvage.engine import Action, Load, Retreat, State, legal_actions
from tui_salvage.engine.pieces import Die, stack_dice
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.pickers.base import OnOption, Picker, draw_consequence, width_for
from tui_salvage.ui.screen import KeyLabel
from tui_salvage.ui.table.stage import ROOMY_STAGE
from tui_salvage.ui.widgets.art import DIE_HEIGHT, DIE_WIDTH, draw_shape
from tui_salvage.ui.widgets.canvas import HEAVY, ROUND, Canvas, fit
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import preview, prompt

_TILE = 10
_SHAPED_TILE = DIE_WIDTH + 2
_BUTTON = 15


class DicePicker(Picker[Action]):
    """Picks a load. Its options are the dice, then Throw, then Pull back where that is legal."""

    def __init__(self, state: State, cast: Cast, start: Action) -> None:
        super().__init__(state, cast)
        self.legal = legal_actions(state)
        self.ammo = state.mechs[state.actor].ammo
        self.most = max(len(action.dice) for action in self.legal if isinstance(action, Load))
        assert isinstance(start, Load)
        self.loaded = list(start.dice)
        self.options = len(self.ammo) + 1 + (Retreat() in self.legal)
        self.cursor = len(self.ammo)
        heaviest = preview(state, Load(self.ammo[len(self.ammo) - self.most :]))
        self.width = max(
            width_for([heaviest, preview(state, Load(self.ammo[:1]))], 1),
            _TILE * len(self.ammo) + _BUTTON + 3,
            len(f"{cast.names[state.actor]}: " * (state.actor != cast.you) + prompt(state)) + 4,
        )

    @property
    def action(self) -> Action:
        return Retreat() if self.cursor > len(self.ammo) else Load(stack_dice(self.loaded))

    @property
    def fights_on(self) -> bool:
        state = self.state
        return state.phase == "fight" and state.hits_left(state.mover.at) > 1 and self.action != Retreat()

    def confirm(self) -> Action | None:
        if self.cursor >= len(self.ammo):
            return self.action
        self._toggle(self.ammo[self.cursor])
        return None

    def jump(self, number: int) -> None:
        if number < len(self.ammo):
            self._toggle(self.ammo[number])
        self.cursor = max(number, len(self.ammo))

    def _is_needed(self, die: Die) -> bool:
        """Whether this is the one die loaded, where the rules do not allow loading none."""
        return self.loaded == [die] and Load() not in self.legal

    def _toggle(self, die: Die) -> None:
        if self._is_needed(die):
            return
        if die in self.loaded:
            self.loaded.remove(die)
        else:
            # With no room left, the die that was loaded first makes way.
            self.loaded = [*self.loaded, die][-self.most :]

    def key_labels(self) -> Mapping[str, KeyLabel]:
        if self.cursor < len(self.ammo):
            die = self.ammo[self.cursor]
            does = "a die must stay" if self._is_needed(die) else "unload" if die in self.loaded else "load"
        elif self.action == Retreat():
            does = "pull back"
        else:
            does = "fight on" if self.fights_on else "throw"
        return {"right": KeyLabel("choose", "←→"), "enter": KeyLabel(does)}

    def draw(self, canvas: Canvas) -> None:
        self.draw_title(canvas)
        dice = len(self.ammo)
        shaped = canvas.height >= ROOMY_STAGE and dice * _SHAPED_TILE + _BUTTON + 3 <= canvas.width
        tile = _SHAPED_TILE if shaped else max(_TILE, min(18, (canvas.width - _BUTTON - 3) // max(1, dice)))
        height = DIE_HEIGHT + 2 if shaped else 3
        for number, die in enumerate(self.ammo):
            self._draw_die(canvas, Region(1 + number * tile, 1, tile, height), number, die)
        self._draw_buttons(canvas, 2 + dice * tile, height // 2)

        outlook, y = preview(self.state, self.action), height + 1 + (canvas.height > height + 4)
        canvas.put(1, y, fit(outlook.gist, canvas.width - 2), "bold")
        draw_consequence(canvas, Region(1, y + 1, canvas.width - 2, canvas.height - y - 1), outlook)

    def _draw_buttons(self, canvas: Canvas, x: int, y: int) -> None:
        throw = ("Use no dice", "Throw 1 die", f"Throw {len(self.loaded)} dice")[min(2, len(self.loaded))]
        for row, label in enumerate((throw, "Pull back")[: self.options - len(self.ammo)]):
            number = len(self.ammo) + row
            chosen = number == self.cursor
            text = f"{'►' if chosen else ' '} {label}".ljust(_BUTTON)
            canvas.put(x, y + row, text, "accent bold reverse" if chosen else "accent")
            canvas.spot(Region(x, y + row, _BUTTON, 1), OnOption(number))
        if self.most < len(self.ammo):
            canvas.put(x + 2, y + 2, f"(POWER {self.most})", "muted")

    def _draw_die(self, canvas: Canvas, area: Region, number: int, die: Die) -> None:
        loaded, chosen = die in self.loaded, number == self.cursor
        ink = f"{SEAT_INKS[self.state.actor]} bold" if loaded else "muted"
        tick = (f"[{'x' if loaded else ' '}] d{die}", ink)
        canvas.box(area, HEAVY if chosen else ROUND, "accent bold" if chosen else ink if loaded else "line")
        if area.height > DIE_HEIGHT:
            draw_shape(canvas, area.x + 1, area.y + 1, f"d{die}", "?" * loaded, ink, ink)
            canvas.right(area.right - 1, area.y, tick)
        else:
            canvas.centre(area.x, area.y + 1, area.width, tick)
        canvas.put(area.x + 1, area.y, str(number + 1), "accent")
        canvas.spot(area, OnOption(number))
