import errno
import os

from tests.tables import random_game, table
from tests.ui.driver import playing, saved_game, session_at
from tests.ui.scenes import SIX_MODS
from tui_salvage.engine import Install, Load, Move, Retreat
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import verify_save
from tui_salvage.saves.match import read_match
from tui_salvage.session.match import Session

HOUND = {"G2": {"mob": "scrap-hound", "dice": [12], "scrap": ["metal"]}}


def fight(**west):
    return table({"at": "G2", **west}, nodes=HOUND, phase="fight", came_from="G1", thrown=True)


async def test_a_whole_game_by_arrows_and_enter_then_a_rematch():
    async with playing() as person:
        await person.choose("New game")
        await person.sees("Level")
        await person.press("left", "down", "right", *["down"] * 3, "5", "enter")
        while picker := await person.next_decision():
            if picker.options == 3:
                await person.press("down", "up")
            await person.press("enter")
        (save,) = list_saves()
        match = verify_save(save.path)
        assert (match.header.players, match.header.seed) == (("human", "rookie"), 5)
        await person.sees("win", "Total", *map(str, save.scores))

        await person.choose("Rematch")
        await person.next_decision()
        assert person.app.screen.session.header.players == ("rookie", "human")


async def test_a_whole_game_by_mouse():
    async with playing() as person:
        await person.click("New game")
        await person.click("second")
        await person.click("Start")
        while picker := await person.next_decision():
            on_map = picker.targets and f"]{picker.targets[picker.cursor]}"
            stage = person.app.screen.view.stage.region
            marks = ((row.find("►", 0, stage.width), y) for y, row in enumerate(person.rows) if y > stage.y)
            place = person.place_of(on_map) if on_map else next(mark for mark in marks if mark[0] >= 0)
            await person.pilot.click(offset=place)
        assert list_saves()[0].result
        await person.click("Watch the replay")
        await person.sees("The field is seeded")


async def test_continue_returns_to_the_middle_of_a_fight():
    steps = random_game(3)
    cut = next(n for n, step in enumerate(steps) if step.state.thrown and step.state.turn == 0)
    path = saved_game(3, cut)
    async with playing() as person:
        await person.choose("Continue")
        await person.sees("Pull back", "to win the fight")
        assert person.app.screen.session.state == steps[cut].state
        await person.click("Pull back")
        await person.next_decision()
    assert read_match(path).steps[cut + 1].action == Retreat()


async def test_the_table_shows_everything_at_80_by_24():
    west = {
        "at": "G1",
        "fuel": 4,
        "hp": 3,
        "dice": [6],
        "haul_dice": [4],
        "scrap": ["wood"],
        "cells": ["blue"],
    }
    state = table(
        {**west, "haul_scrap": ["resin"], "mods": ["twin-feed"]}, {"base_damage": 1}, HOUND, round=7
    )
    async with playing(session_at(state)) as person:
        await person.sees("Round 7/24", "Hound 4+", "d12 $5", "◆ green", "× ■", "Cells 1:0")
        await person.sees("FUEL ■■■■·· 4", "HP ♥♥♥· 3", "POWER 2", "Banked d6 $3", "At risk d4 $6", "1 mod")
        await person.sees("Score 13+7", "Scrap Hound: ", "% to win d12, 5 scrap", "Enter go")


async def test_left_and_right_follow_the_map():
    session = session_at(table({"at": "Y2"}))
    async with playing(session) as person:
        picker = await person.next_decision()
        await person.press("right")
        assert picker.targets[picker.cursor] == "Y3"
        await person.press("left", "enter")
        await person.until(lambda: len(session.steps) > 1)
    assert session.steps[1].action == Move("Y1")


async def test_a_move_that_runs_the_tank_dry_is_warned_of():
    async with playing(session_at(table({"at": "Y2", "fuel": 1, "haul_scrap": ["wood"]}))) as person:
        picker = await person.next_decision()
        assert picker.targets[picker.cursor] == "Y3"
        await person.press("left")
        await person.sees("! Out of FUEL: you lose the haul.")


async def test_the_last_die_cannot_be_unloaded_for_the_coin():
    state = table(
        {"at": "G1", "dice": [4, 6]}, nodes={"G1": {"mob": "hull-crab"}}, phase="fight", came_from="W"
    )
    async with playing(session_at(state)) as person:
        picker = await person.next_decision()
        await person.press("2", "left", "enter")
        await person.sees("a die must stay")
        assert picker.loaded == [6]
        await person.press("1")
        assert picker.loaded == [4]


async def test_dice_are_picked_by_a_click_up_to_power():
    session = session_at(fight(dice=[4, 6, 20]))
    async with playing(session) as person:
        await person.next_decision()
        await person.sees("[ ] d4", "[ ] d6", "[x] d20")
        await person.click("[ ] d4")
        await person.sees("[x] d4", "[ ] d6", "[ ] d20", "75% to hit", "A miss costs 1 HP and d4.")
        await person.click("Throw")
        await person.until(lambda: len(session.steps) > 1)
    assert session.steps[1].action == Load((4,))


async def test_a_throw_is_drawn_with_its_sum_against_the_threat():
    session = session_at(fight(dice=[6]))
    async with playing(session, speed="normal") as person:
        await person.sees("[x] d6")
        person.app.simulate_key("enter")
        await person.until(lambda: len(session.steps) > 1)
        threw = session.steps[1].events[0]
        await person.sees(f"{threw.rolls[0].face} + 2 = {threw.total} against 4", "╰─d6─╯")


async def test_a_full_dashboard_asks_what_makes_way_and_esc_goes_back():
    session = session_at(table({"mods": SIX_MODS}, phase="install", offer=["siege-rack", "cell-cradle"]))
    async with playing(session) as person:
        await person.sees("Siege Rack", "POWER +2", "Cell Cradle", "3 points")
        await person.press("2", "enter")
        await person.sees("What does Siege Rack replace?")
        await person.press("escape")
        await person.sees("Install a mod")
        await person.press("1", "enter")
        await person.click("Drop Tank (5)")
        await person.until(lambda: len(session.steps) > 1)
    assert session.steps[1].action == Install("cell-cradle", "drop-tank")


async def test_the_rivals_turn_plays_out_and_a_key_skips_it():
    async with playing(Session.new(("pilot", "human"), 2), speed="slow") as person:
        await person.sees("Juno's turn", "skip")
        await person.until(lambda: person.app.screen.view.board.frame.travel)
        await person.press("right")
        await person.sees("Move from E")
        assert person.app.screen.view.board.frame.state == person.app.screen.session.state


async def test_a_full_disk_stops_play_until_the_decision_is_saved(monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    session = Session.new(("human", "pilot"), 1)
    async with playing(session) as person:
        await person.next_decision()
        with monkeypatch.context() as full:
            full.setattr(os, "fsync", no_space)
            await person.press("enter")
            await person.sees("Cannot save", "space")
            assert len(session.steps) == 1
        await person.choose("Try again")
        await person.next_decision()
    assert read_match(session.path).steps == session.steps
    assert len(session.steps) > 1


async def test_leaving_for_the_title_frees_the_save_to_continue():
    async with playing(Session.new(("human", "pilot"), 1)) as person:
        await person.next_decision()
        await person.press("escape")
        await person.choose("Title screen")
        await person.choose("Continue")
        await person.sees("Move from W")
