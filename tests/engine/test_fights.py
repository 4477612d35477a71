import pytest

from tests.engine.support import choices, fight, kinds, only, west_after, with_mob
from tests.tables import box, play, table
from tui_salvage.engine.components import Toll
from tui_salvage.engine.events import Collapsed, MobActed
from tui_salvage.engine.state import Contents

MOBS = {
    "rust-mite": (2, 1),
    "wire-rat": (3, 1),
    "scrap-hound": (4, 2),
    "fuel-leech": (4, 2),
    "tanker-drone": (5, 2),
    "hull-crab": (6, 3),
    "medbay-golem": (7, 3),
    "reactor-wyrm": (8, 3),
}
LOOT = {"scrap": ["wood"]}
BITER = with_mob(rank="strong", threat=9, on_engage=Toll(hp=-1))


def test_every_mob_is_listed_here():
    assert MOBS.keys() == box().mobs.keys()


@pytest.mark.parametrize("mob", MOBS)
def test_a_mob_falls_after_its_hits_and_a_total_equal_to_its_threat_hits(mob):
    threat, hits = MOBS[mob]
    step = play(fight(mob, dice=[6], loot=LOOT), *["load d6"] * hits, luck=[max(1, threat - 2)] * hits)
    assert (step.state.nodes, step.state.turn) == ({}, 1)
    assert (step.state.mechs[0].dice, step.state.mechs[0].haul_scrap) == ((6,), ("wood",))
    assert mob in step.state.piles


@pytest.mark.parametrize("mob", [mob for mob, (threat, _) in MOBS.items() if threat > 3])
def test_one_short_of_the_threat_misses(mob):
    assert "Missed" in kinds(play(fight(mob, dice=[6]), "load d6", luck=[MOBS[mob][0] - 3]))


def test_a_mob_guards_its_node_and_the_first_throw_is_compulsory():
    state = play(table({"dice": [4, 6]}, nodes={"G1": {"mob": "hull-crab", **LOOT}}), "move G1").state
    assert state.mover.haul_scrap == ()
    assert choices(state) == {"load d4", "load d6"}


@pytest.mark.parametrize("face", [1, 6])
def test_after_any_throw_the_mecha_may_pull_back(face):
    state = play(fight("hull-crab", dice=[6]), "load d6", luck=[face]).state
    assert (state.turn, state.phase) == (0, "fight")
    assert "retreat" in choices(state)


def test_a_miss_costs_1_hp_and_the_loaded_dice_banked_or_not():
    state = fight("hull-crab", dice=[4, 8], haul_dice=[6, 10], mods=["twin-feed"])
    state = play(state, "load d4 d6", luck=[1, 2]).state
    assert (state.mover.hp, state.mover.dice, state.mover.haul_dice) == (3, (8,), (10,))
    assert state.supply == (4, 6, 12, 20)


def test_no_dice_hit_with_no_coin_if_strength_and_bonus_reach_the_threat():
    assert "Hit" in kinds(play(fight("rust-mite", dice=[6]), "load none"))
    assert "Hit" in kinds(play(fight("scrap-hound", mods=["targeting-optics"]), "load none"))


@pytest.mark.parametrize(
    ("coins", "outcome"),
    [([True, True], "Hit"), ([True, False], "Missed"), ([False, True], "Missed"), ([False, False], "Missed")],
)
def test_otherwise_no_dice_need_two_circles(coins, outcome):
    step = play(fight("hull-crab"), "load none", luck=coins)
    assert kinds(step) == ["Flipped", outcome]


def test_pulling_back_is_free_and_leaves_the_wounds_for_either_mecha():
    state = table({"at": "G1", "dice": [6]}, {"at": "Y2", "dice": [8]}, {"G2": {"mob": "scrap-hound"}})
    state = play(state, "move G2", "load d6", "retreat", luck=[6]).state
    assert (state.mechs[0].at, state.mechs[0].fuel, state.hits_left("G2")) == ("G1", 5, 1)
    state = play(state, "move G2").state
    assert "retreat" not in choices(state)
    assert "Beat" in kinds(play(state, "load d8", luck=[8]))


@pytest.mark.parametrize("behind", [LOOT, {"mob": "rust-mite", **LOOT}])
def test_pulling_back_fights_nothing_and_picks_up_nothing(behind):
    nodes = {"G1": behind, "G2": {"mob": "hull-crab"}}
    state = table({"at": "G2"}, nodes=nodes, phase="fight", came_from="G1", thrown=True)
    assert kinds(play(state, "retreat")) == ["PulledBack", "TurnCame"]


@pytest.mark.parametrize(
    ("at", "origin", "fuel", "settled"),
    [
        ("G1", "W", 0, ["Refilled", "TurnCame"]),
        ("G2", "G3", 1, ["ReachedSite"]),
        ("G2", "G3", 0, ["Closed", "Drew"]),
        ("G2", "G1", 0, ["Collapsed", "Restarted", "TurnCame"]),
    ],
)
def test_pulling_back_settles_where_the_mecha_then_stands(at, origin, fuel, settled):
    deck = {"unseen": [], "under": ["twin-feed"]}
    nodes = {at: {"mob": "hull-crab"}}
    state = table({"at": at, "fuel": fuel}, nodes=nodes, phase="fight", came_from=origin, thrown=True, **deck)
    assert kinds(play(state, "retreat")) == ["PulledBack", *settled]


