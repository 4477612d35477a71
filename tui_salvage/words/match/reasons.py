"""Why one action is better than another: the coach's claims about their lines, in the game's words."""

from tui_salvage.ai.coach.analysis import CLOSE
from tui_salvage.ai.coach.contrast import Claim, Difference, Higher, Likelier
from tui_salvage.ai.coach.deeds import Deed, clock
from tui_salvage.engine import Action, Close, Install, Load, Move, Press, Retreat, State, other
from tui_salvage.engine.actions import parse_node
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.events import Rearmed
from tui_salvage.engine.foresight import outcomes
from tui_salvage.words.match.names import Cast, dice_names, loot_name, mob_name, mod_name
from tui_salvage.words.names import counted, percent, sentence

_WAYS = {"cells": "with three cells", "raid": "by raid", "count": "on points"}
_NEARLY_ALWAYS = 0.98


def reason(contrast: Difference, cast: Cast) -> list[str]:
    """One or two sentences, the more telling first."""
    words = _Words(contrast, cast)
    told = [words.tell(claim) for claim in contrast.claims]
    if contrast.better.odds - contrast.worse.odds >= CLOSE:
        return [sentence(f"{claim}.") for claim in told] or [words.too_far_off()]
    if told:
        return [f"There is little in it, but {told[0]}."]
    return [f"There is nothing to choose between {words.better} and {words.worse}."]


def doing(state: State, action: Action) -> str:
    """An action as the subject of a sentence."""
    match action:
        case Move():
            return f"moving to {action.to}"
        case Load():
            return f"loading {dice_names(action.dice) or 'no dice'}"
        case Retreat():
            return "pulling back"
        case Close():
            return "closing"
        case Press():
            return "pressing on"
        case Install():
            over = f" over {mod_name(state.components, action.over)}" if action.over else ""
            return mod_name(state.components, action.mod) + over


