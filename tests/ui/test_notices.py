from tests.ui.driver import playing
from tests.ui.scenes import midgame
from tui_salvage.session.daily import daily_session
from tui_salvage.ui import notices

LONG = " ".join(f"[word{number}]" for number in range(20))


async def test_the_dailys_notice_takes_only_the_footer_until_a_key():
    async with playing(daily_session()) as person:
        await person.next_decision()
        assert "one attempt. A hint or an undo shows in its result." in person.rows[-1]
        await person.press("down")
        assert "Esc menu" in person.rows[-1]


async def test_a_long_warning_passes_through_the_footer_and_covers_nothing(monkeypatch):
    monkeypatch.setattr(notices, "SECONDS_A_LINE", 0.5)
    async with playing(midgame()()) as person:
        await person.next_decision()
        table = person.rows[:-1]
        person.app.warn(LONG)
        for text in ("! [word0]", "3/3", "Esc menu"):
            await person.sees(text)
            assert person.rows[:-1] == table


async def test_the_title_shows_a_whole_warning_and_a_key_does_not_end_it():
    async with playing() as person:
        person.app.warn(LONG)
        await person.press("down")
        await person.sees("[word0]", "[word19]", "Quit")
