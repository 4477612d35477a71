"""One of the coach's lines as a sentence: the play, the deed that it leads to, when, and how often."""

from itertools import pairwise

from tui_salvage.ai.coach.contrast import Story
from tui_salvage.ai.coach.deeds import Deed, clock, deeds
from tui_salvage.ai.coach.lines import Line
from tui_salvage.engine import Node, Seat, State, Step, other
from tui_salvage.engine import events as ev
from tui_salvage.engine.actions import Action, Close, Install, Load, Move, Press, Retreat, parse_node
from tui_salvage.engine.board import SEATS, SITES
from tui_salvage.engine.foresight import load_odds
from tui_salvage.words.match.names import Cast, dice_names, loot_name, mob_name, mod_name
from tui_salvage.words.names import listed, percent

_SURE, _LIKELY = 0.985, 0.8
_TURNS_SHOWN = 3
_SENT_HOME: dict[type, str] = {
    ev.Closed: "closing",
    ev.Collapsed: "collapsing",
    ev.KnockedHome: "losing a clash",
}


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


def play(line: Line, seat: Seat, until: int) -> list[str]:
    """A seat's play up to that step, such as 'going G2-G3', 'closing', 'moving to B1'.

    Loads, mods and pressing on go without saying, but for the choice in question.
    """
    told: list[str | list[Node]] = []
    for number, step in enumerate(line.steps[1 : until + 1], start=1):
        before, action = line.steps[number - 1].state, step.action
        if before.actor == seat and isinstance(action, Move):
            if not (told and isinstance(told[-1], list)):
                told.append([])
            told[-1] += [action.to]  # type: ignore[operator]
        elif before.actor == seat and action and (number == 1 or isinstance(action, Close | Retreat)):
            told.append(doing(before, action))
        if number < until and not isinstance(action, Close):
            own = (type(event) for event in step.events if getattr(event, "seat", None) == seat)
            told += filter(None, map(_SENT_HOME.get, own))
    return [
        part if isinstance(part, str) else f"going {'-'.join(part)}" if part[1:] else f"moving to {part[0]}"
        for part in told
    ]


def next_turns(line: Line, end: int | None = None) -> list[str]:
    """The play of the seat that is to decide, up to that `clock` or else for a few turns."""
    start = line.steps[0].state
    end = clock(start) + len(SEATS) * (_TURNS_SHOWN - 1) if end is None else end
    return play(line, start.actor, sum(clock(step.state) <= end for step in line.steps[:-1]))


def tell_story(story: Story, line: Line, cast: Cast, after: Story | None = None) -> str:
    """A story may be told `after` the cause. One with no deed says only that the cause does not happen."""
    start = line.steps[0].state
    if story.deed is None:
        assert after is not None
        chosen = next_turns(line, after.when)[0]
        return f"{chosen} {'misses that chance' if _is_a_gain(after, start) else 'makes that less likely'}"
    act, seat, _ = story.deed
    same = after if after and after.deed == story.deed else None
    parts = play(line, start.actor, story.at)
    before, is_own = line.steps[story.at - 1].state, seat == start.actor
    if (
        is_own
        and parts[1:]
        and (act, parts[-1]) in (("close", "closing"), ("stall", "pulling back" * (not same)))
    ):
        parts.pop()  # It is the deed itself.
    elif is_own and act in ("collapse", "stall", "spend") and story.at > 1 and before.thrown:
        parts += ["fighting on"] * (parts[-1] != "pulling back")
    verb, rest, outcome = _deed(story.deed, before, line.steps[story.at], line, cast)
    if same and act != "attack":
        outcome = ""
    if is_own:
        cell = _cell_on_the_way(story, line)
        does = (
            f"takes the {cell} cell and {f'{verb}s ' * (verb != 'take')}{rest}" if cell else f"{verb}s {rest}"
        )
        # Told alone, what the worse action gains would read as a reason for it.
        is_outweighed = after and not same and _is_a_gain(after, start) and _is_a_gain(story, start)
        told = (
            f"the coach prefers that to {listed(parts)}, which {does}"
            if is_outweighed
            else f"{listed(parts)} {does}"
        )
    else:
        route = play(line, seat, story.at)
        way = f" {route[0].replace('going', 'go')} and" if len(route) == 1 and "-" in route[0] else ""
        told = f"{listed(parts)} lets {cast.whom(seat)}{way} {verb} {rest}"
    result = line.steps[story.at].state.result
    if act != "attack" and result and result.by != "count":
        outcome = ", which wins the game"
    return told + _when(story, start, after) + outcome + _in_the_way(story, line)


def _cell_on_the_way(story: Story, line: Line) -> str:
    """The cell, if any, that a line takes before its gain and in the same run."""
    start, cell = line.steps[0].state, ""
    for number, (act, seat, node) in deeds(line) if _is_a_gain(story, start) else ():
        if number < story.at and seat == start.actor and act in ("cell", "close"):
            cell = SITES[parse_node(node)] if act == "cell" else ""
    return cell


