"""A built-in player: a search with its style's taste in wins, and its level's misjudgements."""

from functools import partial
from threading import Event

from msgspec import Struct

from tui_salvage.ai.levels import Level, Style
from tui_salvage.ai.network import current_network
from tui_salvage.ai.routes import SHORTEST_RUN
from tui_salvage.ai.search import Evaluation, search, shift_log_odds
from tui_salvage.engine import Action, Chance, Move, Node, Press, Seeded, State, legal_actions, other
from tui_salvage.engine.board import CAMPS, CELLS, DISTANCE, FIELD, SITES
from tui_salvage.engine.state import WAYS

_ERRORS = [step / 20 for step in range(-20, 21)]
_CLOSE = 2
"""An opponent this many moves from a win is a danger that anyone would notice."""
_LAST_ROUND_BUDGET = 100
"""Anyone counts up before the last move."""
_ROUNDS_A_PLAN = 6
_HUNTING_RANGE = 3
_DITHERING = 0.8
"""What an aimless step costs, in log-odds. It is seldom best, and looks like a fault."""


class Rival(Struct, frozen=True):
    level: Level
    style: Style

    def __call__(self, state: State, chance: Chance, stop: Event | None = None) -> Action:
        first, *others = legal_actions(state)
        if not others:
            return first
        dislikes, patience = (
            [self.style.dislikes.get(way, 0) for way in WAYS],
            _patience(state, *self.level.patience),
        )
        budget = max(self.level.budget, _LAST_ROUND_BUDGET * (state.round == state.components.rounds))
        ranking = search(current_network(), state, budget, "rival", stop, dislikes, patience=patience)
        # Loads are left alone: a wrong way looks like a misjudgement, but a hopeless die looks like a fault.
        if state.phase in ("fight", "attack", "defend"):
            return ranking[0].action
        carelessness = self.style.error_share * (1 - self.level.focus * _is_in_danger(state))
        favoured = habitual(self.style.habit, state)
        return max(ranking, key=partial(self._as_judged, state, chance, carelessness, favoured)).action

    def _as_judged(
        self, state: State, chance: Chance, carelessness: float, favoured: list[Action], choice: Evaluation
    ) -> float:
        """A choice's value with the level's errors. A sure win is worth over 1, which no error reaches."""
        error = self.level.error * carelessness
        pull = self.style.pull * self.level.pull_share * (choice.action in favoured)
        if not isinstance(choice.action, Move):
            return shift_log_odds(choice.value, pull + error * _error(chance))
        to, box = choice.action.to, state.components
        loot = box.scrap_points.of(state.contents(to).scrap) + box.die_points.of(state.contents(to).dice)
        loot *= bool(state.mover.ammo or not state.mob_at(to))  # Greed stops short of a fight with no dice.
        shift = pull + error * _move_bias(state, to) + self.level.greed * carelessness * loot
        return shift_log_odds(choice.value, shift - _DITHERING * _is_aimless(state, to))


def habitual(habit: str, state: State) -> list[Action]:
    """The actions that make for the rival's base ("raid") or mecha ("hunt"), if that is within reach."""
    rival = other(state.turn)
    goal = CAMPS[rival] if habit == "raid" else state.mechs[rival].at
    distance = DISTANCE[state.mover.at][goal]
    if not habit or distance > state.mover.fuel or (habit == "hunt" and distance > _HUNTING_RANGE):
        return []
    if state.phase == "site":
        return [Press()]
    moves = [action for action in legal_actions(state) if isinstance(action, Move)]
    return [move for move in moves if DISTANCE[move.to][goal] < distance]


def _error(chance: Chance) -> float:
    return chance.pick(_ERRORS) + chance.pick(_ERRORS)


def _move_bias(state: State, to: Node) -> float:
    """A repeatable error for a move, plus a bonus for nearing a site that is chosen at random.

    The errors are drawn from what seldom changes during a run, so it keeps to one mistaken plan.
    """
    mech, run = state.mover, f"{state.turn}/{state.mover.mods}/{state.chips}/{state.round // _ROUNDS_A_PLAN}"
    goal = DISTANCE[Seeded(run).pick(list(SITES))]
    is_on_its_way = DISTANCE[CAMPS[state.turn]][mech.at] < SHORTEST_RUN and goal[to] < goal[mech.at]
    return is_on_its_way + (_error(Seeded(f"{run}/{to}")) if to in state.nodes or to in SITES else 0)


def _is_aimless(state: State, to: Node) -> bool:
    """Whether a move is to an empty node, far from the rival, and back or, after another detour, sideways."""
    mech, from_home = state.mover, DISTANCE[CAMPS[state.turn]]
    if to not in FIELD or to in state.nodes or DISTANCE[mech.at][state.mechs[other(state.turn)].at] <= _CLOSE:
        return False
    has_wandered = mech.rig.max_fuel - mech.fuel > from_home[mech.at]
    return from_home[to] < from_home[mech.at] + has_wandered


def _patience(state: State, first: int, last: int) -> int:
    """How unpromising a line the search still expands. It rises late, where depth matters most."""
    return first + (last - first) * state.round**6 // state.components.rounds**6


def _is_in_danger(state: State) -> bool:
    mech, opponent = state.mechs[state.actor], state.mechs[other(state.actor)]
    goals = [CAMPS[state.actor]] if mech.base_damage == state.components.base_track - 1 else []
    if len(opponent.cells) == len(CELLS) - 1:
        goals += [site for site, cell in SITES.items() if cell in state.site_cells] or [mech.at]
    is_last_round = state.round == state.components.rounds
    return is_last_round or any(DISTANCE[opponent.at][goal] <= _CLOSE for goal in goals)
