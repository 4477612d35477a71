"""Why one action is better than another, in the game's words."""

from collections.abc import Iterator

from tui_salvage.ai.coach.analysis import CLOSE
from tui_salvage.ai.coach.contrast import Contrast
from tui_salvage.ai.coach.prices import with_die
from tui_salvage.ai.coach.refits import Measure
from tui_salvage.engine import Load, Seat, State, Step, odds, other
from tui_salvage.engine.actions import parse_node
from tui_salvage.engine.board import CELLS
from tui_salvage.engine.events import Rearmed, WonClash
from tui_salvage.engine.foresight import load_odds, outcomes
from tui_salvage.engine.pieces import DICE, Die
from tui_salvage.engine.prospects import strikes_to_win
from tui_salvage.engine.score import score
from tui_salvage.words.match.names import Cast, dice_names, mob_name
from tui_salvage.words.match.stakes import costs
from tui_salvage.words.match.stories import doing, next_turns, tell_story
from tui_salvage.words.names import counted, listed, percent, sentence

NO_CAUSE = "no one cause stands out"
_PLAIN_DIFFERENCE = 0.03
_LAST_ROUNDS = 6


def reason(contrast: Contrast, cast: Cast) -> list[str]:
    """A few sentences, the most telling first."""
    return [sentence(f"{told}.") for told in _Words(contrast, cast).sentences() if told]


