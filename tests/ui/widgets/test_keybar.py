from typing import ClassVar

from textual import events
from textual.binding import Binding

from tests.tables import random_game
from tests.ui.driver import playing
from tests.ui.scenes import midgame
from tui_salvage.ui.live.screen import LiveScreen
from tui_salvage.ui.table.view import TableView
from tui_salvage.words.match.names import puzzle_cast


class Bell(LiveScreen):
    BINDINGS: ClassVar = [Binding("r", "ring", "ring", tooltip="Ring the bell")]
    rings = 0

    def __init__(self):
        super().__init__(TableView(random_game(1)[:1], puzzle_cast(0)))

    def check_action(self, action, parameters):
        return action != "ring" or self.rings < 3

    def action_ring(self):
        self.rings += 1
        self.refresh_bindings()


async def test_one_binding_feeds_the_footer_the_menu_and_the_palette():
    async with playing() as person:
        person.app.push_screen(bell := Bell())
        await person.click("r ring")
        await person.until(lambda: bell.rings == 1)
        await person.press("escape")
        await person.choose("Ring the bell")
        await person.until(lambda: bell.rings == 2)
        await person.press("f2")
        await person.click("Ring the bell  (r)")
        await person.until(
            lambda: bell.rings == 3 and person.rows[-1].split() == ["?", "help", "Esc", "menu"]
        )
        await person.press("escape")
        await person.sees("Full log")
        assert "Ring" not in person.text


async def test_the_footer_stays_while_the_window_has_no_focus():
    async with playing() as person:
        await person.sees("Enter select")
        await person.send(events.AppBlur())
        await person.pilot.pause()
        assert "Enter select" in person.rows[-1]


async def test_a_click_on_done_closes_the_inspector_and_plays_nothing():
    async with playing(session := midgame()()) as person:
        await person.next_decision()
        await person.click("Tab inspect")
        await person.click("Enter done")
        await person.sees("Enter go")
        assert len(session.steps) == 1
