import pytest

from tests.campaign.docks import dock, happened, match
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.mecha import LOCATIONS, Fault, Wear
from tui_salvage.engine import events as played

LOST_CLASH = played.WonClash(1)
NO_MODS = {"fitted": ()}


def wounds(hp, seat=0):
    return [played.Missed(seat, "wire-rat", 1)] * hp


def moves(fuel, seat=0):
    return [played.Moved(seat, "G1", "G2", 1)] * fuel


def criticals(step):
    return [type(event) for event in happened(step, ev.Broke | ev.WentOffline | ev.Glanced)]


def test_4_hp_a_lost_clash_and_22_fuel():
    step = match(dock(), *wounds(4), LOST_CLASH, *moves(22), luck=["twin-feed", 3, 4, 2, 5])
    mecha = step.state.mecha
    assert (mecha.structure, mecha.strain) == (Wear(1, carry=1), Wear(1, carry=2))
    assert (mecha.faults, mecha.offline) == ({"twin-feed": Fault(3 + 4 + 1)}, {"engines": 5})
    assert [sheet.stress for sheet in step.state.crew.values()] == [2, 0, 0, 0]


@pytest.mark.parametrize(
    ("event", "structure", "stress", "critical"),
    [
        (played.Missed(0, "wire-rat", 1), 1, 0, 0),
        (played.MobActed(0, "rust-mite", "engage", 0, -1), 1, 0, 0),
        (played.MobActed(0, "medbay-golem", "win", 0, 3), 0, 0, 0),
        (played.MobActed(0, "fuel-leech", "miss", -1, 0), 0, 0, 0),
        (LOST_CLASH, 2, 0, 1),
        (played.Struck(1, 1), 1, 0, 0),
        (played.Moved(0, "G1", "G2", 2), 0, 2, 0),
        (played.Collapsed(0, "G1", "fuel"), 0, 10, 1),
        (played.Collapsed(0, "G1", "hp"), 0, 0, 1),
    ],
)
def test_what_each_event_comes_to(event, structure, stress, critical):
    step = match(dock(), event)
    assert (step.state.mecha.structure.carry, step.state.mecha.strain.carry) == (structure, stress)
    assert len(criticals(step)) == critical


def test_what_befalls_the_rival_does_not_count():
    theirs = *wounds(5, 1), *moves(30, 1), played.WonClash(0), played.Struck(0, 1)
    assert match(dock(), *theirs, played.Collapsed(1, "G1", "fuel")).state.mecha == dock().mecha


def test_remainders_carry_forward():
    state = dock(mecha={"structure": Wear(1, 4), "strain": Wear(0, 19)})
    mecha = match(state, *wounds(1), *moves(2)).state.mecha
    assert (mecha.structure, mecha.strain) == (Wear(2, 0), Wear(1, 1))


def test_a_match_gives_at_most_two_grades_and_they_stop_at_5():
    mecha = match(dock(mecha={"strain": Wear(4)}), *wounds(21), *moves(80)).state.mecha
    assert (mecha.structure, mecha.strain) == (Wear(2, 1), Wear(5, 0))


@pytest.mark.parametrize("winner", [1, None])
def test_three_criticals_at_most_go_mod_part_mod(winner):
    step = match(dock(m1={"stress": 2}, m3={"stress": 2}), *[LOST_CLASH] * 5, winner=winner)
    assert criticals(step) == [ev.Broke, ev.WentOffline, ev.Broke]
    assert (len(step.state.mecha.faults), step.state.crew[2].stress) == (2, 3)


def test_conceding_is_a_loss_with_one_more_critical():
    step = match(dock(), *wounds(3), winner=None)
    assert (len(criticals(step)), step.state.wallet, step.state.engagements[-1].won) == (2, 140, False)


@pytest.mark.parametrize(("mod", "total"), [("siege-rack", 9), ("twin-feed", 10), ("drop-tank", 11)])
def test_a_mod_breaks_by_2d6_plus_its_eqp(mod, total):
    step = match(dock(mecha={"fitted": (mod,)}), LOST_CLASH, luck=[mod, 4, 5])
    assert step.state.mecha.faults == {mod: Fault(total)}


def test_with_no_intact_mod_fitted_a_part_is_hit():
    mecha = {"fitted": ("twin-feed",), "shelved": ("ram-prow",), "faults": {"twin-feed": Fault(8)}}
    assert criticals(match(dock(mecha=mecha), LOST_CLASH)) == [ev.WentOffline]


def test_the_locations_by_the_d6():
    hit = [match(dock(mecha=NO_MODS), LOST_CLASH, luck=[face, 4]).state.mecha.offline for face in range(1, 7)]
    assert hit == [{at: 4} for at in ("bridge", "engines", "hyperspace", "weapons", "shields", "sensors")]


@pytest.mark.parametrize(("count", "face"), [(1, 1), (3, 6)])
def test_a_location_that_is_offline_or_would_be_the_fourth_suffers_nothing(count, face):
    offline = dict.fromkeys(list(LOCATIONS)[:count], 2)
    step = match(dock(mecha={**NO_MODS, "offline": offline}), LOST_CLASH, luck=[face])
    assert (criticals(step), step.state.mecha.offline, step.state.crew[1].stress) == (
        [ev.Glanced],
        offline,
        1,
    )


def test_an_android_pilot_feels_nothing():
    assert match(dock(m1={"role": "service-iv", "debt": 0}), LOST_CLASH).state.crew[1].stress == 0
