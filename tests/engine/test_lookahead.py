"""Reach and routes, checked by playing the rules forward with every throw going either way."""

from functools import cache

import pytest
from msgspec.structs import replace

from tests.engine.support import every, fight
from tests.tables import random_game, table
from tui_salvage.core.chance import Chance
from tui_salvage.engine import Close, Load, Move, Press, decide, legal_actions, other
from tui_salvage.engine import events as ev
from tui_salvage.engine.board import NODES, SEATS
from tui_salvage.engine.foresight import load_odds, outcomes, threats, turns_left, whole_fight_odds
from tui_salvage.engine.lookahead import Lookahead, meeting_odds
from tui_salvage.engine.prospects import usual_load


class Blank(Chance):
    def pick(self, options):
        return options[0]


def turns(state, seat=0):
    return {node: route.turns for node, route in Lookahead(state, seat).reach().items()}


@cache
def positions():
    states = [step.state for seed in range(6) for step in random_game(seed)]
    return [replace(state, unseen=(), under=()) for state in states if state.phase == "move"][::4]


def with_rival_away(state, seat):
    """The other mecha passes, and is out of the way. Rounds and reboots go by as the rules have them."""
    while not state.result and state.turn != seat:
        state = decide(replace(state, phase="site"), Press(), Blank()).state
    mechs = list(state.mechs)
    mechs[other(seat)] = replace(mechs[other(seat)], reboot=1)
    return replace(state, mechs=tuple(mechs))


def turn_endings(state, action, seat):
    """Each way to play a turn without losing a battle: (odds, last step)."""
    for chance, step in outcomes(state, action, Blank()):
        beaten = [event for event in every(step, ev.Collapsed) if event.out_of == "hp"]
        if beaten or any(event.seat == seat for event in every(step, ev.KnockedHome)):
            continue
        if step.state.phase in ("attack", "defend", "fight"):
            onward = turn_endings(step.state, Load(usual_load(step.state)), seat)
            yield from ((chance * odds, last) for odds, last in onward)
        elif step.state.phase == "site":
            yield from ((chance, decide(step.state, way, Blank())) for way in (Press(), Close()))
        else:
            yield chance, step


def first_table(state, seat):
    return state if state.turn == seat else with_rival_away(state, seat)


@pytest.mark.parametrize("seat", SEATS)
def test_reach_is_what_trying_every_move_finds(seat):
    for state in positions():
        first_round = state.round + (seat < state.turn)
        found, tables = {}, [first_table(state, seat)]
        while tables := [one for one in tables if not one.result and one.round < first_round + 3]:
            later = {}
            for one in tables:
                for move in legal_actions(one):
                    found.setdefault(move.to, one.round - first_round + 1)
                    for _, step in turn_endings(one, move, seat) if one.round < first_round + 2 else ():
                        later[step.state.mechs[seat]] = with_rival_away(step.state, seat)
            tables = list(later.values())
        found.pop(state.mechs[seat].at, None)
        assert turns(state, seat) == found


def play_route(state, seat, legs):
    tables = [(1.0, first_table(state, seat))]
    for leg in legs:
        ends = [
            (chance * odds, step.state)
            for chance, one in tables
            for odds, step in turn_endings(one, leg.action, seat)
            if (bool(every(step, ev.Closed)), bool(every(step, ev.Collapsed))) == (leg.closes, leg.collapses)
        ]
        tables = [(chance, with_rival_away(one, seat)) for chance, one in ends]
    return tables


@pytest.mark.parametrize("seat", SEATS)
def test_a_route_has_the_odds_and_leaves_the_fuel_that_playing_it_does(seat):
    risky = 0
    for state in positions()[::3]:
        ahead = Lookahead(state, seat)
        routes = list(filter(None, map(ahead.route, NODES)))
        for route in (*routes, *filter(None, map(ahead.detour, routes))):
            assert len(route.legs) <= turns_left(state, seat)
            if route.legs[-1].collapses:
                assert (route.odds, ahead.closing(route)) == (0, None)
                continue
            tables = play_route(state, seat, route.legs)
            assert route.odds == pytest.approx(sum(chance for chance, _ in tables))
            if not route.legs[-1].closes:
                left = [one.mechs[seat].fuel for _, one in tables]
                assert route.fuel == range(min(left), max(left) + 1)
            risky += route.odds < 1
    assert risky > 50


