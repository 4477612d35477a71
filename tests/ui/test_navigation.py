"""Screens open and close rightly, however fast the inputs come."""

import asyncio
import importlib
import pkgutil

import pytest
from textual import events
from textual.geometry import Size
from textual.screen import Screen

from tests.ui import monkey
from tests.ui.driver import blundered_game, click_events, playing, saved_game
from tui_salvage import ui
from tui_salvage.ai.coach.analysis import analyse
from tui_salvage.saves.match import read_match
from tui_salvage.session import Session, coach
from tui_salvage.session.new_game import NewGame
from tui_salvage.session.resume import resume_any
from tui_salvage.ui.dialogs import Dialog


@pytest.mark.parametrize("opening", monkey.OPENINGS)
async def test_a_monkey_breaks_nothing(opening):
    sent, screens = await monkey.episode(opening, seed=1, inputs=25)
    assert sent > 0
    assert screens


@pytest.mark.parametrize(
    "keys",
    [
        ("enter", "down", "enter"),
        ("down", "enter", "escape", "down", "enter", "escape", "up", "enter", "right", "down"),
        ("f1", "escape", "escape", "f1"),
        ("up", "up", "enter", "right", "escape", "up", "enter", "h", "u", "l", "l"),
    ],
)
async def test_keys_in_one_write_do_what_they_do_one_by_one(keys):
    async with playing() as person:
        await person.press(*keys)
        await person.pilot.pause()
        slowly = person.screens, person.text
    async with playing() as person:
        await person.send(*keys)
        await person.until(lambda: (person.screens, person.text) == slowly)


async def test_a_double_click_outside_a_contracts_menu_closes_only_the_menu():
    async with playing(resume_any(monkey.saved("contract"))) as person:
        await person.next_decision()
        await person.press("escape")
        await person.sees("Concede")
        await person.double_click((1, 3))
        assert person.screens == ["TitleScreen", "CampaignScreen", "MatchScreen"]
        assert person.app.screen.view.is_at_rest
        assert person.app.screen.view.inspector is None


async def test_a_double_click_on_esc_closes_only_the_help():
    async with playing() as person:
        await person.press("f1")
        await person.sees("Esc back")
        await person.double_click(person.place_of("Esc back"))
        await person.sees("New game")
        assert person.screens == ["TitleScreen"]


async def test_a_later_click_in_the_same_place_counts():
    async with playing() as person:
        place = person.place_of("? help")
        await person.send(*click_events(place), "escape")
        later = click_events(place)
        for event in later:
            event.time += 1
        await person.send(*later)
        assert person.screens == ["TitleScreen", "PageScreen"]


async def test_enter_twice_in_the_palette_opens_a_page_once():
    async with playing() as person:
        await person.press("f2", *"compon")
        await person.until(lambda: "Components" in person.text and "Help for" not in person.text)
        await person.send("enter", "enter")
        assert person.screens == ["TitleScreen", "BrowserScreen"]


@pytest.mark.parametrize("way_out", ["v", "title", "ctrl+c"])
async def test_leaving_a_review_while_its_sheet_waits_for_the_coach(way_out, monkeypatch):
    def endless(state, stop):
        stop.wait()
        return analyse(state, stop)

    monkeypatch.setattr(coach, "analyse", endless)
    async with playing(read_match(blundered_game())) as person:
        await person.press("v", "s")
        if way_out == "title":
            await person.press("escape", "escape", "escape")
            await person.choose("Title screen")
        else:
            await person.press(way_out)
        await asyncio.sleep(0.05)
        if way_out != "ctrl+c":
            assert person.screens == ["TitleScreen", *["MatchReplay"] * (way_out == "v")]
    assert not person.app.return_code


@pytest.mark.parametrize("turns", range(4))
async def test_leaving_while_a_screen_is_being_built(turns):
    async with playing() as person:
        person.app.action_show("new")
        for _ in range(turns):
            await asyncio.sleep(0)
        person.app.leave(143)
        await person.until(lambda: person.app.return_code is not None)
    assert person.app.return_code == 143


