import pytest

from tests.tables import table
from tui_salvage.engine import legal_actions
from tui_salvage.engine.board import DISTANCE, HALVES, LINKS, NODES, SITES

EXITS = {
    "W": "G1 Y1 B1", "E": "G5 Y5 B5",
    "G1": "W G2 Y1", "G2": "G1 G3 Y2", "G3": "G2 G4", "G4": "G3 G5 Y4", "G5": "G4 Y5 E",
    "Y1": "W G1 Y2 B1", "Y2": "G2 Y1 Y3 B2", "Y3": "Y2 Y4", "Y4": "G4 Y3 Y5 B4", "Y5": "G5 Y4 B5 E",
    "B1": "W Y1 B2", "B2": "Y2 B1 B3", "B3": "B2 B4", "B4": "Y4 B3 B5", "B5": "Y5 B4 E",
}  # fmt: skip


@pytest.mark.parametrize("node", EXITS)
def test_moves_follow_the_links_and_there_is_no_passing(node):
    assert {str(move) for move in legal_actions(table({"at": node}))} == {
        f"move {near}" for near in EXITS[node].split()
    }


def test_the_board_has_17_nodes_and_26_links():
    assert (len(set(NODES)), len(set(map(frozenset, LINKS)))) == (17, 26)


def test_sites_and_halves():
    assert SITES == {"G3": "green", "Y3": "yellow", "B3": "blue"}
    assert set(HALVES[0]) == {"G1", "G2", "Y1", "Y2", "B1", "B2"}
    assert set(HALVES[1]) == {"G4", "G5", "Y4", "Y5", "B4", "B5"}


def test_distances():
    assert (DISTANCE["W"]["E"], DISTANCE["G3"]["Y3"], DISTANCE["G3"]["B3"]) == (6, 3, 4)
