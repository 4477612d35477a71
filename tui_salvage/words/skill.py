"""A player's skill and the puzzles, in words."""

from collections.abc import Sequence

from tui_salvage.ai.coach.grades import Theme
from tui_salvage.puzzles import Count, Puzzle, Topic
from tui_salvage.record.skill import RECENT_GAMES, Note, costliest, given_away
from tui_salvage.words.names import counted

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