class _Words:
    def __init__(self, contrast: Difference, cast: Cast) -> None:
        self.state, self.last_round = contrast.state, contrast.last_round
        self.better, self.worse = (
            doing(self.state, contrast.better.action),
            doing(self.state, contrast.worse.action),
        )
        self.me, self.rival = cast.whom(self.state.actor), cast.whom(other(self.state.actor))
        self.my, self.rivals = cast.whose(self.state.actor), cast.whose(other(self.state.actor))
        self._best, self._last_doer = contrast.better.action, ""

    def tell(self, claim: Claim) -> str:
        return self._likelier(claim) if isinstance(claim, Likelier) else self._higher(claim)

    def too_far_off(self) -> str:
        return (
            f"Up to round {self.last_round}, {self.worse} does as well as {self.better}, "
            "so take this verdict lightly."
        )

    def _likelier(self, claim: Likelier) -> str:
        sides = sorted(((claim.better, self.better), (claim.worse, self.worse)), reverse=True)
        (often, doer), (seldom, another) = sides
        if doer == "closing" and claim.deed == Deed("close", self.state.actor) and not claim.caught_up:
            when = self._when(claim.by)
            after = (
                f"a run closes {when} only {percent(seldom)} of the time"
                if seldom
                else f"the coach expects none {when}"
            )
            return f"closing makes sure of a mod; after pressing on, {after}"
        if claim.deed.is_rivals_own_affair(self.state):
            is_again, self._last_doer, another = False, "", f"after {another}"
            told = f"after {doer}, the coach expects {self.rival} to {self._expected(claim.deed)}"
            never = f"{'almost never' if seldom else 'not'} {another}"
        else:
            is_again, self._last_doer = doer == self._last_doer, doer
            told = f"{doer}{' also' * is_again} {self._deed(claim)}"
            never = f"{another} {'almost never' if seldom else 'does not'}"
        told += f" {self._when(claim.by)}"
        if often < 1 - 1e-9:
            told += ", nearly always" if often >= _NEARLY_ALWAYS else f", {percent(often)} of the time"
        if seldom > 1 - _NEARLY_ALWAYS:
            return f"{told}; {another}, {percent(seldom)} of the time"
        if claim.caught_up:
            return f"{told}; {another}, {'seldom before' if seldom else 'not until'} round {claim.caught_up}"
        return told if is_again else f"{told}; {never}"

    def _when(self, deadline: int) -> str:
        turns_on = deadline - clock(self.state)
        return (
            ("this turn", "on the next turn")[turns_on]
            if turns_on < 2
            else f"by round {deadline // len(SEATS)}"
        )

    def _deed(self, claim: Likelier) -> str:
        deed, rival = claim.deed, self.rival
        is_own = deed.seat == self.state.actor
        match deed.act:
            case "win":
                return f"{'wins' if is_own else f'lets {rival} win'} {_WAYS[deed.what]}"
            case "steal":
                return f"takes a cell from {rival}" if is_own else f"loses a cell to {rival}"
            case "find":
                return f"takes the {deed.what} cell" if is_own else f"leaves the {deed.what} cell to {rival}"
            case "strike":
                return f"raids {self.rivals} base" if is_own else f"lets {rival} raid {self.my} base"
            case "clash":
                return f"beats {rival} in a clash" if is_own else f"loses a clash to {rival}"
            case "close":
                return "earns a fresh start and a mod" if self.better == "closing" else "closes a run"
            case "give up":
                return "ends the run with no mod"
            case "loot":
                return f"takes {self._loot(deed)}"
            case "beat":
                mob = self.state.contents(parse_node(deed.what)).mob or ""
                return f"beats the {mob_name(self.state.components, mob)}"
            case "collapse":
                return "ends in a costly collapse"
            case "spend":
                return f"loses the d{deed.what}"

    def _expected(self, deed: Deed) -> str:
        if deed.act == "loot":
            return f"take {self._loot(deed)}"
        return {"close": "close a run", "give up": "end a run with no mod", "collapse": "collapse"}[deed.act]

    def _loot(self, deed: Deed) -> str:
        here = self.state.contents(parse_node(deed.what))
        return f"the {loot_name(here.dice, here.scrap)} at {deed.what}"

    def _rearmed(self) -> str:
        """A mod's odds count on a die that is not yet on the dashboard."""
        events = outcomes(self.state, self._best)[0].step.events
        return "".join(f"after rearming a d{event.die}, " for event in events if isinstance(event, Rearmed))

    def _higher(self, claim: Higher) -> str:
        better, worse, me = self.better, self.worse, self.me
        often = f"{percent(claim.better)} of the time"
        seldom = f"{worse}, {percent(claim.worse)}"
        more, less = _amount(claim.better), _amount(claim.worse)
        match claim.gauge.measure:
            case "lead":
                is_counted = self.last_round == self.state.components.rounds
                when = (
                    "when the points are counted,"
                    if is_counted
                    else f"by round {self.last_round}, counting what is carried,"
                )
                return f"{when} {better} leaves {me} {_lead(claim.better)}; {worse}, {_lead(claim.worse)}"
            case "throw":
                goal = "hits" if self.state.phase == "fight" else "wins the clash"
                return f"{better} {goal} {often}; {seldom}"
            case "attack":
                return f"after {better}, an attack on {self.rival} would win {often}; after {seldom}"
            case "defence":
                return f"after {better}, {self.rivals} attack would fail {often}; after {seldom}"
            case "fight":
                mob = mob_name(self.state.components, claim.gauge.what)
                return f"{self._rearmed()}{better} beats the {mob} {often}; {seldom}"
            case "points":
                return (
                    f"{better} scores {counted(round(claim.better - claim.worse), 'point')} more than {worse}"
                )
            case "cradle":
                return f"with {better}, a lost clash costs {me} no cell; with {worse} it does"
            case "power":
                return f"{better} lets {me} load {more} dice against a mob; {worse}, {less}"
            case "max_fuel" | "max_hp":
                track = claim.gauge.measure.removeprefix("max_").upper()
                return f"{better} starts each run with {more} {track}; {worse}, with {less}"
            case "fuel" | "hp":
                return (
                    f"{better} ends the turn with {more} {claim.gauge.measure.upper()}; {worse}, with {less}"
                )
            case "to_close" | "to_cell" | "to_base" | "to_prey" | "from_hunter":
                goal = {
                    "to_close": "closing a run",
                    "to_cell": "a cell",
                    "to_base": f"a raid on {self.rivals} base",
                    "to_prey": f"an attack on {self.rivals} cells",
                    "from_hunter": f"{self.rival}, who could take a cell",
                }[claim.gauge.measure]
                return f"{better} ends the turn {more} move{'s' * (more != '1')} from {goal}; {worse}, {less}"


def _amount(average: float) -> str:
    whole = round(average)
    return str(whole) if abs(average - whole) < 1e-6 else f"about {whole}"


def _lead(points: float) -> str:
    """Always rough, since the cards that are drawn on the way are only a sample."""
    whole = round(points)
    return (
        f"about {counted(abs(whole), 'point')} {'ahead' if whole > 0 else 'behind'}"
        if whole
        else "about level"
    )