def test_at_0_hp_the_haul_drops_under_the_wounded_mob():
    state = fight("hull-crab", wounds=2, loot=LOOT, hp=1, haul_dice=[4, 6], haul_scrap=["resin"])
    step = play(state, "load d4", luck=[1])
    assert only(step, Collapsed) == Collapsed(0, "G2", "hp")
    assert step.state.nodes == {"G2": Contents("hull-crab", 2, (6,), ("wood", "resin"))}
    assert (step.state.turn, step.state.mechs[0]) == (1, table().mechs[0])


def test_a_mecha_on_its_last_fuel_still_fights_and_then_collapses():
    state = table({"at": "G1", "fuel": 1, "dice": [6]}, nodes={"G2": {"mob": "wire-rat", **LOOT}})
    step = play(state, "move G2", "load d6", luck=[6])
    assert kinds(step)[4:7] == ["Beat", "PickedUp", "Collapsed"]


# Effects


def test_the_rust_mite_bites_each_time_a_fight_starts():
    state = table(nodes={"G1": {"mob": "rust-mite"}})
    assert west_after(state, "move G1").hp == 3
    state = table({"at": "G1"}, nodes={"G2": {"mob": "beast"}}, components=BITER)
    again = ["move G2", "load none", "retreat", "move G5", "move G2"]
    assert west_after(state, *again, luck=[True, True]).hp == 2


def test_a_bite_can_collapse_a_mecha_before_it_throws():
    step = play(table({"hp": 1}, nodes={"G1": {"mob": "rust-mite"}}), "move G1")
    assert kinds(step) == ["Moved", "Engaged", "MobActed", "Collapsed", "Restarted", "TurnCame"]


@pytest.mark.parametrize(("fuel", "left"), [(3, 2), (1, 0), (0, 0)])
def test_the_fuel_leech_drains_on_a_miss_and_the_fight_goes_on(fuel, left):
    state = play(fight("fuel-leech", fuel=fuel, dice=[6]), "load d6", luck=[1]).state
    assert (state.phase, state.mover.fuel, state.mover.hp) == ("fight", left, 3)


@pytest.mark.parametrize(("fuel", "left"), [(0, 2), (3, 5), (5, 6)])
def test_the_tanker_drone_refuels_up_to_the_maximum_and_can_avert_a_collapse(fuel, left):
    mech = west_after(fight("tanker-drone", wounds=1, fuel=fuel, dice=[6]), "load d6", luck=[6])
    assert (mech.at, mech.fuel) == ("G2", left)


@pytest.mark.parametrize(("hp", "mods", "left"), [(1, [], 4), (3, [], 4), (2, ["ablative-plate"], 5)])
def test_the_medbay_golem_heals_up_to_the_maximum(hp, mods, left):
    assert (
        west_after(fight("medbay-golem", wounds=2, hp=hp, mods=mods, dice=[6]), "load d6", luck=[6]).hp
        == left
    )


def test_the_reactor_wyrm_costs_2_hp_a_miss():
    assert west_after(fight("reactor-wyrm", dice=[6]), "load d6", luck=[1]).hp == 2


@pytest.mark.parametrize("hp", [1, 2])
def test_hp_stops_at_0(hp):
    assert "Collapsed" in kinds(play(fight("reactor-wyrm", hp=hp, dice=[6]), "load d6", luck=[1]))


@pytest.mark.parametrize("mob", ["fuel-leech", "reactor-wyrm", "tanker-drone", "medbay-golem"])
def test_a_hit_that_only_wounds_has_no_effect(mob):
    assert kinds(play(fight(mob, fuel=2, hp=2, dice=[6]), "load d6", luck=[6])) == ["Threw", "Hit"]


def test_a_mob_can_have_several_effects():
    effects = {"on_engage": Toll(fuel=-1, hp=-1), "on_miss": Toll(fuel=1), "on_win": Toll(hp=1)}
    components = with_mob(rank="weak", threat=9, **effects)
    state = table(nodes={"G1": {"mob": "beast", **LOOT}}, components=components)
    step = play(state, "move G1", "load none", "load none", luck=[False, False, True, True])
    acts = [(event.on, event.fuel, event.hp) for event in step.events if isinstance(event, MobActed)]
    assert acts == [("engage", -1, -1), ("miss", 1, 0), ("win", 0, 1)]
    assert kinds(step)[-4:] == ["Beat", "MobActed", "PickedUp", "TurnCame"]


def test_a_mecha_felled_by_on_win_picks_up_nothing():
    components = with_mob(rank="weak", threat=2, on_win=Toll(hp=-9))
    step = play(fight("beast", loot=LOOT, components=components), "load none")
    assert kinds(step) == ["Threw", "Hit", "Beat", "MobActed", "Collapsed", "Restarted", "TurnCame"]
    assert step.state.nodes == {"G2": Contents(scrap=("wood",))}


def test_on_miss_cannot_heal():
    with pytest.raises(ValueError, match="on_miss cannot heal"):
        with_mob(rank="weak", threat=3, on_miss=Toll(hp=1))
