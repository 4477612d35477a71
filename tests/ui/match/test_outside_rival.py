import pytest
from msgspec.structs import replace

from tests.bots import CHILD, CRASH_ONCE, HANG, SERVE, bot, running, started
from tests.saves.samples import HEADER, STEPS
from tests.ui.driver import playing
from tui_salvage.saves.match import read_match, write_match
from tui_salvage.session.match import Session


async def test_trying_again_restarts_a_failed_bot(tmp_path):
    async with playing(Session.new((bot(tmp_path, CRASH_ONCE + SERVE), "human"), 1)) as person:
        await person.sees("The bot failed", "[b]out")
        await person.choose("Try again")
        assert await person.next_decision()
        assert len(started(tmp_path)) == 2
        await person.sees("Bot")


async def test_after_leaving_a_failed_bot_a_level_can_take_over(tmp_path):
    session = Session.new((bot(tmp_path, "print('banana')"), "human"), 1)
    async with playing(session) as person:
        await person.choose("Leave the game")
        await person.choose("Continue")
        await person.sees("salvage resume SAVE --level exec:COMMAND", "Play against Ace")
        await person.choose("Play against Rookie")
        assert await person.next_decision()
    assert read_match(session.path).marks == ("practice",)
    assert len(started(tmp_path)) == 1


async def test_leaving_while_the_bot_thinks_ends_it(tmp_path):
    session = Session.new((bot(tmp_path, "input()\n" + CHILD + HANG), "human"), 1)
    async with playing(session) as person:
        await person.until(lambda: len(started(tmp_path)) == 2)
        person.app.action_go_home()
        await person.until(lambda: not running(tmp_path))
        await person.sees("New game")
        assert "failed" not in person.text
    assert len(read_match(session.path).steps) == 1


@pytest.mark.parametrize("road", ["continue", "saved games", "play from here", "rematch"])
async def test_no_screen_runs_a_command_from_a_save(tmp_path, salvage_home, road):
    path = salvage_home / "shared.salvage"
    header = replace(HEADER, players=(bot(tmp_path), "human"))
    write_match(path, header, STEPS if road == "rematch" else STEPS[:1])
    opening = (
        Session.resume(path) if road == "rematch" else read_match(path) if road == "play from here" else None
    )
    async with playing(opening) as person:
        if road == "play from here":
            await person.press("p")
        elif road == "saved games":
            await person.choose("Saved games")
            await person.sees("Bot v You")
            await person.press("enter")
            await person.choose("Resume")
        else:
            await person.choose(road.capitalize())
        await person.choose("Play against Rookie")
        assert await person.next_decision()
        session = person.app.screen.session
        assert "rookie" in session.players
        assert session.marks == (() if road == "rematch" else ("practice",))
    assert not started(tmp_path)
