"""The tutorial, the inspector, undo, and games with two people or none."""

import re

import pytest

from tests.tables import table
from tests.ui.driver import SMALL, playing, saved_game, session_at
from tests.ui.scenes import midgame
from tui_salvage.engine import legal_actions
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import verify_save
from tui_salvage.saves.match import read_match
from tui_salvage.session.daily import daily_session
from tui_salvage.session.match import Session
from tui_salvage.settings import load_settings
from tui_salvage.ui.pickers.note import Note

TERMS = (
    r"FUEL|HP|POWER|scrap|haul|bank|risk|clos|press|mod|mob|hound|threat|pull|collaps|scor|point|raid|base"
    r"|round|clash|defend|reboot|strength|log|seed|chip"
)


def terms_in(text):
    return set(re.findall(rf"\b(?:{TERMS.lower()})", text.lower()))


@pytest.mark.parametrize("size", [SMALL, (200, 55)])
async def test_the_tutorial_shows_no_term_before_a_note_has_taught_it_and_leads_to_a_first_game(size):
    async with playing(size=size) as person:
        await person.sees("► Learn to play")
        await person.press("enter")
        seen, taught = "", set()
        while "Lift-off!" not in seen:
            picker = await person.next_decision()
            if isinstance(picker, Note):
                taught |= terms_in(picker.text)
                assert "…" not in person.text
            else:
                assert terms_in(person.text) <= taught
            seen += person.text
            assert list_saves() == []
            await person.press("enter")
            assert "Not this time" not in seen
        await person.sees("Pip, rookie", "Move from W", "h hint")
        assert not re.search(r"a ahead|\[\d]|●|■|·", person.text)
    for lesson in (
        "FUEL 6/6",
        "At risk d4",
        "Score 7 ",
        "Rival collapses",
        "can win at B4",
        "Tab inspect",
    ):
        assert lesson in seen
    assert "×2" not in seen
    assert load_settings()[0].tutorial_done


async def test_the_tutorial_waits_for_what_it_asked_for():
    async with playing() as person:
        await person.press("enter")
        while isinstance(await person.next_decision(), Note):
            await person.press("enter")
        await person.press("down", "enter")
        await person.sees("Not this time", "FUEL 6/6")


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


async def test_a_practice_game_gives_a_hint_with_no_warning():
    session = midgame()()
    session.mark("practice")
    async with playing(session) as person:
        await person.next_decision()
        await person.press("h")
        await person.sees("Hint: ")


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
