import pytest
from textual import events
from textual.geometry import Size

from tests.ui.driver import MEDIUM, SMALL, playing
from tests.ui.scenes import midgame
from tui_salvage.ui.dialogs import Dialog
from tui_salvage.ui.widgets.menu import Menu

MANY = {str(number): f"Option {number}" for number in range(40)}


async def test_a_dialog_is_whole_from_its_first_paint(monkeypatch):
    async with playing() as person:
        dialog, painted = Dialog("Heading", "Some text.", {"a": "One", "b": "Two"}), set()
        monkeypatch.setattr(
            person.app, "_display", lambda screen, update: screen is dialog and painted.add(person.text)
        )
        person.app.push_screen(dialog)
        await person.sees("► One", "Esc back")
        await person.pilot.pause()
        assert painted == {person.text}


@pytest.mark.parametrize("sizes", [[MEDIUM], [(50, 10), MEDIUM]], ids=["at once", "by way of too small"])
async def test_the_table_under_a_dialog_is_drawn_for_the_new_size(sizes):
    async with playing(midgame()(), size=MEDIUM) as person:
        await person.next_decision()
        await person.press("escape")
        await person.sees("Full log")
        opened_there = person.text
        await person.press("escape")
        await person.resize(SMALL)
        await person.press("escape")
        await person.sees("Full log")
        for size in sizes:
            await person.resize(size)
        await person.until(lambda: person.text == opened_there)


async def test_markup_in_a_dialog_stays_text():
    async with playing() as person:
        person.app.push_screen(Dialog("[/x] a", "[/x] b", {"c": "[/x] c", "d": "[b]d[/b]"}))
        await person.sees("[/x] a", "[/x] b", "► [/x] c", "[b]d[/b]")


async def test_the_page_keys_move_through_a_long_menu():
    async with playing() as person:
        person.app.push_screen(Dialog("Many", "", MANY))
        await person.sees("► Option 0")
        for key, shown in (("pagedown", 17), ("pagedown", 34), ("pagedown", 39), ("pageup", 22)):
            await person.press(key)
            await person.sees(f"► Option {shown}")


@pytest.mark.parametrize("key", ["pageup", "pagedown", "home", "end", "up", "down"])
async def test_a_key_that_reaches_the_palette_before_its_layout(key):
    async with playing() as person:
        await person.send("f2", key, key)
        await person.sees("Search for commands", "New game")


@pytest.mark.parametrize("opening", [["f2"], []], ids=["palette", "menu"])
async def test_keys_that_arrive_as_the_terminal_shrinks(opening):
    async with playing() as person:
        tiny = events.Resize(Size(1, 1), Size(1, 1))
        await person.send(*opening, tiny, "pageup", "pagedown", "end")
        await person.resize(SMALL)
        await person.sees("Quit")


async def test_a_menu_with_no_room_takes_every_key():
    async with playing() as person:
        menu = person.app.screen.query_one(Menu)
        menu.styles.width = 0
        await person.pilot.pause()
        menu.offer(MANY)
        await person.send("pagedown", "pageup", "end", "up")
        assert menu.highlighted == 38
