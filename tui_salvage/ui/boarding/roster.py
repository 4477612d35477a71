"""The header, and the lists of the crew and of the hostiles in sight."""

from textual.geometry import Region

from tui_salvage.boarding.sight import visible_hostiles
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import LAST_ROUND
from tui_salvage.ui.boarding.deck import OnDeck
from tui_salvage.ui.widgets.canvas import Canvas, Span, fit
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.describe import intent_text, progress, troubles
from tui_salvage.words.boarding.names import figure_name, item_name
from tui_salvage.words.names import sentence

ROOMY_WIDTH = 38
_LATE = 3


def threats(state: State) -> list[Figure]:
    return [h for h in visible_hostiles(state) if h.is_up or (h.fate == "downed" and h.effects["rises"])]


def roster_height(state: State, width: int) -> int:
    hostiles = len(threats(state))
    return 1 + len(state.crew) * (1 + (width >= ROOMY_WIDTH)) + hostiles + bool(hostiles)


class Banner(Picture):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        ink = "bad bold reverse" if LAST_ROUND - state.round < _LATE else "bold"
        x = canvas.spans(1, 0, [("Round ", "muted"), (f"{state.round}/{LAST_ROUND}", ink)])
        condition = state.contract.condition
        notes = [condition] * (condition != "normal") + ["no air"] * (
            not state.has_air and condition != "vacuum"
        )
        canvas.right(canvas.width - 1, 0, (sentence(", ".join(notes)), "east"))
        canvas.spans(
            x + 3,
            0,
            [(f"{sentence(state.contract.objective)} job: ", "muted"), (progress(state), "accent bold")],
        )


class Roster(Picture):
    selected = ""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state

    def draw(self, canvas: Canvas) -> None:
        canvas.rule(0, ("Crew", "muted"))
        y, is_roomy = 1, canvas.width >= ROOMY_WIDTH
        for member in self.state.crew:
            self._draw_member(canvas, y, member)
            if is_roomy and member.is_aboard:
                canvas.put(4, y + 1, fit(member_gauges(self.state, member), canvas.width - 5), "muted")
            y += 1 + is_roomy
        if hostiles := threats(self.state):
            canvas.rule(y, ("In sight", "muted"))
        for y, hostile in enumerate(hostiles, start=y + 1):  # noqa: B020
            name = fit(hostile.sheet.name, 9)
            x = canvas.spans(1, y, [(f"{hostile.id} ", "east bold"), (f"{name:<10}", "east")])
            x = canvas.put(x, y, f"♥{hostile.sheet.hp:<2}", "east")
            told = intent_text(self.state, hostile)
            canvas.put(
                x + 1,
                y,
                told if x + len(told) < canvas.width else intent_text(self.state, hostile, by_id=True),
            )
            canvas.spot(Region(0, y, canvas.width, 1), OnDeck(hostile.at))

    def _draw_member(self, canvas: Canvas, y: int, member: Figure) -> None:
        is_ready, is_selected = member in self.state.ready, member.id == self.selected
        ink = "west bold reverse" if is_selected else "west bold" if member.is_up else "muted"
        x = canvas.put(
            1, y, f"{'►' if is_selected else ' '}{member.id} {fit(figure_name(member), 8):<8}", ink
        )
        hp, most = member.sheet.hp, member.profile.max_hp
        health: Span = (f"♥{hp}/{most} ", "bad bold" if 2 * hp <= most else "good")
        x = canvas.spans(x + 1, y, [health] * member.is_up)
        if problems := troubles(self.state, member):
            ink = "good" if member.exit == "extracted" and member.fate == "standing" else "bad"
            canvas.put(x, y, fit(", ".join(problems), canvas.width - x), ink)
        elif self.state.ready:
            canvas.put(x, y, "ready" if is_ready else "done", "" if is_ready else "muted")
        if member.is_aboard:
            canvas.spot(Region(0, y, canvas.width, 1), OnDeck(member.at))


def member_gauges(state: State, member: Figure) -> str:
    weapons = state.catalogue.weapons
    guns = [item for item in member.sheet.gear if item.key in weapons and weapons[item.key].range]
    armed = [
        item_name(state.catalogue, gun).split(" ", "Pistol" in weapons[gun.key].name)[-1] for gun in guns[:1]
    ]
    nerves = [f"air {member.oxygen}", f"Stress {member.sheet.stress}/{member.profile.stress_limit}"]
    return ", ".join([*armed, *nerves * member.profile.feels_stress]) or "no gun"
