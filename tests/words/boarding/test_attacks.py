"""One attack is one line of the log."""

import pytest

from tests.boarding.decks import CATALOGUE, cell, deck, play, run
from tui_salvage.ai.boarding.simulation import autoplayed
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.rules import new_job
from tui_salvage.words.boarding.prose import tell_events, tell_job

ARMED = {"gear": ["pistol", "grenade"], "PRE": 2}


def told(state, step):
    return [line.text for line in tell_events(state, step.events)]


@pytest.mark.parametrize(
    ("picture", "luck", "line"),
    [
        ("1..S", [3], "Member 1 fires at Scavenger a: 3+2 v 12, miss."),
        ("1..S", [13, 2], "Member 1 fires at Scavenger a: 13+2 v 12, hit for 2 HP."),
        ("1..T", [13, 3], "Member 1 fires at Sentry a: 13+2 v 12, hit for 2 past armour."),
        ("1..T", [13, 1], "Member 1 fires at Sentry a: 13+2 v 12, hit, armour holds."),
    ],
)
def test_a_shot_has_its_roll_and_its_damage(picture, luck, line):
    state = deck(picture, m1=ARMED)
    assert told(state, play(state, "1 fire a pistol", luck=luck)) == [line, "Alarm +1 (gunfire): 1 of 10."]


def test_a_counter_attack_follows_the_blow():
    state = deck("1S", m1={"gear": ["spear"]})
    assert told(state, play(state, "1 hit a spear", luck=[15, 2, 1])) == [
        "Member 1 swings at Scavenger a: 15 v 12, hit for 1 HP.",
        "Scavenger a hits back at Member 1: 2-3 v 12, miss.",
    ]


def test_a_blast_names_all_whom_it_harms():
    state = deck("1...SS", m1=ARMED)
    line, _ = told(state, play(state, "1 lob e1 grenade", luck=[18, 1, 2]))
    assert line.endswith("hit; Scavenger a loses 1 HP; Scavenger b loses 2 HP.")


def test_an_attack_from_the_dark_tells_its_harm_but_not_its_dice():
    state = deck("1.....S", condition="darkness")
    attack = [ev.Attacked("a", "fire", "zip-gun", state.figures["1"].at, "1")]
    lit = deck("1.....S")
    attack += [e for e in run(lit, "hostile a", luck=[15, 2]).events if isinstance(e, ev.Rolled | ev.Harmed)]
    assert [line.text for line in tell_events(state, attack)] == [
        "Scavenger a fires at Member 1: hit for 2 HP."
    ]


def test_every_attack_by_the_crew_in_a_job_has_one_line():
    steps = list(autoplayed(new_job(CATALOGUE, 3), 3))
    attacks = [e for step in steps for e in step.events if isinstance(e, ev.Attacked) and e.who.isdigit()]
    assert len(attacks) > 5
    assert sum(line.seat == 0 and " v 12, " in line.text for line in tell_job(steps)) == len(attacks)


def test_a_shield_that_turns_is_told():
    state = deck("..1 ... W..", a={"last_sighting": cell("c3")})
    lines = tell_events(state, [ev.Tracked("a", cell("b3")), ev.Tracked("a", cell("a1"))])
    assert [line.text for line in lines] == ["Warden a turns its shield to face N."]


def test_a_counter_attack_is_told_before_its_maker_falls():
    state = deck("1S", m1={"gear": ["spear"]})
    lines = told(state, play(state, "1 hit a spear", luck=[15, 18, 8, 4]))
    assert ["hits back" in lines[1], lines[2]] == [True, "Scavenger a is Downed."]
