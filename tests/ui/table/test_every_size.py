from itertools import combinations, product

import pytest
from msgspec.structs import replace
from textual.geometry import Size

from tests.tables import box, table
from tests.ui.table.drawing import FIVE_SIZES, drawn, pane_of, table_size, text_of
from tui_salvage.engine.board import LANES, LINKS
from tui_salvage.ui.table.board import Board
from tui_salvage.ui.table.dashboard import Dashboard
from tui_salvage.ui.table.floor_plan import floor_plan
from tui_salvage.ui.table.frames import Travel
from tui_salvage.ui.table.header import Header
from tui_salvage.ui.table.layout import node_areas
from tui_salvage.ui.table.stage import FULL_WIDTH

WIDTHS = (80, 82, 83, 91, 100, 111, 119, 120, 131, 139, 140, 160, 197, 198, 200, 240, 320)
HEIGHTS = (24, 25, 27, 29, 30, 31, 34, 36, 40, 43, 45, 50, 55, 62, 90)
MODS = ["long-haul-core", "ablative-plate", "cell-cradle", "echo-trigger", "wing-drone", "gyro-stabiliser"]


def late_game(name):
    """A crowded table. With a name, every card has it."""
    cards = box()
    if name:
        named = {kind: getattr(cards, kind) for kind in ("mods", "mobs")}
        cards = box(
            **{
                kind: {key: replace(card, name=name) for key, card in of.items()}
                for kind, of in named.items()
            }
        )
    west = {
        "at": "G2",
        "mods": MODS,
        "cells": ["green"],
        "dice": [6, 10],
        "haul_dice": [4],
        "scrap": ["wood"],
    }
    nodes = {
        "G2": {"mob": "scrap-hound", "dice": [12], "scrap": ["metal"]},
        "G4": {"mob": "hull-crab", "dice": [20], "scrap": ["resin", "resin"]},
    }
    return table(west, {"reboot": 1, "cells": ["blue"], "dice": [8]}, nodes, components=cards, round=23)


@pytest.mark.parametrize("stage_needs", [0, FULL_WIDTH])
def test_the_parts_tile_the_table_and_the_stage_gets_what_it_needs(stage_needs):
    for size in (table_size(*terminal) for terminal in product(range(80, 260, 3), range(24, 80))):
        plan = floor_plan(size, stage_needs)
        assert sum(area.area for area in plan) == size.area
        assert all(size.region.contains_region(area) for area in plan if area)
        assert not any(one.overlaps(other) for one, other in combinations(filter(None, plan), 2))
        assert plan.stage.width >= stage_needs
        assert 6 <= plan.stage.height <= 16, size


def test_the_nodes_fill_the_board_and_keep_apart():
    for terminal in product(WIDTHS, HEIGHTS):
        board = floor_plan(table_size(*terminal), 0).board.size
        areas = node_areas(board).values()
        assert all(board.region.contains_region(area) for area in areas)
        assert not any(one.grow((0, 1, 0, 0)).overlaps(other) for one, other in combinations(areas, 2))
        assert min(area.x for area in areas) <= 3
        assert board.height - max(area.bottom for area in areas) <= 1
        top, middle = (node_areas(board)[lane[0]] for lane in LANES[:2])
        assert middle.y - top.bottom <= 4, terminal


@pytest.mark.parametrize("name", ["", "Überlange Bezeichnung 機甲 of forty letters"])
@pytest.mark.parametrize("width", WIDTHS)
def test_nothing_is_cut_and_all_is_told(width, name):
    state = late_game(name)
    header, board, west = pane_of(Header, state), pane_of(Board, state), pane_of(Dashboard, state, 0)
    for height in HEIGHTS:
        plan = floor_plan(table_size(width, height), 0)
        assert "Round 23/24" in text_of(drawn(header, plan.header.size))
        dashboard = text_of(drawn(west, plan.west.size))
        assert all(part in dashboard for part in ("FUEL", "HP", "POWER", "d6 d10 $3", "d4"))
        canvas, areas = drawn(board, plan.board.size), node_areas(plan.board.size)
        assert all(part in text_of(canvas, areas["G2"]) for part in ("YOU", "4+", "d12 $5"))
        assert "RIVAL" in text_of(canvas)
        if width >= 100 and height >= 30:
            for node, ink in (("G2", "west"), ("G4", "mob"), ("Y3", "yellow")):
                assert picture_cells(canvas, areas[node], ink) >= 10, (height, node)


def picture_cells(canvas, area, ink):
    cells = product(area.line_range, area.column_range)
    return sum(canvas.chars[y][x] in "▀▄█" and canvas.inks[y][x] == ink for y, x in cells)


@pytest.mark.parametrize(("node", "ink"), [("G2", "west"), ("G4", "mob"), ("Y3", "yellow")])
def test_pictures_grow_with_the_terminal(node, ink):
    def cells(terminal):
        size = floor_plan(table_size(*terminal), 0).board.size
        return picture_cells(drawn(pane_of(Board, late_game("")), size), node_areas(size)[node], ink)

    assert cells((120, 30)) < cells((140, 45)) < cells((200, 55))


def test_both_mecha_show_on_one_node():
    state = table({"at": "Y2"}, {"at": "Y2"}, {"Y2": {"mob": "wire-rat", "dice": [4]}})
    size = Size(80, 12)
    node = text_of(drawn(pane_of(Board, state), size), node_areas(size)["Y2"])
    assert all(part in node for part in ("YOU", "RIVAL", "Rat 3+", "d4"))


@pytest.mark.parametrize("terminal", FIVE_SIZES)
@pytest.mark.parametrize(("attacker", "arrows"), [(0, "►"), (1, "◄")])
@pytest.mark.parametrize("node", ["Y2", "W"])
def test_only_the_attacker_has_its_arrow(terminal, attacker, arrows, node):
    state = table({"at": node}, {"at": node}, turn=attacker, phase="attack", came_from="Y1")
    size = floor_plan(table_size(*terminal), 0).board.size
    shown = text_of(drawn(pane_of(Board, state), size), node_areas(size)[node])
    is_too_narrow = node == "W" and attacker and node_areas(size)[node].width < len("│◄RIVAL│")
    assert "".join(char for char in shown if char in "►◄") == ("" if is_too_narrow else arrows)


def test_a_long_name_keeps_its_noun_on_the_board():
    board = pane_of(Board, late_game("Quartermaster Automaton Mk II"))
    assert "Autom… 6+" in text_of(drawn(board, Size(80, 12)))
    assert "Automaton 6+" in text_of(drawn(board, Size(140, 30)))


@pytest.mark.parametrize("terminal", FIVE_SIZES)
def test_a_walking_mecha_is_whole_on_every_link(terminal):
    size, board = floor_plan(table_size(*terminal), 0).board.size, pane_of(Board, table())
    for link in LINKS:
        board.frame = replace(board.frame, travel=Travel(0, *link, 0.5))
        assert "YOU" in text_of(drawn(board, size))