def _in_the_way(story: Story, line: Line) -> str:
    """The mobs on the board that make a gain unsure, as an aside."""
    start, mobs = line.steps[0].state, dict[str, None]()
    for before, step in pairwise(line.steps[: story.at + 1]):
        state, key = before.state, start.contents(before.state.mover.at).mob
        is_own_fight = state.phase == "fight" and state.turn == start.actor
        if key and is_own_fight and isinstance(step.action, Load) and load_odds(state, step.action.dice) < 1:
            mobs[f"the {mob_name(start.components, key)}"] = None
    is_unsure = mobs and story.chance < _LIKELY and _is_a_gain(story, start)
    return f"; {listed(list(mobs))} {'are' if len(mobs) > 1 else 'is'} in the way" if is_unsure else ""


def _is_a_gain(story: Story, start: State) -> bool:
    deed = story.deed
    return deed is None or (deed.seat == start.actor and deed.act not in ("collapse", "spend", "stall"))


def _when(story: Story, start: State, after: Story | None) -> str:
    assert story.deed is not None
    same = after if after and after.deed == story.deed else None
    turns_on, told = story.when - clock(start), ""
    if same and story.when > same.when and _is_a_gain(story, start):
        told = f" only in round {story.when // len(SEATS)}"
    elif turns_on >= len(SEATS) and not (same and same.when == story.when):
        told = " next turn" if turns_on == len(SEATS) else f" in round {story.when // len(SEATS)}"
    elif story.chance > _SURE and not turns_on and story.deed.act in ("cell", "die", "scrap"):
        told = " at once"
    is_as_good_as_sure = story.chance > (0.5 if story.deed.act == "attack" else _SURE)
    is_rarer = (
        same.chance > story.chance
        if same
        else after and _is_a_gain(after, start) and _is_a_gain(story, start) and story.chance < 0.5
    )
    only = " only" * bool(is_rarer and "only" not in told)
    return (
        told if is_as_good_as_sure else f"{told}{',' * bool(told)}{only} {percent(story.chance)} of the time"
    )


def _deed(deed: Deed, before: State, step: Step, line: Line, cast: Cast) -> tuple[str, str, str]:
    """A deed's verb, the rest of it, and what comes of it."""
    box, start, rival = before.components, line.steps[0].state, other(deed.seat)
    events, key = {type(event) for event in step.events}, before.contents(before.mover.at).mob
    mob = key and mob_name(box, key)
    match deed.act:
        case "attack":
            assert isinstance(step.action, Load)
            odds = percent(1 - load_odds(before, step.action.dice))
            return "attack", f"{cast.whom(rival)} at {before.mover.at}", f", with {odds} to win the clash"
        case "raid":
            return "raid", f"{cast.whose(rival)} base", ""
        case "cell":
            return "take", f"the {SITES[parse_node(deed.what)]} cell", ""
        case "die" | "scrap":
            here = start.contents(parse_node(deed.what))
            return "take", f"the {loot_name(box, here.dice, here.scrap)}", ""
        case "spend":
            return "lose", f"the d{deed.what} to the {mob}", ""
        case "close":
            return _close(step, line)
        case "stall" if deed.what == ev.PulledBack.__name__:
            return "lose", f"a turn to the {mob}", "; the coach would throw and then pull back"
        case "stall" if deed.what == ev.Refilled.__name__:
            return "end", "the run at home", ", with no mod"
        case "stall" | "collapse":
            dropped = (loot_name(box, e.dice, e.scrap) for e in step.events if isinstance(e, ev.Dropped))
            lost = [*["a cell"] * (ev.LostCell in events), *(f"the {loot}" for loot in dropped)]
            return (
                "end",
                "in a collapse",
                f", which costs {listed(lost)}" if lost else ", with no mod for the run",
            )


def _close(step: Step, line: Line) -> tuple[str, str, str]:
    box, number = step.state.components, next(n for n, one in enumerate(line.steps) if one is step)
    events = [
        event
        for one in line.steps[number : number + 1 + (step.state.phase == "install")]
        for event in one.events
    ]
    banked = "".join(
        loot_name(box, event.dice, event.scrap) for event in events if isinstance(event, ev.Closed)
    )
    gains = ["a mod" for event in events if isinstance(event, ev.Drew)]
    gains += [f"the d{event.die}" for event in events if isinstance(event, ev.Rearmed)]
    brings = f", and brings {listed(gains)}" if gains else ""
    if number == 1 and isinstance(step.action, Close):
        return ("bank", f"the {banked}", brings) if banked else ("bring", listed([*gains, "full FUEL"]), "")
    return "close", "a run", f", for {listed(gains)}" if gains else ""
