from tests.ui.driver import playing
from tui_salvage.ui.widgets.menu import Dialog


async def test_a_dialog_that_is_covered_before_its_first_paint_is_painted_later(monkeypatch):
    async with playing() as person:
        app, painted = person.app, []
        monkeypatch.setattr(app, "_display", lambda screen, update: painted.append(screen))
        under, over = Dialog("Under", "", {"ok": "OK"}), Dialog("Over", "", {"ok": "OK"})
        app.push_screen(under)
        app.push_screen(over)
        await person.until(lambda: over in painted)
        assert under not in painted
        await person.press("escape")
        await person.until(lambda: under in painted)
        await person.sees("Under", "► OK")
