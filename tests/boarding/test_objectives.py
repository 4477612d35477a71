import pytest
from msgspec.structs import replace

from tests.boarding.decks import CATALOGUE, carry_on, cell, deck, gear, play, run
from tui_salvage.boarding.catalogue import Item, Sheet
from tui_salvage.boarding.crew import crew_luck, quick_crew
from tui_salvage.boarding.debrief import debrief, surrender_strange_tech
from tui_salvage.boarding.generation import generate
from tui_salvage.boarding.rules import set_up
from tui_salvage.boarding.wreck import Contract
from tui_salvage.core.chance import Scripted, Seeded
from tui_salvage.words.boarding.prose import tell_each

DOWNED = {"fate": "downed"}
CORE = {"b1": {"prizes": ("core",)}}


def ending(state, *actions, luck=(), saves=()):
    """The steps to the end of a job in its last round, in which the crew does this."""
    step = play(replace(state, round=10), *actions, luck=luck)
    return [step, carry_on(step.state, luck=saves)]


def in_airlock(picture, **keys):
    """The members stand on the row of airlock below the picture."""
    row = {f"m{n}": {"at": f"{'abc'[n - 1]}2", **keys.pop(f"m{n}", {})} for n in (1, 2, 3)}
    return deck(f"{picture} EEE# #### 123", **row, **keys)


@pytest.mark.parametrize(
    ("objective", "picture", "keys", "work"),
    [
        ("data", "DD", {}, ["1 hack a1", "2 hack b1"]),
        ("seal", "RO", {"m2": {"gear": ["welder"]}}, ["1 repair a1", "2 weld b1"]),
    ],
)
@pytest.mark.parametrize(("luck", "success"), [([15, 15], True), ([15, 1], False), ([1, 15], False)])
def test_both_halves_of_the_work_are_needed(objective, picture, keys, work, luck, success):
    steps = ending(in_airlock(picture, objective=objective, **keys), *work, "3 leave", luck=luck)
    assert debrief(steps).success == success


def test_the_last_shuttle_takes_whoever_stands_free_in_an_airlock():
    state = in_airlock("#", m2={"statuses": ["stuck"]}, m3={"at": "c4"})
    reports = debrief(ending(state, "1 end", "2 end", "3 end", saves=[2, 2])).reports
    assert [report.exit for report in reports] == ["extracted", "stranded", "stranded"]


def test_finished_work_fails_if_nobody_gets_out():
    steps = ending(deck("1D", objective="data"), "1 hack b1", luck=[15], saves=[2])
    assert not debrief(steps).success


@pytest.mark.parametrize(("carrier", "success"), [("m1", True), ("m2", False)])
@pytest.mark.parametrize(("objective", "item"), [("cargo", "cargo"), ("vault", "core")])
def test_a_crate_or_core_must_be_carried_out(objective, item, carrier, success):
    state = in_airlock("#", objective=objective, **{carrier: {"gear": [item]}})
    state = replace(state, figures={**state.figures, "2": replace(state.figures["2"], at=cell("a4"))})
    steps = ending(state, "1 leave", "2 end", "3 leave", saves=[2])
    assert debrief(steps).success == success
    assert gear(steps[-1], "1") == []


def test_the_carrier_of_the_crate_has_no_second_move():
    state = deck("1.......", m1={"gear": ["cargo"]})
    assert play(state, "1 move f1").state.ready
    with pytest.raises(ValueError, match="cannot get to g1"):
        play(state, "1 move g1")


def test_the_vault_opens_to_a_hack_and_gives_up_its_core():
    state = in_airlock(".V", objective="vault", fixtures=CORE)
    assert not play(state, "1 hack b1", luck=[1]).state.floor
    assert gear(play(state, "1 hack b1", "2 take b1 core", luck=[15]), "2") == ["core"]