async def test_settings_show_what_was_changed_in_settings_opened_over_them():
    async with playing() as person:
        await person.choose("Settings")
        person.app.action_show("settings")
        await person.until(lambda: person.screens.count("SettingsScreen") == 2)
        await person.send("right", "escape")
        await person.sees("[light]")
        assert person.screens == ["TitleScreen", "SettingsScreen"]


async def test_a_key_that_follows_quit_plays_nothing():
    session = Session.new(("human", "human"), 2)
    async with playing(session) as person:
        await person.next_decision()
        await person.send("ctrl+c", "enter", "enter")
        await person.until(lambda: person.app.return_code is not None)
    assert (person.app.return_code, len(session.steps)) == (0, 1)


async def test_a_screen_that_closes_before_its_first_paint_is_not_called_back():
    async with playing() as person:
        called, dialog = [], Dialog("Brief", "", {"ok": "OK"})
        await person.app.push_screen(dialog)
        dialog.call_after_refresh(called.append, "closed")
        dialog.dismiss()
        person.app.screen.call_after_refresh(called.append, "open")
        await person.until(lambda: called)
        await person.pilot.pause(0.05)
        assert called == ["open"]


async def test_a_screen_closes_itself_once_and_never_the_one_above():
    async with playing() as person:
        under, over = Dialog("Under", "", {"ok": "OK"}), Dialog("Over", "", {"ok": "OK"})
        await person.app.push_screen(under)
        await person.app.push_screen(over)
        under.dismiss()
        assert person.app.screen is over
        over.dismiss()
        over.dismiss()
        assert person.app.screen is under


async def test_a_screen_that_opens_in_a_small_terminal_is_covered_until_it_grows():
    async with playing(NewGame("campaign"), size=(50, 10)) as person:
        await person.sees("Needs 80x24")
        person.app.action_show("settings")
        await person.until(lambda: person.screens[-2:] == ["SettingsScreen", "TooSmallScreen"])
        await person.send(events.Resize(Size(80, 24), Size(80, 24)))
        await person.sees("Theme")
        await person.press("escape")
        await person.sees("Last Seats Out")
        assert person.screens == ["TitleScreen", "Dialog"]


@pytest.mark.parametrize(("typed", "round"), [("13", 13), ("7", 7), ("1", 1), ("130", 1), ("139", 9)])
async def test_a_round_can_be_typed(typed, round):
    match = read_match(saved_game())
    async with playing(match) as person:
        await person.send("down", "#", *typed, "enter")
        first = next(number for number, step in enumerate(match.steps) if step.state.round == round)
        assert person.app.screen.view.at == first


async def test_a_round_past_the_last_is_the_end():
    async with playing(read_match(saved_game())) as person:
        await person.send("#", "9", "9", "enter")
        assert person.app.screen.view.at == person.app.screen.last


def test_a_screen_is_at_most_three_of_our_classes_deep():
    for module in pkgutil.walk_packages(ui.__path__, "tui_salvage.ui."):
        for kind in vars(importlib.import_module(module.name)).values():
            if isinstance(kind, type) and issubclass(kind, Screen):
                assert sum(base.__module__.startswith("tui_salvage") for base in kind.__mro__) <= 3, kind


async def test_a_command_of_the_view_runs_though_nothing_has_the_focus():
    async with playing(Session.new(("human", "rookie"), 4)) as person:
        await person.next_decision()
        screen, before = person.app.screen, person.text
        look_ahead = next(command for command in screen.commands() if "look_ahead" in command.action)
        screen.set_focus(None)
        await screen.run_action(look_ahead.action)
        await person.until(lambda: person.text != before)


async def test_a_click_that_a_shrunken_palette_no_longer_covers_is_ignored():
    async with playing() as person:
        await person.press("f2")
        await person.sees("Help for")
        person.app.screen.post_message(events.Click(None, 116, 9, 0, 0, 1, False, False, False))
        await person.press("escape")
        await person.until(lambda: person.screens == ["TitleScreen"])
