import pytest

from tests.tables import play, table
from tests.ui.driver import playing, session_at
from tests.ui.scenes import SIX_MODS
from tests.ui.table.drawing import FIVE_SIZES
from tui_salvage.session.match import Session
from tui_salvage.words.match.prose import tell_events

NODES = {"G4": {"mob": "scrap-hound", "dice": [12]}, "Y1": {"mob": "hull-crab"}}


def after_a_long_fight():
    """The rival beats a mob in round 5, and the player misses one in round 6."""
    before = table({"dice": [4, 6], "mods": SIX_MODS[:2]}, {"at": "G5", "dice": [8]}, NODES, turn=1, round=5)
    actions = ("move G4", "load d8", "load d8", "move Y1", "load d4")
    return before, play(before, *actions, luck=[8, 8, 1])


def tell(person, before, step):
    screen = person.app.screen
    screen.view.journal.rewrite(tell_events(before, step.events, screen.view.cast))
    screen.view.show(screen.view.frame)


@pytest.mark.parametrize("size", FIVE_SIZES)
async def test_the_rivals_turn_shows_in_one_line_whatever_has_the_stage(size):
    before, step = after_a_long_fight()
    async with playing(session_at(step.state), size) as person:
        await person.next_decision()
        tell(person, before, step)
        news = "Juno: to G4" if size == FIVE_SIZES[0] else "Juno: to G4, beat Scrap Hound, took d12"
        await person.sees(news, "Points")
        await person.press("tab")
        await person.sees("Inspect", news)


async def test_the_short_log_marks_the_round_and_keeps_the_rivals_move():
    before, step = after_a_long_fight()
    async with playing(session_at(table()), remarks="off") as person:
        await person.next_decision()
        tell(person, before, step)
        await person.sees("You miss")
        places = [
            person.place_of(text)[1] for text in ("◄ to G4", "Round 6 ╌", "► to Y1, missed", "You miss")
        ]
        assert places == sorted(places)


async def test_the_seeding_is_only_in_the_whole_log():
    async with playing(Session.new(("human", "pilot"), 2), (140, 45)) as person:
        await person.sees("You start at W")
        assert " gets " not in person.text
        await person.press("l")
        await person.sees(" gets ")
