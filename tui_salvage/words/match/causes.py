"""The cause of a gap between two actions, in sentences that say what each figure assumes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tui_salvage.ai.coach.contrast import Contrast, Gamble, Race, Threat
from tui_salvage.ai.coach.goals import GoalRoute
from tui_salvage.ai.coach.lines import Line
from tui_salvage.ai.coach.prices import with_die
from tui_salvage.ai.routes import LONGEST_RUN
from tui_salvage.engine import Action, Load, Move, Node, State, odds, other, parse_action
from tui_salvage.engine.actions import parse_node
from tui_salvage.engine.board import CAMPS, DISTANCE, HALVES, NEIGHBOURS, SITES
from tui_salvage.engine.events import WonClash
from tui_salvage.engine.foresight import load_odds, outcomes
from tui_salvage.engine.lookahead import Lookahead
from tui_salvage.engine.prospects import cells_to_win, fight_odds_at, holds_cells, is_doomed, strikes_to_win
from tui_salvage.engine.score import score
from tui_salvage.words.match.names import Cast, loot_name, mob_name
from tui_salvage.words.match.plays import doing, in_turn, play
from tui_salvage.words.match.stakes import costs
from tui_salvage.words.names import counted, listed, percent

_SURE, _PLAIN_DIFFERENCE = 0.985, 0.06
_LAST_ROUNDS, _NEAR = 5, 2


def tell_cause(contrast: Contrast, lines: Sequence[Line], cast: Cast) -> Iterator[str]:
    """The cause, why it matters, and what the other action makes of it. A sentence may be empty."""
    words, reason = _Words(contrast.state, cast), contrast.reason
    worse, (own, others) = doing(contrast.state, contrast.worse.action), reason.gains
    match reason.cause:
        case Race() as race:
            if race.better.actions != ("close",):
                yield words.route(race, race.better)
            yield words.why_it_matters(race)
            if others and race.worse and not _does_too(others, race):
                yield f"{words.route(others, others.better)}, but {words.forgone(race)}"
            else:
                yield words.worse_route(race, worse)
            yield words.danger(race.worse) if race.deed.act == "close" and race.worse else ""
        case Gamble() as gamble:
            yield from words.gamble(gamble, contrast.worse.action)
        case Threat() as threat:
            yield from words.threat(threat, lines[threat.side])
    for gain in filter(None, (own, None if reason.cause else others)):
        yield words.route(gain, gain.better)
        yield words.why_it_matters(gain) * (gain is own and gain.deed.act in ("cell", "raid", "die"))


def _nodes(way: GoalRoute) -> list[Node]:
    return [action.to for action in map(parse_action, way.actions) if isinstance(action, Move)]


def _to_site(node: Node) -> int:
    return min(DISTANCE[node][site] for site in SITES)


def _does_too(plan: Race, race: Race) -> bool:
    """Whether a plan gets the race's prize on its way."""
    actions = plan.better.actions
    return plan.deed == race.deed or race.deed.act in actions or f"move {race.better.goal}" in actions


