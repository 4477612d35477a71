"""The scenes of a clash, a theft, a strike and a collapse, and the picture at the end."""

from types import SimpleNamespace

import pytest

from tests.engine.support import clash
from tests.tables import box, play, table
from tests.ui.driver import playing, session_at
from tests.ui.table.drawing import WholeCanvas, text_of
from tui_salvage.engine import Move, Seeded, decide
from tui_salvage.engine.components import Mod
from tui_salvage.engine.effects import Effect
from tui_salvage.ui.match.ending import tableau
from tui_salvage.ui.table.clash import draw_clash
from tui_salvage.ui.table.frames import frames
from tui_salvage.ui.table.scene import draw_scene
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.words.match.names import Cast, dice_names
from tui_salvage.words.names import Line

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
        ("CLASH AT G2", "You risk a cell and a turn.", "Juno risks the game."),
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
    "strike": (moved(table({"at": "G5"}, {"at": "B1"}), "E"), ("1 of 2", "You need 1 more raid to win.")),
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


@pytest.mark.parametrize(
    ("west", "to", "headline"),
    [("B1", "W", "Juno raids your base, 1 raid from winning"), ("Y2", "Y2", "Clash at Y2: Juno attacks")],
)
def test_a_headline_says_who_did_it(west, to, headline):
    *_, last = frames(*moved(table({"at": west}, {"at": "Y1"}, turn=1), to), CAST)
    assert last.headline == Line(headline, 1)


def throw_on_the_board(attack, defence, luck, size=(80, 12), mods=()):
    """What the board shows each time that the dice are still."""
    cards = box(mods={"edge": Mod(points=0, effects=(Effect(when="clash", win_ties=True),))})
    state = table({"at": "G1", "dice": attack, "mods": mods}, {"at": "G2", "dice": defence}, components=cards)
    loads = [f"load {dice_names(dice) or 'none'}" for dice in (attack, defence)]
    before, shown = play(state, "move G2", loads[0]).state, []
    played = list(frames(before, play(before, loads[1], luck=luck), CAST))
    assert played[-1].clash is None
    for frame in played:
        if frame.clash and not frame.tumble:
            draw_clash(canvas := WholeCanvas(*size), frame.clash, 0, CAST)
            shown.append(text_of(canvas))
    return list(dict.fromkeys(shown))


@pytest.mark.parametrize("size", [(80, 12), (84, 20), (162, 38)])
def test_a_clash_lands_die_by_die_with_the_number_to_beat(size):
    shown = throw_on_the_board([4, 12], [6, 8], [3, 7, 4, 5], size)
    calls = [
        "You throw first",
        "You throw first",
        "Juno needs 12 to win: 10 more",
        ": 6 more",
        "You win 12 to 11",
    ]
    assert all(call in text for call, text in zip(calls, shown, strict=True))
    assert [text.count("?") for text in shown] == [4, 3, 2, 1, 0]


@pytest.mark.parametrize(("mods", "needs", "winner"), [((), 5, "Juno wins"), (["edge"], 6, "You win")])
def test_the_number_to_beat_follows_who_wins_ties(mods, needs, winner):
    *_, last_die, end = throw_on_the_board([4], [6], [3, 3], mods=mods)
    assert f"Juno needs {needs} to win" in last_die
    assert f"{winner} the tie" in end


def test_a_clash_with_no_dice_is_a_toss_and_all_six_dice_fit():
    assert "You win the toss" in throw_on_the_board([], [], [True])[-1]
    assert "You win 8 to 2" in throw_on_the_board([4, 6, 8, 10, 12, 20], [], [1] * 6)[-1]


def test_an_alert_goes_with_the_dice_that_end_it():
    west, east = {"cells": ["green", "yellow"], "dice": [4]}, {"cells": ["blue"], "dice": [20]}
    before = play(table({"at": "G1", **west}, {"at": "G2", **east}, turn=1), "move G1", "load d20").state
    played = list(frames(before, play(before, "load d4", luck=[20, 1]), CAST))
    assert "You can win at G1" in [alert.text for alert in played[0].alerts]
    landed = [frame for frame in played if not frame.clash or frame.clash.winner is not None]
    assert not any("You can win" in alert.text for frame in landed for alert in frame.alerts)


async def test_the_clashs_headline_does_not_outlast_the_game():
    async with playing(session_at(table({"at": "G5"}, {"base_damage": 1}))) as person:
        screen, state = person.app.screen, person.app.screen.session.state
        await person.next_decision()
        for action, luck in (("move E", []), ("load none", []), ("load none", [True])):
            await screen.view.show_step(state, step := play(state, action, luck=luck), 0)
            state = step.state
        assert state.result and not screen.view.frame.alerts


def test_a_free_trip_home_is_not_staged():
    played = list(frames(*moved(table({"at": "G1", "fuel": 1}), "G2"), CAST))
    assert any("nothing to drop" in line.text for frame in played for line in frame.lines)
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
        await person.sees("Install a mod", "You raid Juno's base, 1 raid from winning")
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
