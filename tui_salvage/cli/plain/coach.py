"""The coach and its puzzles in lines of text."""

from functools import partial
from typing import Literal

from tui_salvage.ai.coach.analysis import analyse
from tui_salvage.ai.coach.contrast import Contrast
from tui_salvage.cli.plain.table import LOOKING, PlainTable
from tui_salvage.engine import Action, State
from tui_salvage.printable import printable
from tui_salvage.puzzles import Course, Puzzle, Topic
from tui_salvage.saves.errors import SaveError
from tui_salvage.session.coach import Coach
from tui_salvage.words.match.coaching import EXPLAINED, NO_OTHER_CHOICE, answer_to, hint_reason, tell_line
from tui_salvage.words.match.names import Cast, puzzle_cast
from tui_salvage.words.match.plays import doing
from tui_salvage.words.match.reasons import reason
from tui_salvage.words.names import percent
from tui_salvage.words.record import TOPIC_NAMES, none_left, progress_text, puzzle_title


def print_hint(coach: Coach, state: State, cast: Cast) -> None:
    ranking = coach.ask(state, lambda analysis: analysis.ranking).result()
    for number, (action, odds, *_) in enumerate(ranking):
        why = (
            coach.ask(state, partial(hint_reason, action=action, cast=cast)).result()
            if number < EXPLAINED
            else []
        )
        print(f"{printable(action)}: {percent(odds)} to win.", *why)


def explain(coach: Coach, state: State, action: Action | None, cast: Cast) -> None:
    """Print the lines after the best action and after this one, by default the runner-up."""
    contrast = coach.ask(state, lambda analysis: analysis.contrast(action or analysis.best.action)).result()
    print(*reason(contrast, cast) if contrast else [NO_OTHER_CHOICE])
    if contrast:
        print_lines(contrast, cast)


def print_lines(contrast: Contrast, cast: Cast) -> None:
    for verdict, line in zip((contrast.better, contrast.worse), contrast.examples(), strict=True):
        dice = ", for one way that the dice can fall" * (line.chance < 1)
        print(f"After {doing(contrast.state, verdict.action)}{dice}:")
        rounds: dict[int, list[str]] = {}
        for before, told in zip(line.steps, tell_line(line, cast), strict=False):
            rounds.setdefault(before.state.round, []).append(told)
        for round, steps in rounds.items():
            print(f"  Round {round}.", *steps)


Skip = Literal["skip"]


class PlainPuzzles(PlainTable[Skip]):
    HELP = f"""{LOOKING}
skip: leave this puzzle for another time.
An empty line repeats the choices. quit leaves; your progress is already saved."""

    def __init__(self, course: Course, topic: Topic) -> None:
        super().__init__()
        self.course, self.topic = course, topic

    def play(self) -> None:
        course, topic = self.course, self.topic
        if course.progress.notice:
            print(printable(course.progress.notice))
        print(f"SALVAGE, {TOPIC_NAMES[topic]}: {progress_text(course.count(topic))}.")
        print("Type help for the commands.")
        while puzzle := course.next_puzzle(topic):
            if (choice := self._pose(puzzle)) is None:
                course.progress.save()
                print(f"{progress_text(course.count(topic))}. Your progress is saved.")
                return
            if choice == "skip":
                course.skip(puzzle)
            else:
                self._answer(puzzle, choice)
        course.progress.save()
        print(f"\n{none_left(course.count(topic))}")

    def _pose(self, puzzle: Puzzle) -> Action | Skip | None:
        self._state = puzzle.state()
        self.cast = puzzle_cast(self.state.actor)
        print(f"\n{puzzle_title(puzzle, self.course.was_missed(puzzle))}. Find the best choice.")
        self._print_status()
        self._look([])
        return self._ask()

    def _answer(self, puzzle: Puzzle, action: Action) -> None:
        answer = answer_to(analyse(self.state), puzzle, action, self.cast)
        print(f"{answer.heading}.", *answer.sentences)
        print_lines(answer.contrast, self.cast)
        try:
            self.course.answer(puzzle, answer.is_right)
        except SaveError as error:
            print(f"{error}. Your answer will be saved when that is mended.")

    def _understand(self, line: str) -> Action | Skip | None:
        return "skip" if line.lower() == "skip" else super()._understand(line)
