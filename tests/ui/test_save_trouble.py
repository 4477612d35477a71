"""What the screens do when a save or its folder is not as it was left."""

import shutil
from pathlib import Path

import pytest

from tests.cli.test_leaving import roll_back
from tests.ui import monkey
from tests.ui.driver import Person, playing, saved_game
from tui_salvage.engine import legal_actions
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import verify_save
from tui_salvage.session.daily import daily_session
from tui_salvage.session.match import Session
from tui_salvage.session.resume import resume_any
from tui_salvage.ui.app import SalvageApp


def play_on(session, decisions):
    for _ in range(decisions):
        session.play(legal_actions(session.state)[-1])


async def test_a_game_that_was_played_further_elsewhere_is_reopened_whole():
    here, further = (saved_game(3, decisions, ("human", "human")) for decisions in (2, 2))
    shutil.copy(here, further)
    with Session.resume(further) as elsewhere:
        play_on(elsewhere, 38)
    async with playing(Session.resume(here)) as person:
        await person.next_decision()
        further.replace(here)
        await person.press("enter")
        await person.sees("The game has moved on")
        assert len(verify_save(here).steps) == 41
        await person.choose("Reopen")
        await person.until(lambda: len(person.app.last_game.steps) >= 41)
        await person.next_decision()
        steps = person.app.last_game.steps
        before = len(steps)
        await person.press("enter")
        await person.until(lambda: len(steps) > before)
    assert verify_save(here).steps[:41] == elsewhere.steps
    assert verify_save(here).steps == steps


async def test_a_contract_that_was_played_further_elsewhere_is_reopened_in_its_campaign(tmp_path):
    here = monkey.saved("contract")
    async with playing(resume_any(here)) as person:
        await person.next_decision()
        with resume_any(shutil.copy(here, tmp_path / "further.salvage")) as elsewhere:
            play_on(elsewhere.contract(), 6)
        shutil.copy(elsewhere.path, here)
        await person.press("enter")
        await person.choose("Reopen")
        await person.until(
            lambda: len(person.app.last_game.contract().steps) >= len(elsewhere.contract().steps)
        )
        await person.next_decision()
        assert person.screens == ["TitleScreen", "CampaignScreen", "MatchScreen"]


async def test_after_a_roll_back_the_kept_game_is_offered_first():
    path = saved_game(3, 8, ("human", "human"))
    async with playing(Session.resume(path)) as person:
        await person.next_decision()
        roll_back(path)
        await person.press("enter")
        await person.sees("Open the older copy")
        assert person.text.index("Go on with what") < person.text.index("Open the older copy")
        await person.choose("Go on with what")
        await person.until(lambda: person.app.last_game.path.stem == f"{path.stem}-kept")
        assert len(person.app.last_game.steps) == 9


async def test_after_a_roll_back_the_title_continues_the_kept_game():
    path = saved_game(3, 8, ("human", "human"))
    async with playing(Session.resume(path)) as person:
        await person.next_decision()
        roll_back(path)
        await person.press("escape")
        await person.choose("Title screen")
        await person.choose("Continue")
        await person.until(lambda: person.app.last_game.path.stem == f"{path.stem}-kept")


async def test_a_contracts_menu_gives_no_seed():
    async with playing(resume_any(monkey.saved("contract"))) as person:
        await person.next_decision()
        await person.press("escape")
        await person.sees("Saved as contract.")


async def test_a_damaged_daily_offers_its_rescue():
    with daily_session() as daily:
        play_on(daily, 6)
    daily.path.write_bytes(daily.path.read_bytes()[:-4] + b"oops")
    async with playing() as person:
        await person.choose("Daily challenge")
        await person.choose("Copy the intact part: 5 decisions")
        await person.next_decision()
        assert person.app.last_game.steps[:6] == daily.steps[:6]
    assert {save.name for save in list_saves()} == {daily.path.stem, f"{daily.path.stem}-rescued"}


@pytest.mark.parametrize(
    ("home", "cause"), [("file", "is a file"), ("x" * 300, "too long"), ("~nosuchuser/x", "SALVAGE_HOME")]
)
async def test_an_unusable_save_folder_is_named_and_crashes_nothing(home, cause, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SALVAGE_HOME", home)
    async with SalvageApp().run_test(size=(80, 24), notifications=True) as pilot:
        person = Person(pilot)
        await person.sees("Saved games", "! ")
        assert len(pilot.app.screen.query("Toast")) == 1
        await person.choose("Saved games")
        await person.until(lambda: cause in " ".join(person.text.split()))
        assert "Nothing yet" not in person.text
        await person.press("escape")
        await person.choose("Record of play")
        await person.press("escape", "home")
        for label in ("Daily challenge", "Campaign"):
            await person.choose(label)
            await person.sees("That did not work")
            await person.press("enter")
        assert person.screens == ["TitleScreen"]


async def test_moves_that_were_cut_off_are_rescued_from_the_list(salvage_home):
    for sample in (Path(__file__).parents[1] / "samples").glob("cut-match.*"):
        shutil.copy(sample, salvage_home)
    async with playing() as person:
        await person.choose("Saved games")
        await person.sees("moves to rescue")
        await person.press("enter")
        await person.choose("Rescue the moves")
        await person.until(lambda: person.screens[-1] == "MatchScreen")
        assert len(person.app.last_game.steps) > 40
