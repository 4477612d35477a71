"""Other cards and other habits, so that the network meets more than its own favourite game."""

from random import Random

from msgspec.structs import replace

from tui_salvage.assets import CLASSIC, FORMATS, builtin_components
from tui_salvage.engine import Action, Components, Move, Press, State, legal_actions, other
from tui_salvage.engine.board import CAMPS, DISTANCE
from tui_salvage.engine.components import MOD_EFFECTS, Chassis, Mod

HABITS = ("none",) * 12 + ("raid", "hunt")
_TRICKS = tuple(effect for effect in MOD_EFFECTS if getattr(Mod(), effect) is False)
_BONUSES = tuple(effect for effect in MOD_EFFECTS if effect not in (*_TRICKS, "extra_die"))


def varied_components(luck: Random) -> Components:
    """Mostly a built-in format; one time in eight, a box that a designer might try."""
    box = builtin_components(luck.choice((CLASSIC,) * 4 + tuple(FORMATS)))
    if luck.random() > 1 / 8:
        return box
    mods = {key: _invent_mod(luck) if luck.random() < 0.5 else mod for key, mod in box.mods.items()}
    mobs = {key: replace(mob, threat=mob.threat + luck.randint(-1, 3)) for key, mob in box.mobs.items()}
    return replace(
        box,
        rounds=luck.randint(10, 32),
        base_track=luck.randint(1, 4),
        power_points=luck.randint(0, 2),
        coin_any_time=luck.random() < 0.25,
        start=Chassis(fuel=luck.randint(4, 8), hp=luck.randint(2, 6), strength=luck.randint(1, 3)),
        mods=dict(luck.sample(list(mods.items()), luck.randint(6, len(mods)))),
        mobs=mobs,
    )


def _invent_mod(luck: Random) -> Mod:
    effects: dict[str, object] = {
        key: luck.randint(1, 3) for key in luck.sample(_BONUSES, luck.randint(0, 2))
    }
    if luck.random() < 0.15:
        effects[luck.choice([bonus for bonus in _BONUSES if bonus != "reroll_up_to"])] = -luck.randint(1, 2)
    if luck.random() < 0.2:
        effects[luck.choice(_TRICKS)] = True
    return replace(Mod(points=luck.randint(0, 7), extra_die=luck.choice((0,) * 10 + (4, 6))), **effects)


def habitual(habit: str, state: State) -> list[Action]:
    """The actions that a player with this habit would choose from; none if it has no preference."""
    if habit == "none":
        return []
    rival = other(state.turn)
    goal = CAMPS[rival] if habit == "raid" else state.mechs[rival].at
    distance = DISTANCE[state.mover.at][goal]
    if distance > state.mover.fuel or (habit == "hunt" and distance > 3):
        return []
    if state.phase == "site":
        return [Press()]
    moves = [action for action in legal_actions(state) if isinstance(action, Move)]
    return [move for move in moves if DISTANCE[move.to][goal] < distance]
