import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.campaign.docks import MUSTER, dock
from tui_salvage.campaign.actions.crew import Train
from tui_salvage.campaign.notation import VERBS, parse_action
from tui_salvage.core.actions import NotationError

WORDS = "1 4 0 -1 1.5 null 99999999999999999999 clo twin-feed metal yard xp check = buy= stats=1,2 name=é ٣"
STATES = MUSTER, dock(), dock(phase="payday")


def test_case_and_spacing_do_not_matter():
    assert parse_action("  TRAIN 2   pre ") == Train(2, "PRE")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "is not an action"),
        ("fly 1", "is not an action"),
        ("take", "take match|launch|data"),
        ("wait 2", "'wait'"),
        ("train 1 luck", "train N STR|PRE|TGH|AGI"),
        ("hire 1", "hire N CLASS"),
        ("hire 1 clo who=2", "hire N CLASS"),
        ("minimums x", "minimums [N ...]"),
    ],
)
def test_a_mistake_is_answered_with_the_way_to_write_it(text, advice):
    with pytest.raises(NotationError) as error:
        parse_action(text)
    assert advice in str(error.value)


@given(
    st.sampled_from(list(VERBS)), st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=4)
)
def test_any_line_is_refused_or_is_an_action_that_the_rules_can_judge(verb, words):
    try:
        action = parse_action(" ".join([verb, *words]))
    except NotationError:
        return
    assert parse_action(str(action)) == action
    assert all(action.objection(state) != "" for state in STATES)
