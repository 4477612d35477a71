from datetime import UTC, datetime, timedelta

from tests.puzzles.examples import alike
from tui_salvage.puzzles import OTHERS_BETWEEN, Attempt, Count, Course, Progress

RIGHT, WRONG = True, False


def answering(course, *answers):
    posed = []
    for is_right in answers:
        posed.append(course.next_puzzle("all"))
        course.answer(posed[-1], is_right)
    return posed


def after(puzzle, *attempts):
    """A course of a puzzle that was tried so many days ago with these results, and a new one."""
    progress = Progress()
    progress.attempts = [
        Attempt(puzzle.key, won, datetime.now(UTC) - timedelta(days)) for days, won in attempts
    ]
    return Course([puzzle, alike(2)[1]], [], progress)


def test_a_missed_puzzle_comes_back_after_a_few_others_even_in_a_later_sitting():
    puzzles = alike(10)
    answering(Course(puzzles, [], Progress()), WRONG, RIGHT)
    posed = answering(Course(puzzles, [], Progress()), *[RIGHT] * (OTHERS_BETWEEN + 1))
    assert posed == [*puzzles[2 : OTHERS_BETWEEN + 1], puzzles[0], puzzles[OTHERS_BETWEEN + 1]]


def test_time_brings_a_missed_puzzle_back_until_it_has_been_solved_twice():
    (puzzle,) = alike(1)
    histories = [
        [(0.5, False)],
        [(1.1, False)],
        [(9, False), (6, True)],
        [(9, False), (8, True)],
        [(30, False), (20, True), (10, True)],
        [(100, True)],
    ]
    due = [after(puzzle, *history).next_puzzle("all") == puzzle for history in histories]
    assert due == [False, True, False, True, False, False]


def test_own_mistakes_take_turns_with_the_shipped_and_have_a_topic():
    shipped, own = alike(3), alike(5, played="move Y1", theme="the-way")[3:]
    course = Course(shipped, own, Progress())
    assert course.next_puzzle("race-for-a-cell") == shipped[0]
    assert answering(course, *[RIGHT] * 3) == [own[0], shipped[0], own[1]]
    assert (course.count("mistakes"), course.count("all")) == (Count(2, 2, 0), Count(5, 3, 0))
    assert course.next_puzzle("mistakes") is None


def test_an_own_mistake_waits_a_day():
    for hours, count in ((23, 0), (25, 1)):
        own = alike(1, played="move Y1", made=datetime.now(UTC) - timedelta(hours=hours))
        assert Course([], own, Progress()).count("mistakes").puzzles == count


def test_a_skipped_puzzle_waits_for_the_next_sitting():
    puzzles = alike(2)
    course = Course(puzzles, [], Progress())
    course.skip(puzzles[0])
    assert course.next_puzzle("all") == puzzles[1]
    assert Course(puzzles, [], Progress()).next_puzzle("all") == puzzles[0]


def test_puzzles_that_are_all_solved_are_offered_again_the_oldest_first():
    puzzles = alike(2)
    course = Course(puzzles, [], Progress())
    answering(course, RIGHT, RIGHT)
    assert course.next_puzzle("all") is None
    course.start_again()
    assert answering(course, RIGHT) == puzzles[:1]
    assert Course(puzzles, [], Progress()).next_puzzle("all") == puzzles[1]
