import pytest
from textual.geometry import Region

from tests.ui.driver import LARGE, MEDIUM, SMALL, blundered_game, playing
from tests.ui.scenes import SCENES, act_out, drawn_mods, reviewed
from tui_salvage.ui.coach.review_panel import Graph
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.chart import draw_balance
from tui_salvage.words.match.cards import mod_text


def test_a_balance_rises_or_hangs_from_the_middle():
    canvas = Canvas(5, 4)
    for x, share in enumerate((1, 0.625, 0.5, 0.375, 0)):
        draw_balance(canvas, Region(0, 0, 5, 4), x, share, "west", "east")
    assert ["".join(row) for row in canvas.chars] == ["█    ", "█▄   ", "   ▄█", "    █"]
    assert (canvas.inks[1][1], canvas.inks[2][3]) == ("west", "east reverse")


@pytest.mark.parametrize("decisions", [3, 200])
def test_the_graph_spans_its_width_in_even_rounds_and_ends_on_the_result(decisions):
    rounds = [1, *(2 + 3 * n // decisions for n in range(decisions))]
    chances = dict.fromkeys(range(len(rounds)), 0.75) | {len(rounds): 0}
    Graph(chances, rounds, [], 0).draw(canvas := Canvas(47, 10), Region(0, 0, 47, 10), None)
    rows = ["".join(row).rstrip() for row in canvas.chars]
    assert (rows[3], rows[8][-3:]) == (" " * 5 + "█" * 40, "_██")
    assert [y for y, row in enumerate(rows) if "%" in row] == [0, 4, 8]
    assert rows[9] == f"Round{'2':>11}{'4':>20}"


async def test_the_review_opens_with_its_story_and_home_returns_to_it():
    async with playing(reviewed()) as person:
        await person.press("v")
        await person.sees("Turning point", "move W left you", "The dice")
        await person.press("right")
        await person.sees("decision 1/", "FUEL")
        await person.press("home")
        await person.sees("Turning point")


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
        await person.sees("Turning point")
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
