from typing import get_args

import pytest
from msgspec.structs import replace

from tests.campaign.docks import (
    ALL_CORES,
    EVENTFUL,
    STRICT,
    after,
    assert_sound,
    debts,
    dock,
    job,
    match,
    play,
    refusal,
)
from tui_salvage.boarding import events as aboard
from tui_salvage.campaign.actions import incidents
from tui_salvage.campaign.mecha import Fault, Wear
from tui_salvage.campaign.terms import Cue, Response, Upshot
from tui_salvage.engine.events import Struck, TookCell
from tui_salvage.words.campaign.names import told
from tui_salvage.words.campaign.prose import tell_step
from tui_salvage.words.campaign.story import effects

INCIDENTS = EVENTFUL.incidents
TROUBLED = {
    "wallet": 100,
    "xp": 3,
    "m1": {"hp": 2, "stress": 6, "strikes": 1, "injuries": ("weak",)},
    "mecha": {
        "structure": Wear(3),
        "strain": Wear(3),
        "offline": {"engines": 1},
        "faults": {"twin-feed": Fault(8)},
    },
}
"""A campaign in which every effect has something to work on."""


def facing(key, **keys):
    return dock(box=EVENTFUL, phase="incident", past_incidents=(key,), subject=1, contracts=4, **keys)


def outcome(state):
    return replace(state, past_incidents=(), phase="payday")


def test_there_are_at_least_twenty_and_every_cue_has_one():
    assert len(INCIDENTS) >= 20
    assert {incident.when for incident in INCIDENTS.values()} == set(get_args(Cue))


@pytest.mark.parametrize("key", INCIDENTS)
def test_each_answer_has_its_own_result_and_its_words(key):
    state, results = facing(key, **TROUBLED), []
    for number, option in enumerate(INCIDENTS[key].options, start=1):
        for upshot, face in zip(option.upshots, (20, 2), strict=False):
            step = play(state, f"answer {number}", luck=[face] * bool(option.test))
            assert_sound(step.state)
            lines = [line.text for line in tell_step(state, step)]
            assert any(told(state, upshot.says) in line for line in lines)
            assert "{" not in " ".join([*lines, told(state, state.incident.text)])
            assert (outcome(step.state) == outcome(state)) == (effects(state, upshot) == "nothing changes")
            results.append(outcome(step.state))
    assert all(results.count(result) == 1 for result in results)


@pytest.mark.parametrize("key", INCIDENTS)
def test_the_first_answer_is_always_open_and_never_costs_a_member(key):
    assert not any(upshot.days or upshot.strikes > 0 for upshot in INCIDENTS[key].options[0].upshots)


def test_every_effect_is_put_into_words():
    samples = {"injury": "weak", "skill": "medic", "trains": "STR", "gear": "knife", "mends": "mod"}
    for name in set(Upshot.__struct_fields__) - {"says"}:
        assert effects(facing("wake"), Upshot(says="", **{name: samples.get(name, 1)})) != "nothing changes"


@pytest.mark.parametrize(
    ("settle", "cue"),
    [
        (lambda state: job(state, facts=[aboard.Died("2"), aboard.Downed("a")]), "death"),
        (lambda state: job(state), "walked out"),
        (lambda state: match(state, TookCell(1, "green")), "lost cell"),
        (lambda state: match(state, Struck(1, 1)), "raided"),
        (lambda state: match(state, Struck(0, 1), TookCell(0, "green"), winner=0), "won match"),
    ],
)
def test_an_incident_follows_from_the_contract(settle, cue):
    assert settle(dock(box=EVENTFUL)).state.incident.when == cue


@pytest.mark.parametrize(("member", "cue"), [({"strikes": 1}, "strike"), ({"injuries": ("weak",)}, "injury")])
def test_an_incident_is_about_the_member_that_it_follows_from(member, cue):
    state = match(dock(box=EVENTFUL, m3=member)).state
    assert (state.incident.when, state.subject) == (cue, 3)


def test_it_is_answered_before_anything_else_and_never_comes_twice():
    state = job(dock(box=EVENTFUL, wallet=500)).state
    assert refusal(state, "minimums") == "the incident must be answered first"
    assert refusal(state, "answer 3") == "the answers are 1 to 2"
    again = job(replace(after(state, "answer 1"), phase="dock")).state
    assert len(set(again.past_incidents)) == len(again.past_incidents)


def test_an_answer_that_takes_days_is_refused_when_there_are_none_to_spare():
    assert "no time for any contract" in refusal(facing("wake", day=70), "answer 2")


