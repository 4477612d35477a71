"""The tutorial, the inspector, undo, and games with two people or none."""

import pytest

from tests.tables import table
from tests.ui.driver import playing, saved_game, session_at
from tests.ui.scenes import midgame
from tui_salvage.assets import builtin_components
from tui_salvage.choices.match.busywork import unasked
from tui_salvage.choices.match.habit import habit
from tui_salvage.engine import Install, Load, Scripted, decide, legal_actions, parse_action, set_up
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import verify_save
from tui_salvage.saves.match import read_match
from tui_salvage.session.daily import daily_session
from tui_salvage.session.match import Session
from tui_salvage.settings import load_settings
from tui_salvage.ui.pickers.note import Note
from tui_salvage.words.match.lesson import load_lesson


def test_each_tutorial_task_names_its_action_and_each_throw_is_the_previewed_one():
    lesson = load_lesson()
    step = set_up(builtin_components(), Scripted(lesson.set_up))
    for beat in lesson.beats:
        action = parse_action(beat.do[0])
        assert bool(beat.task) == (step.state.actor == 0)
        if beat.task and not isinstance(action, Install):
            assert all(word.lower() in beat.task.lower() for word in beat.do[0].removeprefix("load").split())
            assert unasked(step) in (None, action)
            assert not isinstance(action, Load) or action == habit(step.state)
        step = decide(step.state, action, Scripted(beat.luck))


@pytest.mark.parametrize(("throw", "asks_twice"), [("enter", False), ("t", True)])
async def test_the_tutorials_cursor_rests_on_each_task_and_it_ends_in_a_win_and_a_new_game(throw, asks_twice):
    async with playing() as person:
        await person.sees("► Learn to play")
        await person.press("enter")
        seen = ""
        while "Lift-off!" not in seen:
            picker = await person.next_decision()
            seen += person.text
            await person.press(throw if picker.fights_on else "enter")
            assert "Not this time" not in seen
        await person.sees("New game", "[rookie]")
    for lesson in (
        "You miss",
        "Hull Patch",
        "won a clash",
        "You can win at B3",
        "Cells 3:0",
    ):
        assert lesson in seen
    assert ("Throw the d6 again" in seen) == asks_twice
    assert load_settings()[0].tutorial_done
    assert list_saves() == []


async def test_the_tutorial_waits_for_what_it_asked_for():
    async with playing() as person:
        await person.press("enter")
        while isinstance(await person.next_decision(), Note):
            await person.press("enter")
        await person.press("down", "enter")
        await person.sees("Not this time", "Round 1/24", "FUEL ■■■■■■ 6")


async def test_the_arrows_inspect_nodes_mobs_dice_and_mods_without_playing():
    session = midgame()()
    async with playing(session) as person:
        await person.next_decision()
        await person.press("up", "tab")
        await person.sees("Inspect: G2", "Scrap Hound: 1 hit left, guarding d12 and 5 scrap")
        await person.press("right")
        await person.sees("G3, wreck site", "close your run")
        await person.press("down", "down", "down", "left")
        await person.sees("ailgun", "banked")
        await person.press("right", "right")
        await person.sees("Inspect: Echo Trigger", "again")
        await person.press("enter")
        await person.sees("Move from Y2")
    assert len(session.steps) == 1


async def test_a_click_inspects_and_a_right_click_does_not_move():
    session = midgame()()
    async with playing(session) as person:
        await person.next_decision()
        await person.click("Crab")
        await person.sees("Hull Crab: 3 hits left")
        await person.pilot.hover(offset=person.place_of("d10"))
        await person.sees("Inspect: d10")
        await person.click("done")
        await person.click("Hound 4+", button=3)
        await person.sees("Inspect: G2")
    assert len(session.steps) == 1


async def test_undo_asks_once_keeps_the_log_and_marks_the_game():
    session = Session.new(("human", "pilot"), 7)
    async with playing(session) as person:
        start = (await person.next_decision()).state
        await person.press("enter")
        await person.next_decision()
        before = session.path.read_bytes()
        await person.press("u")
        await person.choose("Undo")
        await person.sees("Move from W", "Round 1/24")
        assert session.state == start
        await person.press("enter")
        await person.until(lambda: len(session.steps) > 1)
    assert session.path.read_bytes().startswith(before)
    assert verify_save(session.path).marks == list_saves()[0].marks == ("practice",)


async def test_playing_on_from_a_replay_starts_a_practice_copy():
    path = saved_game()
    original, match = path.read_bytes(), read_match(path)
    async with playing(match) as person:
        await person.press("down", "down", "escape")
        await person.choose("Play on from here")
        picker = await person.next_decision()
        copy = person.app.screen.session.path
    assert picker.state == next(step.state for step in match.steps if step.state.round == 3)
    assert path.read_bytes() == original
    assert verify_save(copy).marks == ("practice",)


async def test_two_people_take_turns_and_the_defender_is_asked():
    state = table({"at": "Y2", "dice": [6]}, {"at": "Y3", "dice": [8]})
    async with playing(session_at(state, ("human", "human"))) as person:
        await person.sees("West: Move from Y2")
        await person.press("right", "enter")
        await person.sees("West: Attack")
        await person.press("enter")
        await person.sees("East: Defend against")


async def test_two_bots_can_be_watched():
    async with playing() as person:
        await person.choose("New game")
        await person.click("AI v AI")
        await person.click("Start")
        await person.sees("Round 2/24")
    assert all(name.startswith("pilot:") for name in list_saves()[0].header.players)


async def test_a_finished_daily_challenge_offers_its_result():
    with daily_session() as session:
        while not session.state.result:
            session.play(legal_actions(session.state)[0] if session.human_to_act else session.think())
    async with playing() as person:
        await person.choose("Daily challenge")
        await person.choose("Copy the result")
        await person.sees("SALVAGE daily", "Lead ")
        assert person.app.clipboard == session.result_to_share
