"""The record of play, as rows and sentences."""

from collections.abc import Sequence

from tui_salvage.record import RATINGS, Game, Kind, ratings, streaks
from tui_salvage.words.match.ending import WINS
from tui_salvage.words.names import percent, sentence

KINDS: dict[Kind, str] = {
    "standard": "Against a level, with the built-in cards and no help.",
    "assisted": "With a hint or the tutor.",
    "practice": "With an undo, or played on from a replay.",
    "custom": "With your own components, or against an outside bot.",
}
COLUMNS = ("Won", "Lost", "Share")

Row = tuple[str, str, str, str]


def _row(heading: str, games: Sequence[Game]) -> Row:
    won = sum(game.won for game in games)
    return heading, str(won), str(len(games) - won), percent(won / len(games)) if games else "-"


def record_tables(games: Sequence[Game]) -> dict[str, list[Row]]:
    outside = [game for game in games if game.rival not in RATINGS]
    levels = [_row(sentence(level), [game for game in games if game.rival == level]) for level in RATINGS]
    return {
        "Level": [*levels, *([_row("Outside bots", outside)] if outside else []), _row("All", games)],
        "Seat": [
            _row(name, [g for g in games if g.seat == seat]) for seat, name in enumerate(("First", "Second"))
        ],
        "Ending": [
            _row(sentence(name), [game for game in games if game.by == by]) for by, name in WINS.items()
        ],
    }


def streak_line(games: Sequence[Game]) -> str:
    runs = streaks(games)
    won, length = runs[-1]
    longest = max((length for won, length in runs if won), default=0)
    return f"Streak: {'won' if won else 'lost'} {length} in a row. Most wins in a row: {longest}."


def rating_line(games: Sequence[Game]) -> str:
    history = ratings(games)
    return f"Rating {history[-1]:.0f}, best {max(history):.0f}"
