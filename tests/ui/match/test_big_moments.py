"""The scenes of a clash, a theft, a strike and a collapse, and the picture at the end."""

from types import SimpleNamespace

import pytest

from tests.engine.support import clash
from tests.tables import play, table
from tests.ui.driver import playing, session_at
from tui_salvage.engine import Move, Seeded, decide
from tui_salvage.ui.match.ending import tableau
from tui_salvage.ui.match.table.frames import frames
from tui_salvage.ui.match.table.scene import draw_scene
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.words.match.names import Cast

CAST = Cast(("You", "Juno"), 0)
LADEN = {"cells": ["blue"], "haul_scrap": ["metal"], "haul_dice": [12]}


def moved(state, to):
    return state, decide(state, Move(to), Seeded("scene"))


def clashed(west, east, attacker_wins, **position):
    defending = play(clash(west, east, **position), "load none").state
    return defending, play(defending, "load none", luck=[attacker_wins])


MOMENTS = {
    "clash": (
        moved(table({"at": "G1", "cells": ["green", "yellow"]}, {"at": "G2", **LADEN}), "G2"),
        ("CLASH AT G2", "You risk the yellow cell and a turn.", "Juno risks the game."),
    ),
    "clash at a base": (
        moved(table({"at": "G5"}), "E"),
        ("You risk a turn.", "Juno risks a turn and a raid."),
    ),
    "clash in the last round": (
        moved(table({"at": "G1"}, {"at": "G2"}, round=24), "G2"),
        ("You risk nothing.", "Juno risks a turn."),
    ),
    "theft": (
        clashed({"cells": ["green"]}, LADEN, True),
        ("YOU STEAL THE BLUE CELL", "Juno loses the blue cell, d12, 5 scrap and a turn.", "One more wins."),
    ),
    "knockout": (clashed({}, {}, False), ("JUNO WINS THE CLASH", "You lose a turn.")),
    "strike": (moved(table({"at": "G5"}, {"at": "B1"}), "E"), ("1 of 2", "One more raid wins.")),
    "collapse": (
        moved(table({"at": "G1", "fuel": 1, **LADEN}), "G2"),
        ("OUT OF FUEL", "You lose d12, 5 scrap and the blue cell.", "The haul lies at G2"),
    ),
}


@pytest.mark.parametrize("size", [(80, 12), (100, 18), (148, 38)])
@pytest.mark.parametrize("name", MOMENTS)
def test_a_scene_is_short_shows_its_stakes_and_is_gone_by_the_decision(name, size):
    (before, step), said = MOMENTS[name]
    played = list(frames(before, step, CAST))
    staged = [frame for frame in played if frame.scene]
    assert 1 <= sum(frame.seconds for frame in staged) <= 2
    assert played[-1].scene is None
    for frame in staged:
        draw_scene(canvas := Canvas(*size), frame.scene)
        text = "\n".join(map("".join, canvas.chars))
        assert [words for words in said if words not in text] == []


def test_a_free_trip_home_is_not_staged():
    played = list(frames(*moved(table({"at": "G1", "fuel": 1}), "G2"), CAST))
    assert any("free trip home" in line.text for frame in played for line in frame.lines)
    assert not any(frame.scene or frame.flash for frame in played)


def raiding():
    return session_at(table({"at": "Y5"}, {"at": "B1"}))


async def strike(person):
    await person.next_decision()
    await person.press("right", "enter")


async def test_any_key_skips_a_scene():
    async with playing(raiding(), speed="normal") as person:
        await strike(person)
        await person.sees("YOU RAID")
        await person.press("x")
        await person.pilot.pause()
        assert "YOU RAID" not in person.text
        await person.sees("Install a mod")


async def test_at_the_instant_speed_the_fact_stays_on_screen():
    async with playing(raiding()) as person:
        await strike(person)
        await person.sees("Install a mod", "One more raid wins")
        assert "YOU RAID" not in person.text


@pytest.mark.parametrize(
    ("by", "winner", "is_contract", "is_launch", "picture"),
    [
        ("count", 0, False, False, "count"),
        ("resignation", 1, False, False, "resignation"),
        ("count", 0, True, False, "haul"),
        ("cells", 0, True, False, "cores"),
        ("raid", 1, True, False, "raid"),
        ("count", 0, True, True, "cells"),
        ("count", 1, True, True, "haul"),
    ],
)
def test_only_a_match_of_its_own_or_the_launch_ends_the_world(by, winner, is_contract, is_launch, picture):
    state = table(phase="over", result={"winner": winner, "by": by})
    header = SimpleNamespace(players=("human", "pilot"))
    assert (
        tableau(SimpleNamespace(state=state, header=header, is_contract=is_contract, is_launch=is_launch))
        == picture
    )