def test_breaking_off_and_the_last_drop_lead_home_through_a_collapse():
    state = table({"at": "G5", "fuel": 2}, {"at": "B1"}, {"G5": {"mob": "wire-rat"}})
    assert turns(state) == {
        "G4": 1,
        "Y5": 1,
        "E": 1,
        "G1": 2,
        "Y1": 2,
        "B1": 2,
        "G2": 3,
        "Y2": 3,
        "B2": 3,
        "W": 3,
    }
    assert Lookahead(state, 0).route("G4").legs[-1].collapses


def test_closing_starts_again_from_home():
    route = Lookahead(table({"at": "G4"}), 0).route("B1")
    assert [(leg.at, leg.closes) for leg in route.legs] == [("G3", True), ("B1", False)]
    assert list(route.fuel) == [5]


def test_the_camp_refills_for_a_close_that_is_otherwise_too_far():
    ahead = Lookahead(table({"at": "G1", "fuel": 1}), 0)
    assert ahead.closing().turns == 4
    assert list(ahead.route("W").fuel) == [6]


def test_a_reboot_costs_a_turn_and_prevents_a_clash():
    state = table(east={"reboot": 2})
    assert turns(state, 1) == {"G5": 2, "Y5": 2, "B5": 2, "G4": 3, "Y4": 3, "B4": 3}
    assert meeting_odds(state, 0) is None


def test_the_end_of_the_game_cuts_routes_and_closes_short():
    ahead = Lookahead(table(round=23), 0)
    assert ahead.route("G3") is None
    assert ahead.closing(ahead.route("G2")) is None
    ahead = Lookahead(table(round=22), 0)
    assert ahead.closing(ahead.route("G2")) == ("G3", 3, 1)


def test_wear_is_carried_from_one_fight_to_the_next():
    nodes = {"G1": {"mob": "scrap-hound"}, "G2": {"mob": "hull-crab"}}
    state = table({"dice": [8]}, nodes=nodes)
    first = Lookahead(state, 0).route("G1").odds
    there = decide(state, Move("G1"), Blank()).state
    assert first == pytest.approx(whole_fight_odds(there, usual_load(there)))
    fresh = Lookahead(table({"at": "G1", "dice": [8]}, nodes={"G2": nodes["G2"]}), 0).route("G2").odds
    assert 0 < Lookahead(state, 0).route("G2").odds < first * fresh


def test_a_detour_goes_round_a_mob():
    ahead = Lookahead(table({"dice": [6]}, nodes={"G1": {"mob": "hull-crab"}}), 0)
    route = ahead.route("G2")
    assert route.odds < 0.5
    assert [leg.at for leg in ahead.detour(route).legs] == ["Y1", "Y2", "G2"]
    assert ahead.detour(ahead.route("Y2")) is None


def test_a_fight_in_hand_can_be_won_or_left():
    ahead = Lookahead(replace(fight("hull-crab", dice=[6]), thrown=True), 0)
    assert (ahead.route("W").turns, ahead.route("W").odds) == (1, 1)
    assert ahead.route("G3").turns == 1
    assert ahead.route("G3").odds < 1


def test_the_odds_of_meeting_are_those_of_the_clash_itself():
    for seat in SEATS:
        state = table(
            {"at": "G1", "dice": [6, 4]}, {"at": "G2", "dice": [8], "mods": ["ram-prow"]}, turn=seat
        )
        clash = decide(state, Move(state.mechs[other(seat)].at), Blank()).state
        assert meeting_odds(state, seat) == load_odds(clash, usual_load(clash))


@pytest.mark.parametrize(("defence", "wins_at"), [([], {"Y2": "cells"}), ([6, 8, 10, 12], {})])
def test_a_hopeless_attack_is_no_threat(defence, wins_at):
    west, east = {"at": "Y2", "cells": ["green", "blue"]}, {"at": "Y2", "cells": ["yellow"], "dice": defence}
    assert threats(table(west, east, phase="attack", came_from="Y1"), 0) == wins_at