def test_a_cost_is_owed_even_past_the_cap():
    assert debts(after(facing("cold-feet", m4={"debt": 350}), "answer 1", "minimums"))[3] == 390


def test_an_incident_must_leave_a_way_on_that_takes_no_time():
    slow = Response(label="Wait", says="", days=1)
    with pytest.raises(ValueError, match="must take no time"):
        type(INCIDENTS["wake"])(when="death", title="", text="", options=(slow, slow))


def test_a_pressing_incident_comes_before_any_other():
    """The luck here draws the first that is eligible, so each side is given its turn to be first."""
    for keys in (("sponsor", "collector"), ("collector", "sponsor")):
        box = replace(EVENTFUL, incidents={key: INCIDENTS[key] for key in keys})
        assert match(dock(box=box, m1={"strikes": 1}), winner=0).state.past_incidents == ("collector",)


def test_gear_is_offered_only_to_one_who_has_the_slots():
    box = replace(EVENTFUL, incidents={"fire-sale": INCIDENTS["fire-sale"]})
    laden = {f"m{who}": {"gear": ["pistol"] * 9} for who in (1, 2, 4)}
    assert match(dock(box=box, day=58, **laden, m3={"gear": []})).state.subject == 3
    assert match(dock(box=box, day=58, **laden, m3=laden["m1"])).state.phase == "payday"


@pytest.mark.parametrize(("key", "more"), [("side-bet", 1), ("inspector", -1)])
def test_what_an_answer_does_to_the_rival_outlasts_a_boarding_and_ends_with_a_match(key, more):
    def mods(state):
        return [len(state.board[number].rival_mods) for number in (0, 3)]

    state = replace(after(facing(key, cores=ALL_CORES, wallet=900), "answer 1", "minimums"), box=STRICT)
    assert mods(state) == [2 + more, 4 + more]
    state = after(job(state).state, "minimums")
    assert mods(state) == [2 + more, 4 + more]
    assert mods(match(state).state) == [2, 4]


def test_no_answer_lowers_a_reward_which_the_crew_could_pass_up():
    assert all(upshot.bonus >= 0 for each in INCIDENTS.values() for o in each.options for upshot in o.upshots)


@pytest.mark.parametrize(
    ("cue", "member"),
    [
        ("stress", {"stress": 20}),
        ("wounded", {"hp": 1}),
        ("gambler", {"flaw": "gambler"}),
        ("deep debt", {"debt": 180}),
    ],
)
def test_a_cue_is_about_just_the_member_whom_it_fits(cue, member):
    fine = {f"m{who}": {"flaw": "squint"} for who in range(1, 5)}
    assert incidents._as_things_stand(dock(**fine))[cue] == []
    assert incidents._as_things_stand(dock(**fine | {"m2": member}))[cue] == [2]


def test_the_cues_of_seats_and_stores():
    full = dict.fromkeys(dock().stores, 4)
    assert [
        bool(incidents._as_things_stand(dock(stores=s))["full stores"]) for s in (dock().stores, full)
    ] == [False, True]
    spare = [dock(debts=(0, 9, 9, 9)), dock(debts=(0, 9, 9, 9), liens_due=1), dock(debts=(0, 0, 0, 0))]
    assert [incidents._as_things_stand(state)["seat to spare"] for state in spare] == [[1], [], []]


def answered(**upshot):
    """The troubled campaign before and after an answer with this upshot."""
    key = next(iter(INCIDENTS))
    incident = replace(INCIDENTS[key], options=(Response(label="Yes", says="So be it.", **upshot),) * 2)
    before = replace(facing(key, **TROUBLED), box=replace(EVENTFUL, incidents={key: incident}))
    return before, after(before, "answer 1")


@pytest.mark.parametrize(
    ("upshot", "reading", "change"),
    [
        ({"hp": 1}, lambda state: state.crew[1].hp, 1),
        ({"structure": 1}, lambda state: state.mecha.structure.grade, 1),
        ({"mends": "part"}, lambda state: len(state.mecha.offline), -1),
        ({"mends": "mod"}, lambda state: len(state.mecha.faults), -1),
        ({"debt": 10}, lambda state: state.crew[1].debt, 10),
        ({"others_debt": 10}, lambda state: state.crew[2].debt, 10),
        ({"bonus": 25}, lambda state: state.board[1].reward, 25),
        ({"rival_mods": 1}, lambda state: state.rival_edge, 1),
        ({"strikes": -1}, lambda state: state.berths[1].strikes, -1),
    ],
)
def test_an_upshot_changes_what_it_says_by_as_much(upshot, reading, change):
    before, later = answered(**upshot)
    assert reading(later) - reading(before) == change