class _Words:
    def __init__(self, state: State, cast: Cast) -> None:
        self.state, self.seat, self.cast = state, state.actor, cast
        self.rival = cast.whom(other(self.seat))
        self._rivals = Lookahead(state, other(self.seat))
        has_its_cell = bool(state.mover.cells) and not holds_cells(state, self.seat)
        self._is_prey = has_its_cell and cells_to_win(state, other(self.seat)) == 1

    def route(self, race: Race, way: GoalRoute, is_later: bool = False) -> str:
        """The moves of a route, what they gain, when, and the fights on the way."""
        state, actions, nodes = self.state, list(map(parse_action, way.actions)), _nodes(way)
        is_fighting_on = state.phase == "fight" and not (way.actions and way.actions[0] == "retreat")
        told = in_turn(state, ["fighting on"] * is_fighting_on + actions)
        when = self._when(way.round, is_later)
        is_an_attack = state.phase == "move" and outcomes(state, actions[0])[0].step.state.phase == "attack"
        foes = [self.rival] * is_an_attack
        foes += filter(None, dict.fromkeys(map(self._foe, [state.mover.at] * is_fighting_on + nodes)))
        unsure = f", past {listed(foes)} ({percent(way.odds)} to get through)" * (way.odds < _SURE)
        rival = state.mechs[other(self.seat)]
        is_blocked = rival.at in nodes[state.phase == "move" :] and not rival.reboot
        told += f" {self._deed(race, way)}{when}{self._on_the_way(way)}{unsure}"
        return told + f", unless a clash at {rival.at} stops it" * is_blocked

    def forgone(self, race: Race) -> str:
        """What the worse action's own plan leaves undone."""
        goal, act = race.better.goal, race.deed.act
        if act in ("close", "raid"):
            return f"puts off the {act}"
        prize = f"{SITES[goal]} cell" if act == "cell" else self._loot(goal)
        is_lost = bool(race.worse and race.worse.is_too_late)
        return f"leaves the {prize} at {goal}" + f", where {self.rival} can be first" * is_lost

    def worse_route(self, race: Race, worse: str) -> str:
        """How the worse action does in the same race."""
        if race.worse is None:
            is_late = self.state.components.rounds - self.state.round < LONGEST_RUN
            goal = "a close" if race.deed.act == "close" else race.better.goal
            left = f"with {self.state.mover.fuel} FUEL and {self.state.mover.hp} HP"
            told = f"{left}, {worse} leads to a collapse{' or the count' * is_late} before {goal}"
            at = self.state.mover.at
            has_a_way_back = at in SITES and any(map(self._foe, NEIGHBOURS[at]))
            return told + f", unless the mecha pulls back to {at} from a fight" * has_a_way_back
        told = self.route(race, race.worse, is_later=race.worse.round > race.better.round)
        first, *later = _nodes(race.worse) or [race.worse.goal]
        ahead = (node for node in NEIGHBOURS[first] if node not in later and _to_site(node) < _to_site(first))
        is_long = race.deed.act in ("cell", "close") and len(later) > _to_site(first)
        if is_long and (bar := next(filter(self._foe, ahead), None)):
            told += f", to get round {self._foe(bar)} at {bar}"
        return told + f"; {self.rival} can be there first" * race.worse.is_too_late

    def _deed(self, race: Race, way: GoalRoute) -> str:
        """What a route gains at its end."""
        act, cell = race.deed.act, SITES.get(way.goal)
        has_cell = cell in self.state.site_cells and (act == "cell" or way.goal in self._first_to(way))
        takes = "takes" if way.odds > 1 / 2 else "tries for"
        does = [f"{takes} the {cell} cell"] * has_cell
        does += [f"{takes} the {self._loot(way.goal)}"] * (act in ("die", "scrap"))
        does += [f"raids {self.cast.whose(other(self.seat))} base"] * (way.goal == CAMPS[other(self.seat)])
        does += ["ends the run" if way.actions == ("close",) else "closes the run"] * (act == "close")
        return listed(does)

    def _on_the_way(self, way: GoalRoute) -> str:
        """The cells and dice that a route picks up before its end."""
        state, nodes = self.state, [node for node in self._first_to(way) if node != way.goal]
        found = [f"the {SITES[node]} cell" for node in nodes if SITES.get(node) in state.site_cells]
        found += [f"the d{die}" for node in nodes for die in state.contents(node).dice]
        return f", with {listed(found)} on the way" if found else ""

    def _first_to(self, way: GoalRoute) -> list[Node]:
        """The nodes of a route that the rival cannot get to before the mecha."""
        rivals, nodes = self._rivals.reach(), _nodes(way)
        waits = {node: nodes.index(node) + (self.state.phase != "move") for node in nodes}
        return [node for node, wait in waits.items() if node not in rivals or rivals[node].turns > wait]

    def _when(self, round: int, is_later: bool = False) -> str:
        wait = round - self.state.round
        dated = f" {'only ' * is_later}in round {round}"
        return dated if wait > 1 or is_later else (" now", " next turn")[wait]

    def _loot(self, node: Node) -> str:
        here = self.state.contents(node)
        return loot_name(self.state.components, here.dice, here.scrap)

    def _foe(self, node: Node) -> str:
        key = self.state.contents(node).mob
        return f"the {mob_name(self.state.components, key)}" if key else ""

    def why_it_matters(self, race: Race) -> str:
        state, seat, box = self.state, self.seat, self.state.components
        act, mine, theirs = race.deed.act, score(state, seat).total, score(state, other(seat)).total
        left = (strikes_to_win if act == "raid" else cells_to_win)(state, seat) - 1
        if act in ("raid", "cell") and not left:
            return "that wins the game"
        if act == "raid" or (act == "cell" and left == 1):
            behind = f", despite a score of {mine} to {theirs}" * (act == "raid" and mine < theirs)
            return f"{counted(left, f'more {act}')} would then win{behind}"
        if act == "cell" and cells_to_win(state, other(seat)) == 1:
            return f"that is the last cell that {self.rival} needs"
        if box.rounds - state.round < _LAST_ROUNDS:
            return f"the count is near, and {self.cast.whose(seat)} score is {mine} to {theirs}"
        if act == "die":
            return self._worth_of_a_die(race.better)
        if act == "close":
            haul = loot_name(box, state.mover.haul_dice, state.mover.haul_scrap)
            gains = [f"banks the {haul}"] * bool(haul) + ["refills FUEL and HP"]
            gains += ["rearms a die"] * bool(state.supply)
            gains += ["brings a mod"] * bool(state.unseen or state.under)
            told = f"{'closing now' if race.better.actions == ('close',) else 'a close'} {listed(gains)}"
            return told + f"; and {self.rival} needs only {self.cast.whose(seat)} cell to win" * self._is_prey
        apart = DISTANCE[state.mechs[other(seat)].at][race.better.goal]
        near = f"; {self.rival} is {counted(apart, 'move')} from this one" * (0 < apart <= _NEAR)
        return f"a cell scores {box.cell_points}, and three win{near}" * (act == "cell")

    def danger(self, way: GoalRoute) -> str:
        """The rival's odds in an attack, if it can catch the mecha on this way and may well win."""
        state, reach = self.state, self._rivals.reach(_NEAR)
        stops = [state.mover.at] * (state.phase != "move") + _nodes(way)[:-1]
        caught = (at for turn, at in enumerate(stops, start=1) if at in reach and reach[at].turns == turn)
        if (at := next(caught, None)) is None:
            return ""
        chance = odds.best_attack_odds(state.with_mech(self.seat, at=at), other(self.seat))
        stake, least = ("game", 0.2) if self._is_prey else ("clash", 0.4)
        told = f"that way, {self.rival} can attack at {at}, and win the {stake} {percent(chance)} of the time"
        return (told + " if it gets past the mobs" * (reach[at].odds < _SURE)) * (chance > least)

    def _worth_of_a_die(self, way: GoalRoute) -> str:
        """Its effect on an attack or, if that would be a poor one, on a defence or a fight."""
        seat, state, die = self.seat, self.state, self.state.contents(way.goal).dice[-1]
        for earlier in (one for node in _nodes(way) for one in self.state.contents(node).dice):
            state = with_die(state, earlier, seat)
        states = [with_die(state, die, holder) for holder in (seat, None)]
        uses: dict[str, Callable[[State], float]] = {
            f"an attack on {self.rival} wins": lambda one: odds.best_attack_odds(one, seat),
            "a defence holds": lambda one: 1 - odds.best_attack_odds(one, other(seat)),
        }
        for node in HALVES[seat]:
            if self._foe(node) and node not in _nodes(way):
                uses[f"{self._foe(node)} at {node} falls"] = partial(fight_odds_at, seat=seat, node=node)
        for told, use in uses.items():
            held, lacked = map(use, states)
            if held - lacked >= _PLAIN_DIFFERENCE and held > 1 / 4:
                return f"with the d{die}, {told} {percent(held)} of the time; without it, {percent(lacked)}"
        return "dice win clashes: a mecha may load all that it holds, whatever its POWER"

    def gamble(self, gamble: Gamble, action: Action) -> Iterator[str]:
        state, node = self.state, parse_node(gamble.deed.node)
        does = "goes on with the" if state.phase == "fight" else "starts a"
        loot = self._loot(node)
        yield f"{doing(state, action)} {does} fight with {self._foe(node)}" + f", for the {loot}" * bool(loot)
        there = state if state.phase == "fight" else outcomes(state, action)[0].step.state
        chances = {"costs a die": gamble.die_loss_odds, "ends in a collapse": 1 - gamble.odds}
        risks = [f"{risk} {percent(odds)} of the time" for risk, odds in chances.items() if odds > 1 - _SURE]
        if is_doomed(there):
            yield f"even a win ends in a collapse, for want of {'HP' if there.mover.fuel else 'FUEL'}"
        else:
            yield f"fought to the end, it {listed(risks)}"

    def threat(self, threat: Threat, line: Line) -> Iterator[str]:
        (act, seat, node), before, step = threat.deed, line.steps[threat.at - 1].state, line.steps[threat.at]
        when, told = self._when(before.round), play(line, self.seat, threat.at)
        verb, rest = "raid", f"{self.cast.whose(other(seat))} base"
        if act == "attack":
            verb, rest = "attack", f"{self.cast.whom(other(seat))} at {before.mover.at}"
        elif act == "cell":
            verb, rest = "take", f"the {SITES[parse_node(node)]} cell"
        if seat == self.seat:
            is_a_guess = before.round > self.state.round
            told += f" {verb}s {rest}{when}" + ", if that mecha is there by then" * is_a_guess
        else:
            route = play(line, seat, threat.at)
            route = f", by {route}" * (route.startswith("going") and " and " not in route)
            when = when * (before.round > self.state.round + self.seat)
            told += f" lets {self.rival} {verb} {rest}{when}{route}"
        if not isinstance(step.action, Load) or act != "attack":
            yield told + ", which wins the game" * bool(step.state.result and step.state.result.by != "count")
            return
        yield told
        chance = percent(1 - load_odds(before, step.action.dice))
        yield f"{self.cast.does(seat, 'win')} that clash {chance} of the time"
        loser = self.seat if threat.side else other(self.seat)
        for _, end in outcomes(before, step.action):
            if WonClash(other(loser)) in end.events:
                is_final = end.state.result and end.state.result.by != "count"
                lost = "the game" if is_final else costs(before, end.events, loser) or "nothing"
                is_as_now = is_final or before.mechs[loser].ammo == self.state.mechs[loser].ammo
                yield f"if {self.cast.whom(loser)} should lose, the price is {lost}" * bool(is_as_now)
