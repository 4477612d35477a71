import pytest
from textual.geometry import Region

from tests.ui.driver import LARGE, MEDIUM, SMALL, blundered_game, playing
from tests.ui.scenes import SCENES, act_out, drawn_mods, reviewed
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.chart import draw_balance
from tui_salvage.words.match.cards import mod_text


def test_a_balance_rises_or_hangs_from_the_middle():
    canvas = Canvas(5, 4)
    for x, share in enumerate((1, 0.625, 0.5, 0.375, 0)):
        draw_balance(canvas, Region(0, 0, 5, 4), x, share, "west", "east")
    assert ["".join(row) for row in canvas.chars] == ["█    ", "█▄   ", "   ▄█", "    █"]
    assert (canvas.inks[1][1], canvas.inks[2][3]) == ("west", "east reverse")


async def test_the_graph_has_four_rows_on_the_smallest_screen():
    async with playing(reviewed()) as person:
        await act_out(person, SCENES["review"][1:])
        assert person.place_of("  0%")[1] - person.place_of("100%")[1] >= 3


@pytest.mark.parametrize("size", [SMALL, MEDIUM, LARGE])
async def test_a_mod_decision_shows_both_cards(size):
    match = drawn_mods()
    state = match.steps[-2].state
    async with playing(match, size) as person:
        await act_out(person, SCENES["review-mods"][1:])
        for key in state.offer:
            mod = state.components.mods[key]
            await person.sees(mod.name, mod_text(mod)[:15])
        await person.sees(f"► {state.components.mods[match.steps[-1].action.mod].name}")


async def test_escape_goes_back_to_where_the_review_was_opened():
    async with playing(reviewed()) as person:
        await person.press("v", "escape")
        assert person.screens == ["TitleScreen", "MatchReplay"]
        await person.press("escape")
        await person.choose("Leave the replay")
        person.app.open_save(blundered_game(), "review")
        await person.sees("decision 1/")
        await person.press("escape")
        assert person.screens == ["TitleScreen"]


async def test_enter_alone_steps_through_both_lines_of_a_mistake_and_back():
    async with playing(reviewed()) as person:
        await act_out(person, SCENES["review"][1:])
        comment = person.app.screen.view.panel.comment
        await person.press("e")
        await person.sees("step 0/")
        shown = []
        while person.screens[-1] == "LinesScreen":
            shown.append(person.app.screen.view.frame.state)
            await person.press("enter")
        assert shown == [step.state for line in comment.contrast.examples() for step in line.steps]
