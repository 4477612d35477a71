"""A reviewed game's story in three lines: the turning point, the costliest choice, and what the dice did."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from tui_salvage.ai.coach.grades import GRADES
from tui_salvage.ai.coach.luck import throw_result
from tui_salvage.ai.coach.review import Comment
from tui_salvage.engine import Step
from tui_salvage.words.match.coaching import action_name
from tui_salvage.words.match.digest import digests, latest_turns
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.prose import tell_events
from tui_salvage.words.names import percent

_LONGEST_DIGEST = 48


def game_story(steps: Sequence[Step], said: Mapping[int, Comment], cast: Cast) -> dict[str, str]:
    """Each line by its heading. `said` must hold every decision's comment."""
    comments = [said[number] for number in sorted(said)]
    return {
        "Turning point": _turning_point(steps, comments, cast) if comments else "None yet.",
        "Costliest choice": _costliest(comments, cast),
        "The dice": _dice(steps, comments, cast),
    }


def _gift(comment: Comment) -> float:
    """What chance added to the first player's odds in a decision's step."""
    return (comment.swing[1] if comment.swing else 0) * (-1 if comment.state.turn else 1)


def _turning_point(steps: Sequence[Step], comments: Sequence[Comment], cast: Cast) -> str:
    """The turn that moved the odds furthest the winner's way, or either way in an unfinished game."""
    last, result, seat = comments[-1], steps[-1].state.result, cast.you or 0
    # The last turn is credited with the win only if it ended the game, and not if a side then gave up.
    end = min(max(abs(last.state.actor - last.played.odds) + _gift(last), 0), 1)
    chances = [comment.first_players_odds for comment in comments]
    chances.append(float(result.winner == 0) if result and steps[-1].action else end)

    def swing(turn: Sequence[Comment]) -> float:
        rise = chances[turn[-1].number + 1] - chances[turn[0].number]
        return abs(rise) if not result else -rise if result.winner else rise

    turns = groupby(comments, lambda comment: (comment.state.round, comment.state.turn))
    turn = max((list(turn) for _, turn in turns), key=swing)
    start, stop, state = turn[0].number, turn[-1].number + 1, turn[0].state
    events = [event for step in steps[start + 1 : stop + 1] for event in step.events]
    *_, (_, lines) = latest_turns(list(tell_events(state, events, cast)))
    deeds = next((form for form in digests(lines) if len(form) <= _LONGEST_DIGEST), digests(lines)[-1])
    was, now = (percent(abs(seat - chances[number])) for number in (start, stop))
    who = f"{cast.whom(state.turn)}{' moved' * deeds.startswith('to ')}"
    return f"In round {state.round} {who} {deeds}: {cast.whose(seat)} chances went from {was} to {now}."


def _costliest(comments: Sequence[Comment], cast: Cast) -> str:
    own = [comment for comment in comments if comment.grade and cast.you in (None, comment.state.actor)]
    if not own:
        return f"None {'of yours ' * (cast.you is not None)}cost as much as {GRADES['doubtful']:.0%}."
    worst = max(own, key=lambda comment: comment.cost)
    played, best = (action_name(worst.state, one.action) for one in (worst.played, worst.best))
    state, got, missed = worst.state, percent(worst.played.odds), percent(worst.best.odds)
    chooser = cast.whom(state.actor)
    return f"In round {state.round}, {played} left {chooser} {got} to win; {best} had {missed}."


def _dice(steps: Sequence[Step], comments: Sequence[Comment], cast: Cast) -> str:
    """Whom the throws favoured in all, and the one that did most for that side."""
    gifts = {one.number: _gift(one) for one in comments if one.swing and one.swing[0] == "dice"}
    if abs(total := sum(gifts.values())) < GRADES["doubtful"]:
        return "On balance they favoured neither side."
    number = max(gifts, key=lambda number: gifts[number] * total)
    state = steps[number].state
    odds, won = throw_result(state, steps[number + 1])
    goal = "hit" if state.phase == "fight" else "win"
    verbs = {"hit": ("missed", "hit"), "win": ("lost a clash", "won a clash")}[goal]
    how = f"{cast.whom(state.actor)} {verbs[won]}, with {percent(odds)} to {goal}"
    lucky = cast.whose(0 if total > 0 else 1)
    return f"In all they added {abs(total):.0%} to {lucky} chances. Round {state.round} counted most: {how}."
