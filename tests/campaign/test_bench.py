import pytest

from tests.campaign.docks import after, dock, job, refusal
from tui_salvage.campaign.mecha import Fault, Wear

WRECKED = {"structure": Wear(3), "strain": Wear(2), "faults": {"twin-feed": Fault(8, diagnosed=0)}}


def test_work_queues_and_a_match_waits_for_it():
    state = after(dock(mecha=WRECKED, wallet=210), "repair structure yard", "repair strain yard")
    assert [work.ready_at for work in state.bench] == [36, 60]
    assert refusal(state, "repair strain") == "that is on the bench already"
    assert (refusal(state, "take match"), refusal(state, "take data")) == ("the mecha is on the bench", None)
    state = after(state, "wait")
    assert (state.hour, state.wallet, state.mecha.structure, state.mecha.strain) == (60, 2, Wear(), Wear())
    assert refusal(state, "take match") is None
    assert refusal(state, "wait") == "there is nothing on the bench to wait for"


def test_two_half_days_pay_one_days_berthing():
    state = dock(mecha={"structure": Wear(1), "strain": Wear(1)}, wallet=100)
    assert after(state, "repair structure yard", "wait", "repair strain yard", "wait").wallet == 100 - 80 - 4


def test_a_boarding_gives_the_bench_six_days():
    state = job(after(dock(mecha=WRECKED), "repair structure yard", "mend twin-feed time")).state
    assert (state.mecha.structure.grade, list(state.mecha.faults)) == (0, ["twin-feed"])
    assert state.bench_clear_at - state.hour == 36 + 72


def test_instant_work_does_not_wait_its_turn():
    state = after(dock(mecha=WRECKED, wallet=240), "repair structure yard", "mend twin-feed credits")
    assert (state.mecha.faults, len(state.bench)) == ({}, 1)


def test_work_is_quoted_for_the_mecha_as_it_will_be():
    state = dock(mecha={"structure": Wear(5), "offline": {"engines": 1}}, wallet=300)
    assert after(state, "repair structure yard", "repair engines", luck=[4]).bench[-1].succeeds


@pytest.mark.parametrize(("cores", "day"), [(("match", "match"), 61), (("match",), 55), ((), 49)])
def test_work_that_leaves_no_time_for_the_matches_to_launch_is_refused(cores, day):
    assert refusal(dock(mecha=WRECKED, day=day, cores=cores), "mend twin-feed time") is None
    late = dock(mecha=WRECKED, day=day + 0.5, cores=cores)
    assert "not be ready in time" in refusal(late, "mend twin-feed time")


def test_a_check_that_cannot_pass_is_refused():
    assert refusal(dock(mecha=WRECKED), "mend twin-feed check") == "no roll can pass"


def test_abandoning_refunds_nothing_and_does_not_shorten_a_failure():
    state = after(dock(mecha=WRECKED, wallet=120), "repair structure yard", "abandon")
    assert (state.bench, state.wallet, state.mecha.structure.grade) == ((), 0, 3)
    assert "failed attempt" in refusal(after(state, "repair strain", luck=[2]), "abandon")
