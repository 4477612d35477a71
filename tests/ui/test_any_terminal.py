"""Complaints that players make of other terminal games. tests/ui/terminal has those that need a real one."""

import pytest
from msgspec.structs import replace

from tests.platforms import not_on_windows
from tests.tables import box, table
from tests.ui.driver import LARGE, SMALL, Person, playing, saved_game, session_at
from tests.ui.match.test_busywork import beside_the_crab
from tests.ui.scenes import midgame
from tui_salvage.saves.match import read_match
from tui_salvage.session.match import Session
from tui_salvage.settings import Settings, load_settings, settings_path
from tui_salvage.ui.app import SalvageApp

AWKWARD = "[/x]é雨\x1b[2J"
SHOWN = "[/x]é雨\\x1b[2J"


async def test_the_rivals_turn_waits_while_the_terminal_is_tiny():
    session = Session.new(("pilot", "human"), 2)
    async with playing(session, speed="slow") as person:
        game = person.app.screen
        await person.resize((1, 1))
        frame, saved = game.view.frame, len(session.steps)
        await person.press("enter", "enter")
        await person.pilot.pause(0.3)
        assert (game.view.frame, len(session.steps)) == (frame, saved)
        await person.resize(SMALL)
        await person.press("right")
        await person.sees("Move from E")


async def test_a_playing_replay_waits_while_the_terminal_is_tiny():
    async with playing(read_match(saved_game())) as person:
        replay = person.app.screen
        await person.press("minus", "minus", "enter")
        await person.resize((1, 1))
        at = replay.view.at
        await person.pilot.pause(0.3)
        assert replay.view.at == at
        await person.resize(SMALL)
        await person.until(lambda: replay.view.at > at)


@pytest.mark.parametrize("size", [(80, 50), (100, 30), (119, 36), (120, 35), (120, 36), (250, 24), (300, 90)])
async def test_nothing_needed_is_hidden_at_sizes_between(size):
    opening = midgame({"at": "G2", "dice": [6], "haul_dice": []}, phase="fight", came_from="Y2", thrown=True)
    async with playing(opening(), size=size) as person:
        await person.next_decision()
        await person.press("right")
        await person.sees(
            "Round 9/24", "B5", "Crab 6+", "At risk", "[x] d6", "Pull back", "keeps its wounds", "Esc"
        )


async def test_owners_dice_and_targets_read_with_no_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(midgame()()) as person:
        await person.sees("YOU ►", "◄ RIVAL", "► You ◆G", "◄ Juno, pilot ◆B", "d6 d10", "[1]", "[4]", "┗")
        styles = {style for strip in person.strips for _, style, _ in strip}
    assert all(colour is None or colour.is_default for s in styles for colour in (s.color, s.bgcolor))


async def test_every_command_is_reached_with_no_letter_and_no_escape():
    async with playing(beside_the_crab()) as person:
        await person.next_decision()
        await person.press("enter")
        await person.next_decision()
        game = person.app.screen
        lettered = {b.action for _, b in game._bindings if b.key.isalpha() and len(b.key) == 1}
        assert lettered - {command.action for command in game.commands()} == {"explain"}
        for label, shown in (("Full log", "PgUp"), ("Help", "Playing"), ("Undo", "practice game")):
            await person.press("backspace")
            await person.choose(label)
            await person.sees(shown)
            await person.press("backspace")
            await person.until(lambda: person.app.screen is game)
        await person.press("h", "enter")
        await person.sees("Hint: ")
        assert "explain" in {command.action for command in game.commands()}


async def test_the_palette_runs_a_command():
    async with playing(midgame()()) as person:
        await person.next_decision()
        await person.press("ctrl+p", *"inspect")
        await person.until(lambda: "Inspect the table" in person.text and "Settings" not in person.text)
        await person.press("enter")
        await person.sees("Inspect: ")


@not_on_windows("a name on Windows cannot hold a control code")
async def test_awkward_names_of_files_show_as_text(salvage_home):
    path = saved_game(decisions=3)
    path.rename(salvage_home / "[b]é雨\x1b[2J[@click=app.quit].salvage")
    async with playing() as person:
        await person.choose("Saved games")
        await person.sees("[b]é雨\\x1b[2J")
        await person.press("delete")
        await person.sees("Delete [b]é雨\\x1b[2J[@click=app.quit]?")


async def test_awkward_names_of_cards_show_as_text():
    cards = box()
    mods = cards.mods | {"twin-feed": replace(cards.mods["twin-feed"], name=AWKWARD, flavour=AWKWARD)}
    state = table(components=box(mods=mods), phase="install", offer=["twin-feed", "wing-drone"])
    async with playing(session_at(state), size=LARGE) as person:
        await person.sees(f"1 {SHOWN}")
        await person.press("enter")
        await person.sees(f"You install {SHOWN}.")
        assert {strip.cell_length for strip in person.strips} == {LARGE[0]}


async def test_settings_last_to_the_next_launch():
    async with playing(speed="normal") as person:
        await person.choose("Settings")
        await person.click("light")
        await person.press("down", "left")
    assert load_settings()[0] == Settings(theme="light", speed="slow")
    assert SalvageApp().theme.startswith("light")


async def test_the_terminal_theme_sets_no_colour_of_its_own():
    async with playing(midgame()(), theme="terminal") as person:
        await person.next_decision()
        styles = [segment.style for strip in person.strips for segment in strip]
        assert all(style.bgcolor.is_default for style in styles)
        assert all(style.color.is_system_defined for style in styles)
        used = {style.color.number for style in styles}
        assert len(used) > 3
        # Black, white and yellow vanish on one background or the other.
        assert not used & {0, 3, 7, 11, 15}


async def test_a_broken_settings_file_is_named_and_left_alone():
    settings_path().write_text('{"theme": "mauve"}')
    async with SalvageApp().run_test(size=(240, 24), notifications=True) as pilot:
        await Person(pilot).sees("settings.json", "mauve")
    assert settings_path().read_text() == '{"theme": "mauve"}'
