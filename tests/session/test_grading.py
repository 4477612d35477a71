from threading import Event

import pytest
from msgspec.structs import replace

from tests.tables import box
from tui_salvage.ai.coach.analysis import analyse
from tui_salvage.ai.coach.review import comment_on
from tui_salvage.assets import builtin_components
from tui_salvage.engine import legal_actions, parse_action
from tui_salvage.record.skill import costliest, given_away, note_path, own_puzzles, read_note, read_skill
from tui_salvage.saves.folder import list_saves, save_folder
from tui_salvage.saves.match import write_match
from tui_salvage.session.coach import Coach
from tui_salvage.session.grading import grade_game
from tui_salvage.session.match import Session
from tui_salvage.session.news import coachs_news, record_news
from tui_salvage.session.resume import open_course
from tui_salvage.words.match.coaching import answer_to
from tui_salvage.words.match.names import puzzle_cast


def aimless_game(seed=5, components=None, mark=None):
    """The person always takes the first action."""
    with Session.new(("human", "pilot"), seed, components or builtin_components("sprint")) as session:
        if mark:
            session.mark(mark)
        while not session.is_over:
            session.play(legal_actions(session.state)[0] if session.human_to_act else session.think())
    return session.game


def test_a_note_adds_up_what_the_review_says_of_the_person():
    game = aimless_game()
    note = grade_game(game)
    own = [comment_on(game.steps, n) for n, step in enumerate(game.steps[:-1]) if step.state.actor == 0]
    assert note.cost == pytest.approx(sum(comment.cost for comment in own))
    assert sum(note.graded.values()) == pytest.approx(sum(comment.cost for comment in own if comment.grade))
    skill = read_skill(list_saves())
    assert (skill.notes, skill.ungraded) == ([note], [])
    assert given_away(skill.notes) == note.cost / note.decisions
    assert costliest(skill.notes)[0][1] == max(note.graded.values())


def test_the_worst_mistakes_become_puzzles_that_outlast_the_save():
    game = aimless_game()
    grade_game(game)
    list_saves()[0].path.unlink()
    worst = max(
        (comment_on(game.steps, n) for n, step in enumerate(game.steps[:-1]) if step.state.actor == 0),
        key=lambda comment: comment.cost,
    )
    puzzle = own_puzzles()[0]
    assert puzzle.state() == worst.state
    assert not open_course().count("mistakes").puzzles
    assert (puzzle.best, puzzle.played) == (str(worst.best.action), str(worst.played.action))


def test_help_keeps_a_game_off_the_plot_and_practice_is_not_graded():
    assert grade_game(aimless_game(mark="assisted")).puzzles
    assert grade_game(aimless_game(mark="practice")) is None
    skill = read_skill(list_saves())
    assert (skill.notes, skill.ungraded) == ([], [])


def test_a_puzzle_keeps_the_cards_of_its_game():
    note = grade_game(aimless_game(6, box(rounds=9)))
    assert {puzzle.state().components.rounds for puzzle in note.puzzles} == {9}


def test_a_new_game_on_its_seed_leaves_a_games_puzzles_and_marks_nothing():
    game = aimless_game()
    puzzles = grade_game(game).puzzles
    with Session.new(("human", "pilot"), 5, builtin_components("sprint")) as again:
        with Session.branch(game, 2) as practice:
            practice.mark("assisted")
        again.play(legal_actions(again.state)[0])
    assert grade_game(game).puzzles == own_puzzles() == puzzles != []
    assert (again.marks, practice.marks) == ((), ("assisted", "practice"))


@pytest.mark.parametrize("is_graded", [True, False])
def test_a_copy_that_is_finished_later_never_gives_the_grade(is_graded):
    game = aimless_game()
    note = grade_game(game) if is_graded else None
    write_match(copy := save_folder() / "copy.salvage", game.header, game.steps[:3])
    with Session.resume(copy) as session:
        session.resign(0)
        assert coachs_news(session, record_news(session), Coach()) == []
    assert read_note(note_path(game.header)) == note


def test_an_old_puzzle_is_judged_by_todays_coach():
    made = grade_game(aimless_game()).puzzles[0]
    outdated = replace(made, best=made.played, played=made.best)
    state, cast = made.state(), puzzle_cast(0)
    right, wrong = (
        answer_to(analyse(state), outdated, parse_action(text), cast) for text in (made.best, made.played)
    )
    assert (right.is_right, wrong.is_right) == (True, False)
    assert right.sentences[-1].endswith("which today's coach does not fault.")
    assert wrong.contrast.better.odds > wrong.contrast.worse.odds


@pytest.mark.parametrize("spoilt", [b"", b"[]", b'{"decisions": 1}', b"\xff" * 9])
def test_a_spoilt_note_leaves_its_game_to_be_graded_again(spoilt):
    game = aimless_game()
    grade_game(game)
    note_path(game.header).write_bytes(spoilt)
    assert (len(read_skill(list_saves()).ungraded), own_puzzles()) == (1, [])


def test_a_puzzle_that_the_rules_no_longer_allow_is_left_out():
    game = aimless_game()
    count = len(grade_game(game).puzzles)
    path = note_path(game.header)
    path.write_text(
        path.read_text()
        .replace('"round":', '"round":9', 1)
        .replace('"format":"sprint"', '"format":"gone"', 1)
    )
    assert len(own_puzzles()) == count - 1


def test_a_stopped_grading_leaves_no_note():
    game, stop = aimless_game(), Event()
    stop.set()
    assert grade_game(replace(game), stop=stop) is None
    assert not note_path(game.header).exists()
