from tests.ui.driver import playing
from tests.ui.scenes import midgame
from tui_salvage.session.daily import daily_session

LONG = " ".join(f"[word{number}]" for number in range(20))


async def test_the_dailys_notice_takes_only_the_footer_until_a_key():
    async with playing(daily_session()) as person:
        await person.next_decision()
        await person.until(lambda: "one attempt. A hint or an undo shows in its result." in person.rows[-1])
        await person.press("down")
        await person.until(lambda: "Esc menu" in person.rows[-1])


async def test_a_short_notice_covers_nothing_of_the_table_and_replaces_the_one_before():
    async with playing(midgame()()) as person:
        await person.next_decision()
        table = person.rows[:-1]
        for text in ("[first]", "[second]"):
            person.app.tell(text)
            await person.sees(text)
        await person.until(lambda: person.rows[:-1] == table)


async def test_the_title_shows_a_whole_warning_and_a_key_does_not_end_it():
    async with playing() as person:
        person.app.warn(LONG)
        await person.sees("! [word0]")
        await person.press("down")
        await person.sees("[word0]", "[word19]", "Quit")
