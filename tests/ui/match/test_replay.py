from tests.ui.driver import playing, saved_game
from tui_salvage.saves.match import read_match


def shown(person):
    return person.app.screen.view.board.frame.state


async def test_stepping_either_way_and_jumping():
    match = read_match(saved_game())
    states = [step.state for step in match.steps]
    async with playing(match) as person:
        await person.press("left", "right", "right", "right", "left")
        assert shown(person) == states[2]
        await person.press("end")
        await person.sees(" win")
        assert shown(person) == states[-1]
        await person.press("home", "down", "down")
        assert shown(person) == next(state for state in states if state.round == 3)
        await person.click("Esc menu")
        await person.click("Jump to a round")
        await person.choose("Round 9")
        await person.sees("Round 9/24")
        await person.press("up")
        assert shown(person) == next(state for state in states if state.round == 8)


async def test_playing_runs_on_at_the_chosen_speed_until_paused():
    match = read_match(saved_game())
    async with playing(match) as person:
        screen = person.app.screen
        await person.press("plus", "plus", "plus", "enter")
        await person.sees("8x", "pause")
        await person.until(lambda: screen.view.at >= 3)
        await person.press("enter")
        paused_at = screen.view.at
        await person.pilot.pause(0.2)
        assert (screen.view.at, shown(person)) == (paused_at, match.steps[paused_at].state)
