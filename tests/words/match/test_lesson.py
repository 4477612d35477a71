"""The tutorial's script."""

from tui_salvage.ai.coach.analysis import analyse
from tui_salvage.ai.coach.grades import grade_of
from tui_salvage.choices.match.busywork import unasked
from tui_salvage.choices.match.habit import habit
from tui_salvage.engine import Install, Load, Scripted, decide, parse_action
from tui_salvage.words.match.lesson import load_lesson


def test_each_tutorial_task_names_its_action_and_each_throw_is_the_previewed_one():
    lesson = load_lesson()
    step = lesson.opening()
    for beat in lesson.beats:
        action = parse_action(beat.do[0])
        assert bool(beat.task) == (step.state.actor == 0)
        if beat.task and not isinstance(action, Install):
            assert all(word.lower() in beat.task.lower() for word in beat.do[0].removeprefix("load").split())
            assert unasked(step) in (None, action)
            assert not isinstance(action, Load) or action == habit(step.state)
        step = decide(step.state, action, Scripted(beat.luck))


def test_the_coach_faults_nothing_that_the_tutorial_asks_for(shipped_weights):
    lesson = load_lesson()
    step = lesson.opening()
    for beat in lesson.beats:
        if beat.task:
            assert not any(grade_of(analyse(step.state).cost(action)) for action in beat.wanted), beat.task
        step = decide(step.state, beat.wanted[0], Scripted(beat.luck))