@pytest.mark.parametrize(
    ("hostile", "success"),
    [(DOWNED, True), ({"fate": "dead"}, True), ({"statuses": ["fleeing"]}, True), ({"asleep": True}, False)],
)
def test_a_purge_needs_every_hostile_downed_or_routed(hostile, success):
    state = deck("E1#S#S", a=hostile, b=DOWNED)
    assert debrief(ending(state, "1 move a1", "1 leave")).success == success


def test_early_withdrawal_keeps_wages_and_loot_and_the_stranded_lose_theirs():
    found = {"gear": ["knife", Item("torch", found=True)], "finds": ["salvage:metal"]}
    state = in_airlock("D", objective="data", m1=found, m2={**found, "at": "b4"}, m3={"role": "service-iv"})
    result = debrief(ending(state, "1 leave", "2 end", "3 leave", saves=[6, 2, 7]))
    out, stranded, android = result.reports
    assert (out.loot, out.finds, out.pay, out.was_downed) == (("torch",), ("salvage:metal",), 35, False)
    assert out.sheet.gear == (Item("knife"), Item("torch"))
    assert (stranded.sheet.gear, stranded.finds, stranded.pay) == ((Item("knife"),), (), 40)
    assert (stranded.injuries, android.pay, result.reward, result.pay) == (("weak",), 0, 0, 75)


def test_hazard_pay_is_for_those_who_end_the_job_downed():
    shot = run(deck("E1#2..S", m1={"injuries": ["phage"]}, m2={"hp": 1}, round=10), "hostile a", luck=[15, 6])
    killed = run(shot.state, "hostile a", luck=[15, 6])
    steps = [shot, killed, *ending(killed.state, "1 move a1", "1 leave", saves=[2])]
    assert [(report.is_dead, report.pay) for report in debrief(steps).reports] == [(True, 35), (True, 35)]


def test_the_debrief_forgets_what_an_expense_took_back():
    left = play(deck("E1.2", round=10), "1 move a1", "1 leave", "2 end")
    saved = play(left.state, "proceed", "1 reroll 3", luck=[10, 2, 7, 8])
    result = debrief([left, saved, carry_on(saved.state)])
    assert (result.reports[1].injuries, result.reports[0].expenses) == (("maimed",), 40)
    assert (result.reward, result.pay) == (60, 135)
    with pytest.raises(ValueError, match="not over"):
        debrief([left])


def test_strange_tech_clears_the_debt_of_one_member():
    carrier = Sheet(name="A", role="clo", hp=1, gear=(Item("strange-tech"),), debt=100)
    debtor = Sheet(name="B", role="clo", hp=1, debt=300)
    assert surrender_strange_tech(carrier, debtor) == (replace(carrier, gear=()), replace(debtor, debt=0))
    assert set(surrender_strange_tech(carrier, replace(carrier))) == {replace(carrier, gear=(), debt=0)}
    with pytest.raises(ValueError, match="no Strange Tech"):
        surrender_strange_tech(debtor, carrier)


@pytest.mark.parametrize(("face", "is_breached"), [(1, True), (2, False)])
def test_a_seal_job_starts_airless_with_a_welder_lent(face, is_breached):
    contract = Contract("seal", "normal", "metal")
    first, *rest = quick_crew(CATALOGUE, crew_luck(1))
    crew = [replace(first, suit="secondhand"), *rest]
    start = set_up(CATALOGUE, contract, generate(CATALOGUE, contract, Seeded("seal")), crew, Scripted([face]))
    assert not start.state.has_air and gear(start, "1")[-1] == "welder"
    assert start.state.figures["1"].breached == is_breached
    assert "welder" not in gear(run(start.state, "debrief"), "1")


def test_the_log_gives_missing_the_shuttle_as_the_cause_of_being_downed():
    ended, last = ending(deck("E...1D", objective="data"), "1 end", saves=[15, 2, 7])
    told = [line.text for _, _, lines in tell_each(ended.state, last.events) for line in lines]
    assert [text for text in told if "Downed" in text] == [
        "Member 1 is still aboard when the shuttle leaves, and counts as Downed."
    ]
