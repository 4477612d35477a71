"""Why one action is better than another, in the game's words."""

from collections.abc import Iterator

from tui_salvage.ai.coach.analysis import CLOSE
from tui_salvage.ai.coach.contrast import Contrast
from tui_salvage.ai.coach.mods import Measure
from tui_salvage.engine import Load, other
from tui_salvage.engine.events import Rearmed
from tui_salvage.engine.foresight import load_odds
from tui_salvage.engine.score import score
from tui_salvage.words.match.causes import tell_cause
from tui_salvage.words.match.names import Cast, dice_names, mob_name
from tui_salvage.words.match.plays import doing, next_turns
from tui_salvage.words.names import counted, percent, sentence

NO_CAUSE = "no one cause stands out"
_PLAIN_DIFFERENCE = 0.03


def reason(contrast: Contrast, cast: Cast) -> list[str]:
    """A few sentences, the most telling first."""
    return [sentence(f"{told}.") for told in _Words(contrast, cast).sentences() if told]


class _Words:
    def __init__(self, contrast: Contrast, cast: Cast) -> None:
        self.contrast, self.state, self.cast = contrast, contrast.state, cast
        self.seat, self.lines = contrast.state.actor, contrast.examples()
        self.better, self.worse = (doing(self.state, one.action) for one in (contrast.better, contrast.worse))
        self.rival = cast.whom(other(self.seat))

    def sentences(self) -> Iterator[str]:
        why, throws = self.contrast.reason, self._throws()
        if self.contrast.better.odds - self.contrast.worse.odds < CLOSE:
            yield from (f"there is little to choose between {self.better} and {self.worse}", throws)
        elif isinstance(self.contrast.better.action, Load) and isinstance(self.contrast.worse.action, Load):
            yield throws or self._dice_saved()
        elif self.state.phase == "install":
            yield from self._measure(why.measure) if why.measure else [NO_CAUSE]
        elif count := self._count():
            yield count
        else:
            yield "" if why.cause else NO_CAUSE
            yield from tell_cause(self.contrast, self.lines, self.cast)

    def _count(self) -> str:
        """The final scores, if the lines end soon in a win and a loss on points."""
        ends = [line.end for line in self.lines]
        results = [(end.result.by, end.result.winner == self.seat) for end in ends if end.result]
        is_late = self.state.components.rounds - self.state.round <= (1 if self.contrast.reason.cause else 3)
        if not is_late or results != [("count", True), ("count", False)]:
            return ""
        won, lost = (f"{score(end, self.seat).total} to {score(end, other(self.seat)).total}" for end in ends)
        better, worse = map(next_turns, self.lines)
        return f"{better} can win the count, {won}; {worse} can lose it, {lost}"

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
        fails = "misses" if self.state.phase == "fight" else "loses"
        lost = f"{self.worse} {fails} {percent(1 - load_odds(self.state, many))} of the time"
        return f"{lost}, and that spends the dice; {self.better} keeps the {saved}"

    def _measure(self, measure: Measure) -> Iterator[str]:
        better, worse, state = self.better, self.worse, self.state
        often = f"{percent(measure.better)} of the time; {worse}, {percent(measure.worse)}"
        rearmed = [event.die for event in self.lines[0].steps[1].events if isinstance(event, Rearmed)]
        given = f"after rearming a d{rearmed[0]}, " if rearmed and measure.gauge != "points" else ""
        if measure.once:
            seat, has = measure.once
            held = f"a {has}" if isinstance(has, str) else dice_names(has) or "no dice"
            verb = ("make" if has == "raid" else "hold") + "s" * (seat != self.cast.you)
            given = f"once {self.cast.whom(seat)} {verb} {held}, "
        more, less = round(measure.better), round(measure.worse)
        match measure.gauge:
            case "attack":
                there = state.mechs[other(self.seat)].at
                yield f"{given}{better} wins an attack on {self.rival} at {there} {often}"
            case "defence":
                yield f"{given}{better} holds off {self.cast.whose(other(self.seat))} attack {often}"
            case "fight" | "no_loss" if measure.node:
                here = state.contents(measure.node)
                mob, loot = mob_name(state.components, str(here.mob)), dice_names(here.dice)
                does = "beats" if measure.gauge == "fight" else "loses no die to"
                yield f"{given}{better} {does} the {mob} at {measure.node} {often}"
                yield f"the {mob} guards the {loot}" * bool(loot and not measure.once)
            case "cradle":
                yield f"with {better}, a lost clash costs no cell; with {worse} it does"
            case "max_fuel":
                yield f"{better} starts each run with {more} FUEL; {worse}, with {less}"
            case "points":
                yield f"{given}{better} scores {counted(more - less, 'point')} more than {worse}"
                left = counted(state.components.rounds - state.round, "round")
                theirs = score(state, other(self.seat)).total
                yield f"with all else, that makes it {more} to {theirs}, with {left} to go"
