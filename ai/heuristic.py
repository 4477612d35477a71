"""The player behind rookie and pilot: it tries each action and judges how the turn may end."""

from collections.abc import Hashable, Iterable

from tui_salvage.ai.evaluation import evaluate
from tui_salvage.ai.style import Style
from tui_salvage.engine import Action, Load, Move, Retreat, State, Step, legal_actions
from tui_salvage.engine.board import NEIGHBOURS
from tui_salvage.engine.events import Collapsed
from tui_salvage.engine.foresight import fight_odds_at, load_odds, outcomes


def best_action(state: State, style: Style) -> Action:
    """Of equally good actions the first is taken, which among loads has the fewest dice."""
    actions = [action for action in legal_actions(state) if _considers(state, action, style)]
    if not any(isinstance(action, Load) for action in actions):
        actions = list(legal_actions(state))
    if len(actions) == 1:
        return actions[0]
    judge = _Judge(state, style)
    return max(actions, key=lambda action: round(judge.action(state, action), 9))


class _Judge:
    """Values actions and positions for the seat that decides in `root`."""

    def __init__(self, root: State, style: Style) -> None:
        self.seat = root.actor
        self.style = style
        self.known: dict[Hashable, float] = {}

    def action(self, state: State, action: Action, reply: bool = False) -> float:
        """`reply` is set once the rival's next turn has begun; nothing after that turn is foreseen."""
        first, *failure = outcomes(state, action)
        value = self.step(first.step, reply)
        if not failure:
            return value
        success = self.style.believes(first.odds) if state.actor == self.seat else first.odds
        return success * value + (1 - success) * self.step(failure[0].step, reply)

    def step(self, step: Step, reply: bool) -> float:
        collapsed = any(isinstance(event, Collapsed) and event.seat == self.seat for event in step.events)
        return self.position(step.state, reply) - self.style.pride * collapsed

    def position(self, state: State, reply: bool) -> float:
        if state.phase in ("attack", "defend"):
            all_or_nothing = dict.fromkeys((Load(), Load(state.mechs[state.actor].ammo)))
            return self.choice(state, all_or_nothing, reply)
        if state.phase == "site":
            return self.choice(state, legal_actions(state), reply)
        if state.phase == "fight":
            return self.fight(state, reply)
        key = (state.mechs, *state.nodes.items(), state.round, state.turn, state.phase, reply)
        if key not in self.known:
            self.known[key] = self.at_rest(state, reply)
        return self.known[key]

    def choice(self, state: State, actions: Iterable[Action], reply: bool) -> float:
        return self.best_for(state, [self.action(state, action, reply) for action in actions])

    def best_for(self, state: State, values: list[float]) -> float:
        return max(values) if state.actor == self.seat else min(values)

    def at_rest(self, state: State, reply: bool) -> float:
        """The evaluation, less what an attack by the rival on its next move would cost."""
        value = evaluate(state, self.seat, self.style)
        mech = state.mechs[self.seat]
        rival_moves = state.phase == "move" and state.turn != self.seat
        if reply or not rival_moves or mech.at not in NEIGHBOURS[state.mover.at]:
            return value
        attacked = self.action(state, Move(mech.at), reply=True)
        return value - self.style.wariness * max(0, value - attacked)

    def fight(self, state: State, reply: bool) -> float:
        """Three ends stand for all: a win without a miss, a win after one, and pulling back."""
        first, *failure = outcomes(state, _best_load(state))
        value = self.position(_won(state), reply)
        if failure:
            clean = self.style.believes(first.odds) ** state.hits_left(state.mover.at)
            value = clean * value + (1 - clean) * self.after_miss(failure[0].step, reply)
        return self.best_for(state, [value, self.action(state, Retreat(), reply)]) if state.thrown else value

    def after_miss(self, miss: Step, reply: bool) -> float:
        state = miss.state
        if state.phase != "fight":
            return self.step(miss, reply)
        back = self.action(state, Retreat(), reply)
        win = self.style.believes(fight_odds_at(state, state.turn, state.mover.at, safely=True).win)
        if not win:
            return back
        return self.best_for(state, [back, win * self.position(_won(state), reply) + (1 - win) * back])


def _considers(state: State, action: Action, style: Style) -> bool:
    """Habits in a fight: a hoarder saves its big dice, and anyone else shuns a long-shot coin."""
    if state.phase != "fight" or not isinstance(action, Load):
        return True
    if style.saves_dice_from:
        return all(die < style.saves_dice_from for die in action.dice)
    loads = [load.dice for load in legal_actions(state) if isinstance(load, Load)]
    return bool(action.dice) or 2 * load_odds(state, ()) >= max(load_odds(state, load) for load in loads)


def _best_load(state: State) -> Load:
    return Load(fight_odds_at(state, state.turn, state.mover.at).load)


def _won(state: State) -> State:
    """The table after the fight, if every throw from now on hits."""
    while state.phase == "fight":
        state = outcomes(state, _best_load(state))[0].step.state
    return state
