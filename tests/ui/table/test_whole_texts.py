"""With the built-in cards, nothing that is said of a match is cut short on the smallest table."""

import pytest

from tests.tables import random_game, table
from tests.ui.table.drawing import drawn, table_size, text_of
from tui_salvage.assets import builtin_components
from tui_salvage.choices.match.habit import habit
from tui_salvage.engine.board import NODES
from tui_salvage.engine.rules import decisions
from tui_salvage.ui.pickers.view import _PICKERS
from tui_salvage.ui.table.floor_plan import floor_plan
from tui_salvage.ui.table.frames import frames
from tui_salvage.ui.table.header import Header
from tui_salvage.ui.table.view import Inspector
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.words.match.inspection import OnMap, Races, holdings
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.prose import tell_game

CAST = Cast(("You", "Kestrel"), 0)
SMALLEST = table_size(80, 24)


def staged(act):
    act.draw(canvas := Canvas(*floor_plan(SMALLEST, act.width).stage.size))
    return text_of(canvas)


@pytest.mark.parametrize("format", ["classic", "rich"])
@pytest.mark.parametrize("seed", range(3))
def test_every_choice_and_header(seed, format):
    steps = random_game(seed, builtin_components(format))
    for number, (before, _, step) in enumerate(decisions(steps), start=1):
        picker = _PICKERS[before.phase](before, CAST, habit(before))
        for option in range(picker.options):
            picker.cursor = option
            assert "…" not in staged(picker)
        header = Header(list(frames(before, step, CAST))[-1], CAST)
        header.log_lines = list(tell_game(steps[: number + 1], CAST))
        assert "…" not in text_of(drawn(header, floor_plan(SMALLEST, 0).header.size))


@pytest.mark.parametrize("seed", range(2))
def test_every_inspection(seed):
    for state in (step.state for step in random_game(seed)[::15]):
        for subject in (Races(), *map(OnMap, NODES), *holdings(state, 0)):
            assert "…" not in staged(Inspector(state, CAST, subject))


def test_each_of_four_drawn_mods_comes_into_view():
    state = table(phase="install", offer=table().unseen[:4])
    picker = _PICKERS["install"](state, CAST, habit(state))
    for picker.cursor, key in enumerate(state.offer):
        assert f"►{picker.cursor + 1} {state.components.mods[key].name}" in staged(picker)
