from collections import Counter

import pytest
from msgspec.structs import replace

from tests.tables import play, random_game, table
from tui_salvage.ai.arena.tally import MOB_MEASURES, figures_of
from tui_salvage.engine import Result, Step


def toll(mob, west, actions, luck, east=None):
    state = table(west={"at": "G1", **west}, east=east, nodes={"G2": {"mob": mob}})
    step = play(state, "move G2", *actions, luck=luck)
    end = Step(None, (), replace(step.state, result=Result(0, "count")))
    ratios = figures_of([step, end], 0).ratios
    return {measure: ratios[measure, mob][0] for measure in MOB_MEASURES if ratios[measure, mob][0]}


@pytest.mark.parametrize(
    ("mob", "west", "actions", "luck", "expected"),
    [
        ("rust-mite", {}, ["load none"], [], {"beaten": 1, "hp_lost": 1}),
        ("rust-mite", {"hp": 1}, [], [], {"hp_lost": 1, "collapses": 1}),
        ("reactor-wyrm", {"dice": [6]}, ["load d6", "retreat"], [1], {"hp_lost": 2, "dice_lost": 1}),
        ("wire-rat", {"dice": [6], "fuel": 1}, ["load d6"], [6], {"beaten": 1}),
        (
            "fuel-leech",
            {"dice": [6], "fuel": 2},
            ["load d6", "retreat"],
            [1],
            {"hp_lost": 1, "dice_lost": 1, "collapses": 1},
        ),
    ],
)
def test_a_mob_answers_for_what_it_did(mob, west, actions, luck, expected):
    assert toll(mob, west, actions, luck) == {"fights": 1, **expected}


def test_dice_lost_in_a_later_clash_are_not_the_mobs():
    actions = ["load d6", "move G2", "load d4", "load d6"]
    found = toll("wire-rat", {"dice": [6]}, actions, [6, 1, 6], east={"at": "Y2", "dice": [4]})
    assert found == {"fights": 1, "beaten": 1}


def test_mods_are_counted_as_the_table_showed_them():
    installs = 0
    for seed in range(20):
        steps = random_game(seed)
        ratios = figures_of(steps, 0).ratios
        offers = Counter(mod for step in steps for mod in step.state.offer)
        held = {mod: seat for step in steps for seat in (0, 1) for mod in step.state.mechs[seat].mods}
        winner = steps[-1].state.result.winner
        expected = {("picked", mod): (mod in held, times) for mod, times in offers.items()}
        expected |= {("installer_wins", mod): (seat == winner, 1) for mod, seat in held.items()}
        assert {key: ratio for key, ratio in ratios.items() if key[1] in offers} == expected
        installs += len(held)
    assert installs > 10
