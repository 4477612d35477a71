"""What the end of a match says of the rating, a first win, the deal's other side and the next daily."""

from collections.abc import Sequence
from datetime import date

from tui_salvage.engine import Seat, State, Step, other
from tui_salvage.engine.score import score
from tui_salvage.record.news import News, Pair, Rated, Unrated
from tui_salvage.saves.match import HUMAN, Header, Mark
from tui_salvage.words.match.ending import WINS
from tui_salvage.words.match.names import Cast, call_sign

_UNRATED: dict[Unrated, str] = {
    "known": "the deal was known, as its seed was typed or played before",
    "assisted": "it was assisted by a hint, the tutor or a review",
    "practice": "it was a practice game",
    "custom": "it had your own components, or an outside bot",
    "contract": "a campaign's contracts stay out of the record",
    "players": "only one person against the computer is",
    "elsewhere": "its save is not in the save folder",
    "copy": "another copy of this game was finished first",
}


def news_lines(news: News, cast: Cast, daily: date | None, today: date) -> list[str]:
    lines = [rating_news(news.rating), *(pair_news(news.pair, cast) if news.pair else ())]
    if isinstance(news.rating, Rated) and news.rating.is_ready_for_rich:
        lines.append("You know the game now. For new cards each time, pick the rich format in New game.")
    if daily is None:
        return lines
    return [f"The next daily challenge {'has opened' if daily < today else 'opens at midnight'}.", *lines]


def rating_news(rating: Rated | Unrated) -> str:
    if not isinstance(rating, Rated):
        return f"Not rated: {_UNRATED[rating]}."
    text = f"Rating {rating.after:.0f} ({round(rating.after) - round(rating.before):+})."
    if win := rating.first_win:
        way = f" {WINS[win.way]}" if win.way else ""
        text += f" Your first win{way} against {call_sign(win.rival)}!"
    return text


def pair_news(pair: Pair, cast: Cast) -> tuple[str, str]:
    """Two sentences on a deal played from both seats: how the other game went, and who did better."""
    seat, leg = cast.you or 0, pair.other_side
    outcome = f"{'won' if leg.result.winner == seat else 'lost'} {WINS[leg.result.by]}"
    if leg.result.by == "count":
        outcome += f", {leg.scores[seat]} to {leg.scores[other(seat)]}"
    else:
        outcome += f" in round {leg.round}"
    return f"From the other side, {cast.whom(seat)} {outcome}.", _pair_verdict(pair, cast)


def _pair_verdict(pair: Pair, cast: Cast) -> str:
    def points(seat: Seat) -> str:
        return f"{pair.points(seat)} points to {pair.points(other(seat))}"

    if pair.better is None:
        return f"The pair is level: a win each, and {points(0)}."
    seat, ground = pair.better
    why = {
        "both": "two wins",
        "outright": "the only win before the count",
        "sooner": "a win each, and the quicker one",
        "points": f"a win each, and {points(seat)}",
    }[ground]
    return f"Over the pair {cast.whom(seat)} did better, with {why}."


def share_text(header: Header, steps: Sequence[Step], marks: Sequence[Mark]) -> str:
    """A finished daily challenge's result, in three lines. Empty for any other game."""
    end = steps[-1].state
    if not (header.daily and end.result):
        return ""
    seat: Seat = 0 if header.players[0] == HUMAN else 1
    outcome = f"{'Won' if end.result.winner == seat else 'Lost'} {WINS[end.result.by]}"
    points = f"{score(end, seat).total}:{score(end, other(seat)).total}"
    round_ends = {step.state.round: step.state for step in steps}
    return "\n".join(
        (
            f"SALVAGE daily {header.daily}" + "".join(f" ({mark})" for mark in marks),
            f"{outcome} in round {end.round}, {points}",
            "Lead " + "".join(_lead(state, seat) for state in round_ends.values()),
        )
    )


def _lead(state: State, seat: Seat) -> str:
    lead = score(state, seat).total - score(state, other(seat)).total
    return "+" if lead > 0 else "-" if lead < 0 else "="