class _Words:
    def __init__(self, contrast: Contrast, cast: Cast) -> None:
        self.contrast, self.state, self.cast = contrast, contrast.state, cast
        self.seat, self.lines = contrast.state.actor, contrast.examples()
        self.better, self.worse = (doing(self.state, one.action) for one in (contrast.better, contrast.worse))
        self.plays = [listed(next_turns(line)) for line in self.lines]
        self.rival = cast.whom(other(self.seat))

    def sentences(self) -> Iterator[str]:
        why, throws = self.contrast.reason, self._throws()
        if self.contrast.better.odds - self.contrast.worse.odds < CLOSE:
            yield from (f"there is little to choose between {self.better} and {self.worse}", throws)
        elif self.state.phase in ("attack", "defend"):
            yield throws or self._dice_saved()
        elif self.state.phase == "install":
            yield from self._measure(why.measure) if why.measure else [NO_CAUSE]
        elif count := self._count():
            yield from (throws, count)
        elif why.cause is None:
            yield throws or NO_CAUSE
            yield "the coach prefers {} to {}".format(*self.plays) * ("-" in "".join(self.plays))
        else:
            yield from (throws, *self._stories(why.cause, is_enough=bool(throws)))

    def _count(self) -> str:
        """The final scores, if in the last two rounds the lines end in a win and a loss on points."""
        ends = [line.end for line in self.lines]
        results = [(end.result.by, end.result.winner == self.seat) for end in ends if end.result]
        is_late = self.state.components.rounds - self.state.round <= 1
        if not is_late or results != [("count", True), ("count", False)]:
            return ""
        won, lost = (f"{score(end, self.seat).total} to {score(end, other(self.seat)).total}" for end in ends)
        return f"{self.plays[0]} can win the count, {won}; {self.plays[1]} can lose it, {lost}"

    def _stories(self, cause: int, is_enough: bool) -> Iterator[str]:
        """The cause and why it matters, then what the other action makes of it."""
        stories, lines = self.contrast.reason.stories, self.lines
        yield tell_story(stories[cause], lines[cause], self.cast)
        yield "" if is_enough else self._why_it_matters(cause)
        yield tell_story(stories[1 - cause], lines[1 - cause], self.cast, after=stories[cause])

    def _throws(self) -> str:
        """The two loads' odds, if the better one is plainly likelier."""
        loads = [one.action for one in (self.contrast.better, self.contrast.worse)]
        chances = [load_odds(self.state, load.dice) for load in loads if isinstance(load, Load)]
        if len(chances) < len(loads) or chances[0] - chances[1] < _PLAIN_DIFFERENCE:
            return ""
        goal = "hits" if self.state.phase == "fight" else "wins the clash"
        return f"{self.better} {goal} {percent(chances[0])} of the time; {self.worse}, {percent(chances[1])}"

    def _dice_saved(self) -> str:
        few, many = (getattr(one.action, "dice", ()) for one in (self.contrast.better, self.contrast.worse))
        if not (saved := dice_names(die for die in many if die not in few)):
            return NO_CAUSE
        lost = f"{self.worse} loses {percent(1 - load_odds(self.state, many))} of the time"
        return f"{lost}, and a loser's dice are spent; {self.better} keeps the {saved}"

    def _why_it_matters(self, side: int) -> str:
        story, steps, state = self.contrast.reason.stories[side], self.lines[side].steps, self.state
        assert story.deed is not None
        (act, seat, what), after = story.deed, steps[story.at].state
        rounds_left = state.components.rounds - state.round
        if act == "attack":
            return self._stakes(
                steps[story.at - 1].state, steps[story.at], self.seat if side else other(self.seat)
            )
        if after.result and after.result.by != "count":
            return ""
        if act == "raid":
            return f"{counted(strikes_to_win(after, seat), 'more raid')} would then win"
        if act == "cell" and len(after.mechs[other(seat)].cells) == len(CELLS) - 1:
            return f"that is the last cell that {self.cast.whom(other(seat))} would need"
        if act == "cell" and len(after.mechs[seat].cells) == len(CELLS) - 1:
            return f"that gives {self.cast.whom(seat)} two cells, and three win"
        if act in ("die", "spend") and rounds_left >= _LAST_ROUNDS // 2:
            dice = (
                state.contents(parse_node(what)).dice
                if act == "die"
                else [die for die in DICE if str(die) == what]
            )
            return self._worth_of_a_die(dice[-1])
        if rounds_left < _LAST_ROUNDS:
            mine, theirs = (score(state, one).total for one in (self.seat, other(self.seat)))
            return f"the count is near, and {self.cast.whose(self.seat)} score is {mine} to {theirs}"
        return f"a cell scores {state.components.cell_points}, and three win" * (act == "cell")

    def _stakes(self, state: State, clash: Step, loser: Seat) -> str:
        """What a clash would cost this side to lose; '' if it cannot lose."""
        assert clash.action is not None
        for _, step in outcomes(state, clash.action):
            if WonClash(other(loser)) in step.events:
                is_final = step.state.result and step.state.result.by != "count"
                lost = "the game" if is_final else costs(state, step.events, loser) or "nothing"
                return f"losing it would cost {self.cast.whom(loser)} {lost}"
        return ""

    def _worth_of_a_die(self, die: Die) -> str:
        held, lacked = (
            odds.best_attack_odds(with_die(self.state, die, by), self.seat) for by in (self.seat, None)
        )
        told = f"with the d{die}, an attack on {self.rival} wins {percent(held)} of the time"
        return f"{told}; without it, {percent(lacked)}" * (held - lacked >= 2 * _PLAIN_DIFFERENCE)

    def _measure(self, measure: Measure) -> Iterator[str]:
        better, worse, state = self.better, self.worse, self.state
        often = f"{percent(measure.better)} of the time; {worse}, {percent(measure.worse)}"
        rearmed = [event.die for event in self.lines[0].steps[1].events if isinstance(event, Rearmed)]
        given = f"after rearming a d{rearmed[0]}, " if rearmed else ""
        if measure.dice is not None:
            given = f"once {self.cast.whose(self.seat)} dice are {dice_names(measure.dice) or 'gone'}, "
        more, less = round(measure.better), round(measure.worse)
        match measure.gauge:
            case "attack":
                yield f"{given}{better} wins an attack on {self.rival} {often}"
            case "defence":
                yield f"{given}{better} holds off {self.cast.whose(other(self.seat))} attack {often}"
            case "fight":
                mob = mob_name(state.components, measure.mob)
                yield f"{given}{better} beats the {mob} {often}"
                here = next(here for here in state.nodes.values() if here.mob == measure.mob)
                yield f"the {mob} guards the {dice_names(here.dice)}" * bool(here.dice)
            case "cradle":
                yield f"with {better}, a lost clash costs no cell; with {worse} it does"
            case "max_fuel":
                yield f"{better} starts each run with {more} FUEL; {worse}, with {less}"
            case "points":
                yield f"{better} scores {counted(more - less, 'point')} more than {worse}"
                left = counted(state.components.rounds - state.round, "round")
                yield f"that makes it {more} to {score(state, other(self.seat)).total}, with {left} to go"
