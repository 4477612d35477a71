"""The record on the screens: its board, the end of a game, and what asks before it marks one."""

from tests.record.played import keep, path_of
from tests.ui.driver import playing
from tui_salvage.session.match import Session


async def test_the_board_shows_a_win_and_one_key_sets_up_the_next_rival():
    keep(1, ("pilot", "human"), decisions=1, resigns=0)
    keep(2, decisions=3)
    async with playing() as person:
        await person.choose("Record of play")
        await person.sees("Next to try: Kestrel", "Unfinished: 1 game (pilot 1)")
        assert next(row for row in person.rows if "Juno" in row).split()[3:10] == [*"10[][]", "[x]"]
        await person.press("n")
        await person.sees("New game", "[pilot]", "[hunter]")


async def test_the_end_screen_offers_the_other_side_and_then_compares():
    keep(1, decisions=1, resigns=0)
    async with playing(Session.resume(path_of(1))) as person:
        await person.sees("Rating ", "(-")
        await person.choose("from the other side")
        await person.next_decision()
        session = person.app.screen.session
        assert (session.header.seed, session.header.players) == (1, ("pilot", "human"))
        session.resign(1)
        person.app.open_save(session.path, "play")
        await person.sees("Not rated: the deal was known", "you lost by resignation", "did better")


async def test_every_kind_of_unrated_game_is_on_the_last_of_four_pages():
    keep(1, decisions=1, resigns=0)
    for seed, mark in ((2, "practice"), (3, "assisted")):
        keep(seed, decisions=1, resigns=0, marks=(mark,))
    async with playing() as person:
        await person.choose("Record of play")
        await person.press("right", "right")
        await person.sees("[rated]", "lost 1 in a row", "Rating")
        await person.press("right")
        await person.sees("[unrated]", "lost 2 in a row")
        await person.press("right")
        await person.sees("[rivals]")
