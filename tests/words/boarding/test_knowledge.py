"""What the crew sees and remembers, and that it learns nothing else."""

import pytest
from msgspec.structs import replace

from tests.boarding.decks import CATALOGUE, cell, deck, play
from tui_salvage.ai.boarding.simulation import autoplayed
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import new_items
from tui_salvage.boarding.rules import new_job
from tui_salvage.boarding.wreck import cell_name
from tui_salvage.words.boarding.describe import describe_cell
from tui_salvage.words.boarding.knowledge import code, on_boarding, things


def names(cells):
    return sorted(map(cell_name, cells))


def drawn(known, name):
    return code(CATALOGUE, things(known)[cell(name)])


def test_a_cell_is_unseen_then_in_sight_then_remembered():
    known = on_boarding(deck("1+. .#."))
    assert names(known.in_sight) == ["a1", "a2", "b1"]
    assert describe_cell(known, cell("c2")) == "Not seen yet."
    known = known.after_all(play(known.state, "1 move c1").events)
    assert cell("c2") in known.in_sight
    known = known.after_all(play(known.state, "1 move a2").events)
    assert describe_cell(known, cell("c2")) == "Out of sight."


@pytest.mark.parametrize(("gear", "cells"), [([], 2), (["torch"], 13)])
def test_in_darkness_sight_goes_as_far_as_the_torch(gear, cells):
    assert len(on_boarding(deck("1" + "." * 20, condition="darkness", m1={"gear": gear})).in_sight) == cells


def test_a_hostile_is_marked_where_it_was_last_seen():
    known = on_boarding(deck("1..S ###. ###.", round=2))
    assert drawn(known, "d1") == "Sa"
    known = known.after_all([ev.Stepped("a", cell("d3")), ev.Died("a")])
    assert (drawn(known, "d1"), drawn(known, "d3")) == ("?a", " .")
    assert describe_cell(known, cell("d1")) == "Scavenger a was last seen here in round 2."


def test_a_hostile_that_is_seen_to_leave_leaves_no_mark():
    assert not on_boarding(deck("1..S")).after_all([ev.Left("a", "fled")]).sightings


def test_what_happens_out_of_sight_does_not_change_the_map():
    known = on_boarding(deck("1+.+S."))
    (gun,) = new_items(CATALOGUE, "pistol")
    later = known.after_all([ev.DoorChanged(cell("d1"), "open"), ev.Landed(gun, cell("f1")), ev.Died("a")])
    assert things(later) == things(known)
    later = later.after_all([ev.DoorChanged(cell("b1"), "open")])
    assert [drawn(later, name) for name in ("d1", "e1", "f1")] == ["''", "xa", " $"]


def test_smoke_is_on_the_map_though_nobody_sees_into_it():
    known = on_boarding(deck("1...", smoke={cell("d1"): 2}))
    assert cell("d1") not in known.in_sight
    assert drawn(known, "d1") == "~~"


def test_the_plan_has_the_cargo_but_no_other_gear():
    known = on_boarding(deck("1+..", objective="cargo", floor={"c1": ["cargo"], "d1": ["pistol"]}))
    assert (drawn(known, "c1"), drawn(known, "d1")) == ("$$", " .")


def test_a_door_locked_from_afar_is_known_until_that_is_taken_back():
    known = on_boarding(deck("1+.+.")).after_all([ev.Acted("1 end"), ev.DoorChanged(cell("d1"), "locked")])
    assert drawn(known, "d1") == "+L"
    assert drawn(known.after_all([ev.TakenBack()]), "d1") == "++"


@pytest.mark.parametrize("seed", [1, 9, 12])
def test_through_a_whole_job_sight_is_fresh_and_unseen_hostiles_leave_no_trace(seed):
    start, *steps = autoplayed(new_job(CATALOGUE, seed), seed)
    known = on_boarding(start.state)
    for step in steps:
        known = known.after_all(step.events)
        assert known.in_sight == on_boarding(step.state).in_sight
        seen = {figure.id: figure for figure in (*step.state.crew, *known.visible)}
        assert things(known) == things(replace(known, state=replace(step.state, figures=seen)))


def test_a_hostile_that_is_pushed_out_of_sight_is_marked_where_it_lands():
    known = on_boarding(deck("1..S ###. ###.")).after_all([ev.Stepped("a", cell("d2"), "pushed")])
    assert [sighting.hostile.at for sighting in known.out_of_sight] == [cell("d2")]
