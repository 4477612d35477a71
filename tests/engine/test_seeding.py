import pytest

from tests.engine.support import FULL_WEST, every, kinds
from tests.tables import blank_seeding, box, play, table
from tui_salvage.engine import Scripted, game_dice, set_up
from tui_salvage.engine.board import FIELD
from tui_salvage.engine.events import Seeded
from tui_salvage.engine.rules import seed_node
from tui_salvage.engine.state import EMPTY, Contents


def seeded(state, *luck):
    script = Scripted(luck)
    event = seed_node(state, "G1", script)
    assert not script.left
    return event.apply(state).contents("G1")


def test_set_up():
    state = set_up(box(), Scripted(blank_seeding(0) + blank_seeding(1))).state
    assert state == table({"dice": [6]}, {"dice": [8]})
    assert [(m.at, m.fuel, m.hp, m.rig.power, m.rig.strength) for m in state.mechs] == [
        ("W", 6, 4, 1, 2),
        ("E", 6, 4, 1, 2),
    ]
    assert (state.supply, len(state.chips), len(state.piles), len(state.unseen)) == (
        (4, 10, 12, 20),
        12,
        8,
        18,
    )
    assert (state.components.rounds, state.components.base_track) == (24, 2)


def test_every_field_node_is_seeded_once_in_random_order():
    orders = [[e.node for e in every(set_up(box(), game_dice(seed, 0)), Seeded)] for seed in range(80)]
    assert all(sorted(order) == sorted(FIELD) for order in orders)
    assert {order[0] for order in orders} == set(FIELD)


@pytest.mark.parametrize(
    ("luck", "placed"),
    [
        ([1], EMPTY),
        ([3], Contents(dice=(4,))),
        ([4, "wire-rat", 1], Contents("wire-rat", scrap=("cardboard",))),
        ([5, "fuel-leech", 6], Contents("fuel-leech", dice=(20,), scrap=("resin",))),
        ([6, "hull-crab", 5, 2], Contents("hull-crab", dice=(20,), scrap=("chipboard", "metal"))),
    ],
)
def test_the_node_die(luck, placed):
    assert seeded(table(), *luck) == placed


def test_the_material_die():
    chips = [chip for face in range(1, 7) for chip in seeded(table(), 2, face).scrap]
    assert chips == ["cardboard", "chipboard", "wood", "acrylic", "metal", "resin"]


def test_a_mob_comes_from_the_pile_of_its_rank():
    with pytest.raises(ValueError, match=r"not one of \['rust-mite', 'wire-rat'\]"):
        seeded(table(), 4, "hull-crab", 1)


def test_with_an_empty_pile_the_loot_lies_free():
    state = table(nodes={"G4": {"mob": "rust-mite"}, "G5": {"mob": "wire-rat"}})
    assert seeded(state, 4, 3) == Contents(scrap=("wood",))


def test_dice_that_have_run_out_are_left_out():
    state = table({"dice": [4, 6, 8, 10, 12, 20]})
    assert seeded(state, 3) == EMPTY
    assert seeded(state, 5, "scrap-hound", 3) == Contents("scrap-hound", scrap=("wood",))


def test_a_chip_that_has_run_out_becomes_the_next_cheaper_one_left():
    assert seeded(table({"scrap": ["resin", "resin", "metal", "metal"]}), 2, 6).scrap == ("acrylic",)
    assert seeded(table({"scrap": ["resin"]}), 6, "hull-crab", 6, 6).scrap == ("metal", "resin")


def test_below_cardboard_there_is_no_chip():
    assert seeded(table({"scrap": ["cardboard", "cardboard"]}), 2, 1) == EMPTY


def test_a_reseed_rolls_only_for_empty_nodes_in_the_own_half():
    nodes = {"G4": {"mob": "wire-rat"}, "G5": {"dice": [20]}, "Y4": {"scrap": ["wood"]}}
    state = table(east={"at": "G3"}, nodes=nodes, turn=1, phase="site", unseen=[])
    step = play(state, "close", luck=["B5", 1, "Y5", 2, 6, "B4", 1])
    assert step.state.nodes == {**state.nodes, "Y5": Contents(scrap=("resin",))}


def test_a_reseed_can_put_a_mob_under_a_mecha_which_then_breaks_off_for_2():
    nodes = {node: here for node, here in FULL_WEST.items() if node != "G2"}
    state = table({"at": "Y3"}, {"at": "G2"}, nodes, phase="site", unseen=[])
    step = play(state, "close", "move G3", luck=["G2", 4, "wire-rat", 1])
    assert step.state.contents("G2").mob == "wire-rat"
    assert step.state.mechs[1].fuel == 4
    assert "Engaged" not in kinds(step)
