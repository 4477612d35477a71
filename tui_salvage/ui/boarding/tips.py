"""The notes with which a first job explains itself. Each is shown once, when it first matters."""

from collections.abc import Callable, Collection

import msgspec.toml
from msgspec import Struct

from tui_salvage.assets import read_text
from tui_salvage.boarding import alarm
from tui_salvage.boarding.hostiles import gun_of
from tui_salvage.boarding.rounds import goal_met
from tui_salvage.boarding.sight import threats
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import LAST_ROUND


class Tip(Struct, frozen=True):
    title: str
    text: str


def _splashes(state: State, hostile: Figure) -> bool:
    gun = gun_of(state, hostile)
    return gun is not None and "splash" in state.catalogue.weapons[gun.key].keywords


TIPS: dict[str, Callable[[State], bool]] = {
    "map": lambda state: True,
    "turns": lambda state: True,
    "contact": lambda state: bool(threats(state)),
    "sleep": lambda state: bool(alarm.known_sleepers(state)),
    "melee": lambda state: any(hostile.effects["charges"] for hostile in threats(state)),
    "alarm": lambda state: alarm.level(state) >= alarm.FULL // 2,
    "howler": lambda state: any(hostile.effects["howls"] for hostile in threats(state)),
    "shield": lambda state: any(hostile.effects["shielded"] for hostile in threats(state)),
    "splash": lambda state: any(_splashes(state, hostile) for hostile in threats(state)),
    "downed": lambda state: any(member.is_aboard and member.fate == "downed" for member in state.crew),
    "air": lambda state: any(member.breached for member in state.crew),
    "stress": lambda state: any(m.sheet.stress >= m.profile.stress_limit > 0 for m in state.crew),
    "leaving": lambda state: goal_met(state) or state.round >= LAST_ROUND - 3,
}


def due_tips(state: State, seen: Collection[str]) -> dict[str, Tip]:
    due = [key for key, is_due in TIPS.items() if key not in seen and is_due(state)]
    tips = msgspec.toml.decode(read_text("boarding/tips.toml"), type=dict[str, Tip]) if due else {}
    return {key: tips[key] for key in due}
