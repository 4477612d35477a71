"""The record of play, a player's skill and the puzzles, as rows and sentences."""

from collections import Counter
from collections.abc import Sequence

from tui_salvage.ai.coach.grades import Theme
from tui_salvage.ai.levels import LEVELS, level_and_style
from tui_salvage.engine.state import WAYS, Win
from tui_salvage.printable import printable
from tui_salvage.puzzles import Count, Puzzle, Topic
from tui_salvage.record.games import Abandoned, Game
from tui_salvage.record.rivals import Challenge, Tally, ratings, streaks
from tui_salvage.record.skill import RECENT_GAMES, Note, costliest, given_away
from tui_salvage.words.match.ending import WINS
from tui_salvage.words.match.names import call_sign
from tui_salvage.words.names import counted, percent, sentence

PARTS = {
    "rated": "Against a level, on a fresh deal, with no help.",
    "unrated": "With help, an undo, a known deal, or your own cards or bot.",
}
COLUMNS = ("Won", "Lost", "Share")
ALL_ROUNDER = "all-rounder"
ABOUT_THE_BOARD = "Whom you have beaten in rated games, and in which ways."
WAY_NAMES: dict[Win, str] = {"cells": "Cells", "raid": "Raid", "count": "Points"}

Row = tuple[str, str, str, str]


def _row(heading: str, games: Sequence[Game]) -> Row:
    won = sum(game.won for game in games)
    return heading, str(won), str(len(games) - won), percent(won / len(games)) if games else "-"


def record_tables(games: Sequence[Game]) -> dict[str, list[Row]]:
    outside = [game for game in games if game.level not in LEVELS]
    levels = [_row(sentence(level), [game for game in games if game.level == level]) for level in LEVELS]
    return {
        "Level": [*levels, *([_row("Outside bots", outside)] if outside else []), _row("All", games)],
        "Seat": [
            _row(name, [g for g in games if g.seat == seat]) for seat, name in enumerate(("First", "Second"))
        ],
        "Ending": [_row(sentence(name), [g for g in games if g.by == by]) for by, name in WINS.items()],
    }


def streak_line(games: Sequence[Game]) -> str:
    runs = streaks(games)
    won, length = runs[-1]
    longest = max((length for won, length in runs if won), default=0)
    return f"Streak: {'won' if won else 'lost'} {length} in a row. Most wins in a row: {longest}."


def rating_line(games: Sequence[Game]) -> str:
    history = ratings(games)
    return f"Rating {history[-1]:.0f}, best {max(history):.0f}"


def abandoned_line(games: Sequence[Abandoned]) -> str:
    """How many games were left unfinished, by level. Empty if none were."""
    met = Counter(game.level if game.level in LEVELS else "bots" for game in games)
    each = ", ".join(f"{level} {met[level]}" for level in (*LEVELS, "bots") if met[level])
    return f"Unfinished: {counted(len(games), 'game')} ({each})." if games else ""


def rival_in_full(rival: str) -> str:
    """A rival's call sign, level and style, such as 'Kestrel, the pilot hunter'."""
    level, style = level_and_style(rival)
    return f"{call_sign(rival)}, the {level} {printable(style) or ALL_ROUNDER}"


def board_rows(board: Sequence[Tally]) -> list[tuple[str, ...]]:
    """The headings, then a row for each rival, padded into columns. A level is named on its first row."""
    rows = [("Level", "Style", "Rival", "Won", "Lost", *WAY_NAMES.values())]
    for tally in board:
        level, style = level_and_style(tally.rival)
        who = ("" if style else sentence(level), style or ALL_ROUNDER, call_sign(tally.rival))
        boxes = ("[x]" if way in tally.ways else "[ ]" for way in WAYS)
        rows.append((*who, str(tally.won), str(tally.lost), *boxes))
    columns = ("<9", "<13", "<8", ">4", ">5", "^9", "^5", "^8")
    return [tuple(map(format, row, columns)) for row in rows]


def board_progress(board: Sequence[Tally]) -> str:
    beaten, ways = sum(bool(tally.won) for tally in board), sum(len(tally.ways) for tally in board)
    return f"Beaten: {beaten} of {len(board)} rivals, in {ways} of {len(board) * len(WAYS)} ways."


def challenge_line(challenge: Challenge | None) -> str:
    if challenge is None:
        return "You have beaten every rival in every way."
    way = f", {WINS[challenge.way]}" if challenge.way else ""
    cards = f", in {challenge.format}" if challenge.format else ""
    return f"Next to try: {rival_in_full(challenge.rival)}{way}{cards}."


THEME_NAMES: dict[Theme, str] = {
    "when-to-close": "when to close",
    "the-way": "choosing the way",
    "the-dice": "loading the dice",
    "race-for-a-cell": "the race for a cell",
    "the-hunt": "the hunt",
    "out-of-reach": "keeping out of reach",
    "the-raid": "the raid",
    "guarding-the-base": "guarding the base",
    "the-last-run": "the last run",
    "the-mod": "choosing a mod",
}
TOPIC_NAMES: dict[Topic, str] = {"all": "all puzzles", "mistakes": "your own mistakes"}
TOPIC_NAMES.update(THEME_NAMES.items())

ABOUT_SKILL = "Chances of winning given away per decision. Lower is better."
NO_SKILL_YET = "No graded games yet. Finish a game with no hint, tutor or undo."


def skill_line(notes: Sequence[Note]) -> str:
    """The recent games against those before them."""
    earlier, recent = notes[:-RECENT_GAMES], notes[-RECENT_GAMES:]
    games = f"last {len(recent)} games" if len(recent) > 1 else "last game"
    before = f"; before that, {given_away(earlier):.1%}" if earlier else ""
    return f"In your {games} you gave away {given_away(recent):.1%} a decision{before}."


def weakness_line(notes: Sequence[Note]) -> str:
    if not (themes := costliest(notes)):
        return "The coach found no fault worth a grade."
    theme, cost = themes[0]
    return f"What costs you most is {THEME_NAMES[theme]}: {cost:.0%} of your chances a game."


def game_line(note: Note) -> str:
    """What the coach made of a game that has just ended."""
    told = f"You gave away {note.cost / max(1, note.decisions):.1%} of your chances a decision."
    if mistakes := len(note.puzzles):
        told += f" In a day, {counted(mistakes, 'mistake')} will join your puzzles."
    return told


def ungraded_line(count: int) -> str:
    return f"{counted(count, 'game')} not graded yet."


def progress_text(count: Count) -> str:
    if not count.puzzles:
        return "none yet"
    return f"{count.solved} of {count.puzzles} solved" + f", {count.to_try_again} to try again" * bool(
        count.to_try_again
    )


def puzzle_title(puzzle: Puzzle, was_missed: bool) -> str:
    kind = f"{puzzle.difficulty.title()} puzzle" if puzzle.difficulty else "From your own game"
    return kind + ", again" * was_missed


def none_left(count: Count) -> str:
    if not count.puzzles:
        return "There are none yet. Finish a game, and its worst mistakes become puzzles a day later."
    return f"That is all of them: {progress_text(count)}. Open them again for another go."
